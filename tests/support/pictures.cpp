#include "tests/support/pictures.h"

#include <deque>
#include <opencv2/imgproc.hpp>

#include "tests/support/process.h"
#include "tools/image_file.h"

namespace refpaint {

cv::Mat4f load_pixels(const std::string& path) {
  const ImageFile file(path, "the test");
  return file.read(file.bounds());
}

void save_pixels(const std::string& path, const cv::Mat4f& pixels) {
  write_picture(path, cv::Mat3b(cv::Mat3f(colors_of(pixels) * 255)), 97);
}

cv::Mat4f fixture(const std::string& name) { return load_pixels(source_file("tests/pictures/" + name + ".jpg")); }

Selection box(cv::Rect area, float strength) { return {area, cv::Mat1f(area.size(), strength)}; }

cv::Mat4f as_mask(const Selection& selection, cv::Size size) {
  cv::Mat4f mask;
  cv::cvtColor(selection.over({{}, size}), mask, cv::COLOR_GRAY2RGBA);
  return mask;
}

Filler& shared_filler() {
  static auto* const filler = new Filler;  // Never deleted: LibTorch may be gone by then.
  return *filler;
}

Fill fill_from(const cv::Mat4f& photo, const Selection& selection, const std::vector<cv::Mat4f>& references,
               const Options& options) {
  std::deque<MemoryPicture> pictures;
  std::vector<Reference> named;
  named.reserve(references.size());
  for (const cv::Mat4f& pixels : references) {
    named.emplace_back(pictures.emplace_back(pixels), "shot " + std::to_string(named.size()));
  }
  return shared_filler().fill(MemoryPicture(photo), selection, named, options);
}

Options strictly(Method method) {
  Options options;
  options.method = method;
  options.grow = 0;
  return options;
}

cv::Mat4f merged(const cv::Mat4f& photo, const Fill& fill) {
  cv::Mat4f result = photo.clone();
  fill.layer.copyTo(result(fill.mask.area), fill.mask.strength > 0);
  return result;
}

double psnr(const cv::Mat4f& result, const cv::Mat4f& truth, cv::Rect area) {
  return cv::PSNR(colors_of(result(area)), colors_of(truth(area)), 1);
}

double detail(const cv::Mat4f& result, const cv::Mat4f& truth, cv::Rect area) {
  const auto fine = [&](const cv::Mat4f& picture) {
    return cv::norm(picture(area), blurred(picture(area), 1.5), cv::NORM_L1);
  };
  return fine(result) / fine(truth);
}

double largest_difference(const cv::Mat& first, const cv::Mat& second) { return cv::norm(first, second, cv::NORM_INF); }

cv::Mat4f warped(const cv::Mat4f& picture, const cv::Matx33d& result_from_picture, cv::Size size) {
  cv::Mat4f result;
  cv::warpPerspective(picture, result, result_from_picture, size, cv::INTER_CUBIC);
  return result;
}

}  // namespace refpaint
