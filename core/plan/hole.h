#pragma once

#include <vector>

#include "core/picture.h"

namespace refpaint {

// The selection widened by a disc, with its feather kept. It does not spread over the photo's
// transparent pixels. Throws if nothing of the photo is selected.
Selection grown(const Selection& selection, int radius, const Picture& photo);

// The strongest at each pixel.
Selection united(const std::vector<Selection>& selections);

// The photo with every pixel that is selected at all made transparent. The method sees only this,
// so that no fill can depend on what was in the hole.
class HoledPhoto : public Picture {
 public:
  HoledPhoto(const Picture& photo, Selection hole) : photo_(&photo), hole_(std::move(hole)) {}
  [[nodiscard]] cv::Size size() const override { return photo_->size(); }
  [[nodiscard]] cv::Mat4f read(cv::Rect area) const override;
  [[nodiscard]] const Selection& hole() const { return hole_; }

 private:
  const Picture* photo_;
  Selection hole_;
};

}  // namespace refpaint
