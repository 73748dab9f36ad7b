// Judging references. This alone looks at what is in the hole, and no fill's pixels depend on it.
#pragma once

#include <stop_token>

#include "core/aligner.h"
#include "core/report.h"

namespace refpaint {

// Adds a note, once, if the estimate shows the very thing that was selected.
void note_same_thing(Report& report, const Picture& photo, const Island& island, const Estimate& estimate);

// The index of the choice of shots that is likely to serve best, at a glance. There is at least one choice.
std::size_t best_choice(const Picture& photo, const Selection& selection,
                        const std::vector<std::vector<Reference>>& choices, const std::stop_token& stop = {});

}  // namespace refpaint
