#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace refpaint {

struct Cost {
  double seconds = 0;
  double megabytes = 0;  // The peak of resident memory.
  Outcome outcome{};
};

double seconds_for(const std::function<void()>& work);

// Runs a command, and watches the memory of the processes with this name. Throws if it fails.
Cost cost_of(const std::vector<std::string>& words, const std::string& watched = "");

double median_of(std::vector<double> values);

}  // namespace refpaint
