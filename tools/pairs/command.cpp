#include <algorithm>
#include <deque>
#include <format>
#include <iostream>
#include <map>
#include <regex>

#include "core/error.h"
#include "tools/commands.h"
#include "tools/folders.h"
#include "tools/image_file.h"
#include "tools/pairs/random_holes.h"
#include "tools/pairs/samples.h"
#include "tools/pairs/second_view.h"

namespace refpaint {
namespace {

namespace fs = std::filesystem;

struct Scene {
  std::string name;
  std::vector<fs::path> shots;  // A single one gets a synthetic second view.
  const char* side;
};

// Spreads the held-out ones evenly over the list.
const char* side_of(std::size_t index, double validation_share) {
  const auto held_out = [&](std::size_t count) { return std::lround(static_cast<double>(count) * validation_share); };
  return held_out(index + 1) > held_out(index) ? "validation" : "train";
}

std::vector<Scene> find_scenes(const PairsJob& job) {
  std::vector<Scene> scenes;
  // Scenes such as park_a and park_b show the same things, and so belong on one side of the split.
  std::map<std::string, const char*> sides;
  for (const fs::path& folder : visible_entries(job.scenes)) {
    if (!fs::is_directory(folder) || pictures_in(folder).size() < 2) continue;
    const std::string stem = std::regex_replace(folder.filename().string(), std::regex("_[a-z]$"), "");
    sides.emplace(stem, side_of(sides.size(), job.validation_share));
    scenes.push_back({folder.filename(), pictures_in(folder), sides[stem]});
  }
  if (!job.photos.empty()) {
    for (const fs::path& file : pictures_in(job.photos)) scenes.push_back({file.filename(), {file}, "train"});
  }
  if (scenes.empty()) {
    throw Error("'{0}' holds no scene: give it a folder of two or more shots for each.", job.scenes.string());
  }
  return scenes;
}

// Users pick a shot that resembles the photo, and neighbours in a sequence do.
int other_shot(int first, int count, cv::RNG& random) {
  if (random.uniform(0, 4) == 0) return (first + random.uniform(1, count)) % count;
  const bool goes_back = first == count - 1 || (first > 0 && random.uniform(0, 2) == 0);
  return goes_back ? first - 1 : first + 1;
}

// Where a pair is to be known, or else drawn in the paper's bands by turns.
cv::Mat1b outside_hole(const std::vector<fs::path>& masks, int turn, cv::RNG& random) {
  const cv::Size size(network_side, network_side);
  if (masks.empty()) return ~irregular_hole(size, turn % mask_bands, random);
  const ImageFile mask(masks[random.uniform(0, static_cast<int>(masks.size()))], "a mask");
  const cv::Mat1b outside = resized(mask.as_selection().over(mask.bounds()), size) < 0.5;
  if (cv::countNonZero(outside) % size.area() == 0) {
    throw Error("A mask selects nothing or everything: paint each one's hole white on black.");
  }
  return outside;
}

// Samples of one kind from one scene.
struct Quota {
  fs::path stem;
  int wanted;
  int quality;
  int written = 0;

  [[nodiscard]] bool is_met() const { return written == wanted; }
  // Each choice of shots serves a few samples. Some fall where the other shot does not reach.
  void try_a_few(const std::function<std::optional<Sample>()>& cut) {
    for (int i = 0; i < 4 && !is_met(); ++i) {
      if (const auto sample = cut()) write_sample(std::format("{}-{:04}", stem.string(), written++), *sample, quality);
    }
  }
};

void pack_scene(const Scene& scene, const PairsJob& job, const std::vector<fs::path>& masks, cv::RNG random) {
  std::deque<ImageFile> shots;
  for (const fs::path& file : scene.shots) shots.emplace_back(file, "a shot");
  const int count = static_cast<int>(shots.size());
  const fs::path side = job.output / scene.side;
  Quota windows{side / "windows" / scene.name, count > 1 ? job.samples_per_scene : job.samples_per_photo, job.quality};
  Quota pairs{side / "pairs" / scene.name, count > 1 ? job.pairs_per_scene : job.pairs_per_photo, job.quality};
  const int first_band = random.uniform(0, mask_bands);

  for (int turn = 0; turn < windows.wanted + pairs.wanted && !(windows.is_met() && pairs.is_met()); ++turn) {
    const int first = random.uniform(0, count);
    const ImageFile& photo = shots[first];
    const ImageFile& second = count > 1 ? shots[other_shot(first, count, random)] : photo;
    const cv::Mat4f pixels = second.read(second.bounds());
    const MemoryPicture shot(count > 1 ? pixels : synthetic_view(pixels, random));
    if (!windows.is_met()) {
      const MemoryPicture other(relit(shot.read(shot.bounds()), random));
      const Aligner aligner(photo, {{other, ""}}, Align::automatic);
      windows.try_a_few([&] { return cut_window(photo, aligner, random); });
    }
    if (pairs.is_met()) continue;
    Landmarks of_photo(photo);
    Landmarks of_shot(shot);
    const Matches matches = match_landmarks(of_photo, of_shot);
    pairs.try_a_few([&] {
      auto sample = cut_pair(photo, shot, matches, random);
      if (sample) (*sample)[pack::photo].known &= outside_hole(masks, first_band + pairs.written, random);
      return sample;
    });
  }
  std::cerr << std::format("{}: {} windows and {} pairs for {}\n", scene.name, windows.written, pairs.written,
                           scene.side);
}

bool has_authors_layout(const fs::path& folder) {
  return fs::is_directory(folder / "images") && fs::is_directory(folder / "reference");
}

// The layout does not tell scenes apart, but its names run scene by scene, so the last pairs are held out.
void pack_authors_layout(const PairsJob& job, const std::vector<fs::path>& masks) {
  const auto photos = pictures_in(job.scenes / "images");
  const auto references = pictures_in(job.scenes / "reference");
  const auto structures = pictures_in(job.scenes / "structure");
  if (references.size() != photos.size() || structures.size() != photos.size()) {
    throw Error("'{0}' has {1} images, {2} references and {3} structures: give each image one of both.",
                job.scenes.string(), photos.size(), references.size(), structures.size());
  }
  const auto read = [](const fs::path& path) {
    const ImageFile file(path, "the data set");
    return read_view(file, {file.bounds(), {network_side, network_side}});
  };
  cv::RNG random(job.seed);
  const auto trained = std::lround(static_cast<double>(photos.size()) * (1 - job.validation_share));
  for (int i = 0; i < std::ssize(photos); ++i) {
    Sample sample = {read(photos[i]), read(references[i]), {}, read(structures[i])};
    sample[pack::photo].known &= outside_hole(masks, i, random);
    write_sample(job.output / (i < trained ? "train" : "validation") / "pairs" / photos[i].filename(), sample,
                 job.quality);
  }
}

}  // namespace

void run(const PairsJob& job) {
  const bool is_authors = has_authors_layout(job.scenes);
  const std::vector<Scene> scenes = is_authors ? std::vector<Scene>() : find_scenes(job);
  const fs::path mask_folder = job.masks.empty() && is_authors ? job.scenes / "input_mask" : job.masks;
  const auto masks = fs::is_directory(mask_folder) ? pictures_in(mask_folder) : std::vector<fs::path>();
  if (!job.masks.empty() && masks.empty()) {
    throw Error("'{0}' holds no mask: name a folder of pictures.", job.masks.string());
  }

  nlohmann::json index = {{"format_version", pack::format_version}};
  for (const char* side : {"train", "validation"}) {
    for (const char* kind : {"pairs", "windows"}) fs::create_directories(job.output / side / kind);
    index[side] = nlohmann::json::array();
  }
  if (is_authors) pack_authors_layout(job, masks);
  cv::parallel_for_({0, static_cast<int>(scenes.size())}, [&](const cv::Range& some) {
    for (int i = some.start; i < some.end; ++i) {
      pack_scene(scenes[i], job, masks, cv::RNG(((std::uint64_t{job.seed} << 32U) + i + 1) * 0x9E3779B97F4A7C15U));
    }
  });
  for (const Scene& scene : scenes) index[scene.side].push_back(scene.name);
  // Last, so that an interrupted pack is not taken for a whole one.
  write_file(job.output / "pack.json", index.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace refpaint
