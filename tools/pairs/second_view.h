#pragma once

#include "core/picture.h"

namespace refpaint {

// Shots of one sequence share their light, while users' shots often do not. Half of the time, this changes the
// exposure, tone and white balance, unevenly, and now and then casts shadows.
cv::Mat4f relit(const cv::Mat4f& shot, cv::RNG& random);

// A single photo as if shot again from a little aside: it is cut into layers, which move against each other.
cv::Mat4f synthetic_view(const cv::Mat4f& photo, cv::RNG& random);

}  // namespace refpaint
