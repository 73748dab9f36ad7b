#include <unistd.h>

#include <iostream>
#include <map>

#include "core/error.h"
#include "core/fill.h"
#include "core/parallel.h"
#include "core/size_limits.h"
#include "tools/commands.h"
#include "tools/folders.h"
#include "tools/image_file.h"

namespace refpaint {
namespace {

namespace fs = std::filesystem;

void check_mask(const fs::path& path, cv::Size size, const Selection& selection, cv::Size photo_size) {
  if (size != photo_size) {
    throw Error("The mask '{0}' is {1}x{2} but the upright photo is {3}x{4}: make a mask of the photo's size.",
                path.string(), size.width, size.height, photo_size.width, photo_size.height);
  }
  if (selection.area.empty())
    throw Error("The mask '{0}' selects nothing: paint the part to fill white.", path.string());
}

// A file stands for itself. A folder stands for its pictures that have the photo's name, whatever their
// extension, and for those in its folder of that name.
std::vector<fs::path> files_for(const fs::path& photo, const fs::path& given) {
  if (!fs::is_directory(given)) return {given};
  std::vector<fs::path> files = pictures_in(given);
  std::erase_if(files,
                [&](const fs::path& file) { return file.stem() != photo.stem() || fs::equivalent(file, photo); });
  if (fs::is_directory(given / photo.stem()))
    std::ranges::copy(pictures_in(given / photo.stem()), std::back_inserter(files));
  if (files.empty()) throw Error("'{0}' holds no picture named '{1}': add one.", given.string(), photo.stem().string());
  return files;
}

// The job with a file in each place where it has a folder.
FillJob job_for(const fs::path& photo, FillJob job) {
  const std::vector<fs::path> masks = files_for(photo, job.mask);
  if (masks.size() > 1) {
    throw Error("Both '{0}' and '{1}' could be the mask: remove one.", masks[0].string(), masks[1].string());
  }
  job.mask = masks[0];
  for (const fs::path& given : std::exchange(job.references, {})) {
    std::ranges::copy(files_for(photo, given), std::back_inserter(job.references));
  }
  check_reference_count(job.references.size());
  if (fs::is_directory(std::exchange(job.photo, photo))) {
    job.output /= photo.filename();
    if (!job.report.empty()) job.report /= photo.filename().concat(".json");
  }
  return job;
}

void protect_inputs(const FillJob& job) {
  std::vector<fs::path> inputs = job.references;
  inputs.insert(inputs.end(), {job.photo, job.mask});
  for (const fs::path& input : inputs) {
    std::error_code absent;
    if (!fs::equivalent(input, job.output, absent) && !fs::equivalent(input, job.report, absent)) continue;
    throw Error("'{0}' is an input and would be replaced: write elsewhere, or add --overwrite.", input.string());
  }
}

// Fills photo after photo. What they share is read and searched once.
class Batch {
 public:
  // Returns the notes.
  std::vector<std::string> fill(const FillJob& job) {
    check_picture_destination(job.output);
    if (!job.overwrites) protect_inputs(job);
    auto mask = meanwhile([&] {
      const ImageFile file(job.mask, translated("the mask"));
      return std::pair(file.size(), file.as_selection());
    });
    ImageFile photo(job.photo, translated("the photo"));
    const std::vector<Reference> shots = references(job.references, photo.space());
    const auto [mask_size, selection] = mask.get();
    check_mask(job.mask, mask_size, selection, photo.size());
    const Fill result = filler_.fill(photo, selection, shots, job.options);
    photo.composite(result);
    if (!job.report.empty()) write_file(job.report, result.report.json() + '\n');
    photo.save(job.output);
    return result.report.notes;
  }

 private:
  struct Opened {
    Opened(const fs::path& path, const Babl* space)
        : file(path, translated("the reference"), space), reference(file, path) {}
    ImageFile file;
    Reference reference;
  };

  std::vector<Reference> references(const std::vector<fs::path>& paths, const Babl* space) {
    std::erase_if(opened_, [&](const auto& entry) {
      return entry.first.second != space || std::ranges::count(paths, entry.first.first) == 0;
    });
    std::vector<Reference> found;
    found.reserve(paths.size());
    for (const fs::path& path : paths)
      found.push_back(opened_.try_emplace({path, space}, path, space).first->second.reference);
    return found;
  }

  Filler filler_;
  std::map<std::pair<fs::path, const Babl*>, Opened> opened_;
};

void show_progress(std::size_t done, std::size_t total) {
  constexpr std::size_t width = 30;
  if (isatty(STDERR_FILENO) == 0) return;
  std::cerr << std::format("\r[{:<{}}] {}/{}\r", std::string(width * done / total, '#'), width, done, total);
}

void say(const std::string& text) {
  std::cerr << (isatty(STDERR_FILENO) != 0 ? "\33[K" : "") << "refpaint: " << text << '\n';
}

void fill_folder(const FillJob& job) {
  const std::vector<fs::path> photos = pictures_in(job.photo);
  if (photos.empty()) throw Error("'{0}' holds no picture: check its path.", job.photo.string());
  for (const fs::path& folder : {job.output, job.report}) {
    std::error_code failure;
    if (!folder.empty()) fs::create_directories(folder, failure);
    if (failure)
      throw Error("'{0}' cannot be written ({1}): choose another place.", folder.string(), failure.message());
  }
  Batch batch;
  std::size_t failed = 0;
  for (std::size_t i = 0; i < photos.size(); ++i) {
    show_progress(i, photos.size());
    const std::string name = photos[i].filename().string() + ": ";
    try {
      for (const std::string& note : batch.fill(job_for(photos[i], job))) say(name + note);
    } catch (const std::exception& failure) {
      say(name + describe(failure));
      ++failed;
    }
  }
  const std::string outcome = phrase("Photos filled: {0} of {1}.", photos.size() - failed, photos.size());
  if (failed > 0) throw std::runtime_error(outcome);
  say(outcome);
}

}  // namespace

void run(const FillJob& job) {
  if (fs::is_directory(job.photo)) return fill_folder(job);
  for (const std::string& note : Batch().fill(job_for(job.photo, job))) say(note);
}

}  // namespace refpaint
