#include "core/imaging/patch_match.h"

#include <algorithm>
#include <limits>
#include <opencv2/core/hal/intrin.hpp>

namespace refpaint {
namespace {

constexpr float unmatched = std::numeric_limits<float>::max();

class Search {
 public:
  Search(Moves& moves, const Patches& from, const Patches& to, const SearchEffort& effort)
      : moves_(&moves), from_(&from), to_(&to), effort_(effort), costs_(moves.of_seeds.size(), unmatched) {}

  // Moves spread within a band only, so that bands can be searched at once.
  void sweep(cv::Rect band, int round) {
    cv::RNG random(((std::uint64_t{effort_.seed} << 32U) + (band.y * 100ULL) + round + 1) * 0x9E3779B97F4A7C15U);
    const int step = round % 2 == 0 ? 1 : -1;
    for (int i = 0; i < band.area(); ++i) {
      const int index = step > 0 ? i : band.area() - 1 - i;
      const cv::Point seed(index % band.width, band.y + (index / band.width));
      if (!from_->is_usable(moves_->pixel_of(seed))) continue;
      if (round == 0) {
        consider(seed, moves_->of_seeds(seed));
        consider(seed, {});
      }
      for (const cv::Point before : {seed - cv::Point(step, 0), seed - cv::Point(0, step)}) {
        if (band.contains(before)) consider(seed, moves_->of_seeds(before));
      }
      for (int radius = effort_.reach; radius > 0; radius /= 2) {
        const cv::Vec2i jump{random.uniform(-radius, radius + 1), random.uniform(-radius, radius + 1)};
        consider(seed, moves_->of_seeds(seed) + jump);
      }
    }
  }

 private:
  void consider(cv::Point seed, const cv::Vec2i& move) {
    const cv::Point here = moves_->pixel_of(seed);
    const cv::Point there = here + cv::Point(move);
    if ((move == moves_->of_seeds(seed) && costs_(seed) < unmatched) || !to_->is_usable(there)) return;
    const auto length = static_cast<float>(std::sqrt(move.ddot(move) / to_->size().area()));
    const float cost = from_->distance(here, *to_, there) * (1 + (effort_.nearness * length));
    if (cost >= costs_(seed)) return;
    costs_(seed) = cost;
    moves_->of_seeds(seed) = move;
  }

  Moves* moves_;
  const Patches* from_;
  const Patches* to_;
  SearchEffort effort_;
  cv::Mat1f costs_;
};

}  // namespace

Patches::Patches(const cv::Mat4b& bytes, const cv::Mat1b& known, cv::Mat1b usable) : usable_(std::move(usable)) {
  constexpr int half = side / 2;
  cv::Mat4b known_bytes;
  cv::merge(std::vector<cv::Mat>(4, known), known_bytes);
  cv::copyMakeBorder(bytes, bytes_, half, half, half, half, cv::BORDER_CONSTANT | cv::BORDER_ISOLATED);
  cv::copyMakeBorder(known_bytes, known_, half, half, half, half, cv::BORDER_CONSTANT);
}

float Patches::distance(cv::Point here, const Patches& other, cv::Point there) const {
  unsigned difference = 0;
  cv::v_uint8x16 counts = cv::v_setzero_u8();
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; x += 4) {
      const auto load = [&](const cv::Mat4b& image, cv::Point at) { return cv::v_load(image.ptr(at.y + y, at.x + x)); };
      const cv::v_uint8x16 both = cv::v_and(load(known_, here), load(other.known_, there));
      difference += cv::v_reduce_sad(cv::v_and(load(bytes_, here), both), cv::v_and(load(other.bytes_, there), both));
      counts = cv::v_sub_wrap(counts, both);  // A known byte is 255, which is -1.
    }
  }
  // As if six more pixels had been compared, and matched as poorly as unrelated ones.
  constexpr float doubtful_bytes = 24;
  constexpr float poor_match = 30;
  return (static_cast<float>(difference) + (doubtful_bytes * poor_match)) /
         (static_cast<float>(cv::v_reduce_sum(counts)) + doubtful_bytes);
}

Moves::Moves(cv::Size picture, int seed_spacing)
    : spacing(seed_spacing),
      of_seeds((picture.height + spacing - 1) / spacing, (picture.width + spacing - 1) / spacing, cv::Vec2i()) {}

Moves Moves::doubled(cv::Size picture, int seed_spacing) const {
  Moves finer(picture, seed_spacing);
  for (int y = 0; y < finer.of_seeds.rows; ++y) {
    for (int x = 0; x < finer.of_seeds.cols; ++x) {
      const cv::Point pixel = finer.pixel_of({x, y});
      finer.of_seeds(y, x) = 2 * of_seeds(std::min(pixel.y / 2 / spacing, of_seeds.rows - 1),
                                          std::min(pixel.x / 2 / spacing, of_seeds.cols - 1));
    }
  }
  return finer;
}

void improve_moves(Moves& moves, const Patches& from, const Patches& to, const SearchEffort& effort) {
  constexpr int band_height = 24;
  const cv::Rect grid({}, moves.of_seeds.size());
  Search search(moves, from, to, effort);
  for (int round = 0; round < effort.rounds; ++round) {
    const int shift = round * 7 % band_height;  // So that no border between bands lasts.
    cv::parallel_for_({0, (grid.height / band_height) + 2}, [&](const cv::Range& bands) {
      for (int band = bands.start; band < bands.end; ++band) {
        search.sweep(cv::Rect(0, (band * band_height) - shift, grid.width, band_height) & grid, round);
      }
    });
  }
}

}  // namespace refpaint
