#pragma once

#include <string>

#include "core/fill.h"

namespace refpaint {

// Where most tests fill.
inline const cv::Rect hole(230, 170, 90, 110);

// A picture file's pixels, as the core sees them.
cv::Mat4f load_pixels(const std::string& path);
// As 8 bits, without alpha.
void save_pixels(const std::string& path, const cv::Mat4f& pixels);
// One of the real photos in tests/pictures, such as "leuven-a".
cv::Mat4f fixture(const std::string& name);

Selection box(cv::Rect area, float strength = 1);
// White on black.
cv::Mat4f as_mask(const Selection& selection, cv::Size size);

// So that the network is loaded once.
Filler& shared_filler();
// Fills from pictures in memory.
Fill fill_from(const cv::Mat4f& photo, const Selection& selection, const std::vector<cv::Mat4f>& references,
               const Options& options);
// Options that keep to the selection.
Options strictly(Method method);
cv::Mat4f merged(const cv::Mat4f& photo, const Fill& fill);

double psnr(const cv::Mat4f& result, const cv::Mat4f& truth, cv::Rect area);
// The result's fine detail, as a share of the truth's.
double detail(const cv::Mat4f& result, const cv::Mat4f& truth, cv::Rect area);
double largest_difference(const cv::Mat& first, const cv::Mat& second);

// The picture under an affine or projective map, transparent where it shows nothing.
cv::Mat4f warped(const cv::Mat4f& picture, const cv::Matx33d& result_from_picture, cv::Size size);

}  // namespace refpaint
