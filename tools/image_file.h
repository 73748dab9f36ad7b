#pragma once

#include <babl/babl.h>

#include <filesystem>
#include <string_view>
#include <vips/vips8>

#include "core/fill.h"

namespace refpaint {

// Call once, before any other use of picture files.
void start_image_libraries();

// A picture file, decoded and turned upright. It keeps its depth, alpha, profile and metadata.
class ImageFile : public Picture {
 public:
  // `role` names the file in messages, as in "the photo". Pixels are read in `space`, or else in the file's own.
  ImageFile(const std::filesystem::path& path, std::string_view role, const Babl* space = nullptr);

  [[nodiscard]] cv::Size size() const override { return pixels_.size(); }
  [[nodiscard]] cv::Mat4f read(cv::Rect area) const override;
  [[nodiscard]] const Babl* space() const { return babl_format_get_space(format_); }

  // White is selected, and so is paint of any colour on transparency.
  [[nodiscard]] Selection as_selection() const;
  // Merges the fill down as GIMP's Normal mode does, in linear light. Unselected pixels keep their bits.
  void composite(const Fill& fill);
  void save(const std::filesystem::path& path) const;

 private:
  vips::VImage image_;
  cv::Mat pixels_;  // The image's own memory.
  const Babl* format_;
  const Babl* working_format_;
};

// Throws unless the name's extension is that of a format that can be written, in a folder that exists.
void check_picture_destination(const std::filesystem::path& path);

// Replaces the file in one step, so that a failure leaves it as it was.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// In the format that the extension names.
void write_picture(const std::filesystem::path& path, const vips::VImage& image, int lossy_quality);
void write_picture(const std::filesystem::path& path, const cv::Mat& bytes, int lossy_quality);

}  // namespace refpaint
