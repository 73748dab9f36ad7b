#pragma once

#include <opencv2/core.hpp>
#include <utility>

namespace refpaint {

// Pixels that are read on demand, so that memory follows the hole's size and not the photo's.
// `read_view` (imaging/view.h) reads any rectangle of one at any scale.
class Picture {
 public:
  virtual ~Picture() = default;
  [[nodiscard]] virtual cv::Size size() const = 0;
  // A copy of `area`, which lies inside the picture: RGBA with straight alpha, in the photo's primaries,
  // encoded by the sRGB curve. White is 1, and values may exceed it. Several threads may call it at once.
  [[nodiscard]] virtual cv::Mat4f read(cv::Rect area) const = 0;

  [[nodiscard]] cv::Rect bounds() const { return {{}, size()}; }
};

class MemoryPicture : public Picture {
 public:
  explicit MemoryPicture(cv::Mat4f pixels) : pixels_(std::move(pixels)) {}
  [[nodiscard]] cv::Size size() const override { return pixels_.size(); }
  [[nodiscard]] cv::Mat4f read(cv::Rect area) const override { return pixels_(area).clone(); }

 private:
  cv::Mat4f pixels_;
};

// How strongly each pixel of a photo is selected, from 0 to 1. It is 0 outside `area`.
struct Selection {
  cv::Rect area;
  cv::Mat1f strength;

  // The strength over any rectangle of the photo.
  [[nodiscard]] cv::Mat1f over(cv::Rect window) const {
    cv::Mat1f part(window.size(), 0.0F);
    if (const cv::Rect shared = window & area; !shared.empty()) {
      strength(shared - area.tl()).copyTo(part(shared - window.tl()));
    }
    return part;
  }
};

}  // namespace refpaint
