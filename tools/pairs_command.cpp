#include <algorithm>
#include <deque>
#include <format>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <opencv2/imgproc.hpp>
#include <regex>

#include "core/error.h"
#include "core/guide/correction.h"
#include "core/network/pack_format.h"
#include "core/plan/hole.h"
#include "tools/commands.h"
#include "tools/image_file.h"
#include "tools/random_holes.h"

namespace refpaint {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (!entry.path().filename().string().starts_with('.')) entries.push_back(entry);
  }
  std::ranges::sort(entries);
  return entries;
}

std::vector<fs::path> pictures_in(const fs::path& folder) {
  std::vector<fs::path> files = visible_entries(folder);
  std::erase_if(files, [](const fs::path& file) {
    return !fs::is_regular_file(file) ||
           vips_foreign_find_load_source(vips::VSource::new_from_file(file.c_str()).get_source()) == nullptr;
  });
  vips_error_clear();
  return files;
}

// Scenes such as park_a and park_b show the same things, and so belong on one side of the split.
std::vector<std::vector<fs::path>> related_scenes(const fs::path& folder) {
  std::map<std::string, std::vector<fs::path>> by_stem;
  for (const fs::path& scene : visible_entries(folder)) {
    if (!fs::is_directory(scene) || pictures_in(scene).size() < 2) continue;
    by_stem[std::regex_replace(scene.filename().string(), std::regex("_[a-z]$"), "")].push_back(scene);
  }
  if (by_stem.empty()) {
    throw Error(std::format("'{}' holds no scene: give it a folder of two or more shots for each.", folder.string()));
  }
  std::vector<std::vector<fs::path>> groups;
  groups.reserve(by_stem.size());
  for (auto& [stem, scenes] : by_stem) groups.push_back(std::move(scenes));
  return groups;
}

// Shots of one sequence share their light, while users' shots often do not.
MemoryPicture relit(const Picture& picture, cv::RNG& random) {
  cv::Mat4f pixels = picture.read(picture.bounds());
  if (random.uniform(0, 3) > 0) return MemoryPicture(pixels);
  cv::Mat3f coarse(random.uniform(2, 8), random.uniform(2, 8));
  const double unevenness = random.uniform(0.02, 0.2);
  const cv::Vec3f exposure =
      cv::Vec3d{random.uniform(0.9, 1.1), 1, random.uniform(0.9, 1.1)} * random.uniform(0.5, 1.4);
  for (cv::Vec3f& gain : coarse) gain = exposure * std::exp(random.gaussian(unevenness));
  cv::Mat4f gains;
  cv::cvtColor(resized(coarse, pixels.size()), gains, cv::COLOR_RGB2RGBA);
  cv::pow(cv::max(pixels, 0), random.uniform(0.7, 1.4), pixels);
  return MemoryPicture(cv::min(pixels.mul(gains), 1));
}

class PackWriter {
 public:
  explicit PackWriter(const PairsJob& job) : job_(&job), random_(job.seed) {}

  void add_scene(const fs::path& scene, const char* side) {
    std::deque<ImageFile> shots;
    for (const fs::path& file : pictures_in(scene)) shots.emplace_back(file, "a shot");
    // Each pair's features serve a few holes. Some holes lie where the other shot does not reach.
    constexpr int holes_per_pair = 4;
    const int count = static_cast<int>(shots.size());
    int written = 0;
    for (int pair = 0; pair < job_->samples_per_scene && written < job_->samples_per_scene; ++pair) {
      const int first = random_.uniform(0, count);
      const ImageFile& photo = shots[first];
      // Users pick a shot that resembles the photo, and neighbours in a sequence do.
      const int step = random_.uniform(0, 4) == 0 ? random_.uniform(1, count) : 1;
      const MemoryPicture other = relit(
          shots[first >= step && (first + step >= count || pair % 2 == 0) ? first - step : (first + step) % count],
          random_);
      const Aligner aligner(photo, {{&other, "", {}}}, Align::automatic);
      for (int hole = 0; hole < holes_per_pair && written < job_->samples_per_scene; ++hole) {
        const fs::path name = job_->output / side / std::format("{}-{:04}", scene.filename().string(), written);
        written += static_cast<int>(add_sample(name, photo, &aligner));
      }
    }
    std::cerr << std::format("{}: {} samples for {}\n", scene.filename().string(), written, side);
  }

  void add_photo(const fs::path& file) {
    add_sample(job_->output / "train" / file.filename(), ImageFile(file, "a photo"), nullptr);
  }

 private:
  bool add_sample(const fs::path& name, const Picture& photo, const Aligner* aligner) {
    const HoledPhoto holed(photo, random_hole(photo.size(), random_));
    const Island island = find_islands(holed.hole(), photo.size()).at(0);
    const View around = island.read_window(holed);
    const auto estimate = aligner != nullptr ? aligner->estimate(around, island, Light::seamless) : std::nullopt;
    if (aligner != nullptr && !estimate) return false;

    const NetworkWindow window(around, estimate);
    const Frame frame{island.window, window.photo.size()};
    std::vector<View> panels = {{read_view(photo, frame).color, window.photo.known}};
    if (estimate) {
      panels.insert(panels.end(), {window.reference, window.estimate, read_view(*estimate->reference->picture, frame)});
    }
    panels.resize(pack::panel_count, View::unknown(frame.size));
    View sheet;
    for (const View& panel : panels) {
      sheet.color.push_back(panel.color);
      sheet.known.push_back(panel.known);
    }
    write_picture(name.string() + ".jpg", cv::Mat3b(cv::Mat3f(sheet.color * 255)), job_->quality);
    write_picture(name.string() + ".png", sheet.known, job_->quality);
    return true;
  }

  const PairsJob* job_;
  cv::RNG random_;
};

}  // namespace

void run(const PairsJob& job) {
  const auto groups = related_scenes(job.scenes);
  nlohmann::json index = {{"format_version", pack::format_version}};
  for (const char* side : {"train", "validation"}) {
    fs::create_directories(job.output / side);
    index[side] = nlohmann::json::array();
  }
  PackWriter writer(job);
  const auto held_out = [&](std::size_t count) {
    return std::lround(static_cast<double>(count) * job.validation_share);
  };
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const char* side = held_out(i + 1) > held_out(i) ? "validation" : "train";
    for (const fs::path& scene : groups[i]) {
      writer.add_scene(scene, side);
      index[side].push_back(scene.filename());
    }
  }
  if (!job.photos.empty()) {
    for (const fs::path& file : pictures_in(job.photos)) writer.add_photo(file);
  }
  // Last, so that an interrupted pack is not taken for a whole one.
  write_file(job.output / "pack.json", index.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace refpaint
