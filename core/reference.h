#pragma once

#include <memory>
#include <string>

#include "core/prealign/features.h"

namespace refpaint {

// Another shot of the photo's scene. Its features are found once, for all copies and all fills.
struct Reference {
  Reference(const Picture& pixels, std::string its_name, cv::Point placed_at = {})
      : picture(&pixels),
        name(std::move(its_name)),
        offset(placed_at),
        landmarks(std::make_shared<Landmarks>(pixels)) {}

  const Picture* picture;
  std::string name;
  cv::Point offset;  // Of its top left corner in the photo, as the user placed it.
  std::shared_ptr<Landmarks> landmarks;
};

}  // namespace refpaint
