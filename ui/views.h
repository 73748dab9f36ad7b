#pragma once

#include <array>

#include "plugin/workbench.h"

namespace refpaint {

// What the preview can show, as sRGB: the result, the original, the aligned reference, and the result's sources.
using Views = std::array<cv::Mat3b, 4>;

// The surroundings of the selection, fitted into `size`. Without a fill, all four show the original.
Views render_views(const Task& task, const Fill* fill, cv::Size size);

// How the fill went, in a line.
std::string summary_of(const Report& report, const Task& task);

}  // namespace refpaint
