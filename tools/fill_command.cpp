#include <deque>
#include <format>
#include <iostream>

#include "core/error.h"
#include "core/fill.h"
#include "tools/commands.h"
#include "tools/image_file.h"

namespace refpaint {
namespace {

Selection read_mask(const std::filesystem::path& path, cv::Size photo_size) {
  const ImageFile mask(path, "the mask");
  if (mask.size() != photo_size) {
    throw Error(std::format("The mask '{}' is {}x{} but the upright photo is {}x{}: make a mask of the photo's size.",
                            path.string(), mask.size().width, mask.size().height, photo_size.width, photo_size.height));
  }
  Selection selection = mask.as_selection();
  if (selection.area.empty()) {
    throw Error(std::format("The mask '{}' selects nothing: paint the part to fill white.", path.string()));
  }
  return selection;
}

}  // namespace

void run(const FillJob& job) {
  check_picture_destination(job.output);
  ImageFile photo(job.photo, "the photo");
  const Selection selection = read_mask(job.mask, photo.size());
  std::deque<ImageFile> files;
  std::vector<Reference> references;
  references.reserve(job.references.size());
  for (const auto& path : job.references) {
    references.push_back({&files.emplace_back(path, "the reference", photo.space()), path, {}});
  }

  const Fill result = fill(photo, selection, references, job.options);
  photo.composite(result);
  if (!job.report.empty()) write_file(job.report, result.report.json() + '\n');
  photo.save(job.output);
  for (const std::string& note : result.report.notes) std::cerr << "refpaint: " << note << '\n';
}

}  // namespace refpaint
