// What is refused at once, before any memory is spent on it.
#pragma once

#include <opencv2/core/types.hpp>
#include <string>

namespace refpaint {

void check_picture_size(cv::Size size, const std::string& name);
// For the rectangle around everything that is selected.
void check_selection_size(cv::Size size);
void check_reference_count(std::size_t count);

}  // namespace refpaint
