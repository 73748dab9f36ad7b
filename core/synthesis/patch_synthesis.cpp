#include "core/synthesis/patch_synthesis.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "core/imaging/patch_match.h"
#include "core/imaging/smooth_fill.h"
#include "core/imaging/tiles.h"
#include "core/synthesis/lines.h"

namespace refpaint {
namespace {

cv::Mat1b square(int side) { return cv::Mat1b::ones(side, side); }

// The job at one scale. The guide's fourth channel says how much fine texture a place has (Newson et al.
// 2014), which keeps smooth patches from winning everywhere.
struct Level {
  Level(cv::Mat4f guide_pixels, cv::Mat1b known_pixels, cv::Mat1b wanted_pixels, double depth_in_pixels)
      : guide(std::move(guide_pixels)),
        known(std::move(known_pixels)),
        wanted(std::move(wanted_pixels)),
        depth(depth_in_pixels) {
    cv::erode(known, whole_patches, square(Patches::side), {-1, -1}, 1, cv::BORDER_CONSTANT, 0);
  }

  // Empty if the wanted part is no deeper than a patch, or too few patches would be left to choose from.
  [[nodiscard]] std::optional<Level> halved() const {
    if (depth <= 8.0) return std::nullopt;
    // An odd size is padded, so that every move doubles exactly.
    const auto reduced = [](const cv::Mat& image) {
      return by_tiles((image.size() + cv::Size(1, 1)) / 2, image.type(), 0, [&](cv::Rect part) {
        const cv::Mat source = image(cv::Rect(2 * part.tl(), 2 * part.br()) & cv::Rect({}, image.size()));
        cv::Mat even;
        cv::copyMakeBorder(source, even, 0, source.rows % 2, 0, source.cols % 2,
                           cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
        return resized(even, part.size());
      });
    };
    Level half(reduced(guide), reduced(known) == 255, reduced(wanted) > 0, depth / 2);
    return cv::countNonZero(half.whole_patches) >= 100 ? std::optional(half) : std::nullopt;
  }

  cv::Mat4f guide;
  cv::Mat1b known;
  cv::Mat1b wanted;
  double depth;  // How far the wanted pixels lie from known ones, at most.
  cv::Mat1b whole_patches;
};

cv::Mat4f with_texture_channel(const View& guide) {
  const cv::Mat1f seen = by_tiles(guide.size(), CV_32F, 9, [&](cv::Rect part) -> cv::Mat {
    const cv::Mat1f gray = guide(part).gray();
    const cv::Mat1f known = as_weight(guide.known(part));
    return 4.5 * blurred(cv::abs(gray - blurred(gray, 1.5)).mul(known), 2) / cv::max(blurred(known, 2), 1e-3);
  });
  cv::Mat4f channels;
  cv::merge(std::vector<cv::Mat>{guide.color, smooth_fill(seen, as_weight(guide.known))}, channels);
  return channels;
}

// A level's wanted pixels, as they are matched with patches and repainted from them in turn.
class Canvas {
 public:
  Canvas(const Level& level, double white)
      : level_(&level),
        white_(white),
        picture_(level.guide.clone()),
        sources_(as_bytes(level.guide), level.known, level.whole_patches),
        moves_(picture_.size(), level.depth > 20 ? 4 : 2) {  // Dense seeds agree better, and are cheap while few.
    cv::dilate(level.wanted, touches_wanted_, square(Patches::side + 1));
    area_ = cv::boundingRect(touches_wanted_);

    if (const auto coarser = level.halved()) {
      moves_ = Canvas(*coarser, white).moves_.doubled(picture_.size(), moves_.spacing);
      repaint();
    } else {
      match(6, 0);
    }
    // Fine levels only settle what the coarse ones have chosen.
    for (unsigned pass = 1; pass <= (level.depth < 32 ? 2U : 1); ++pass) match(2, pass);
  }

  [[nodiscard]] const cv::Mat4f& picture() const { return picture_; }

 private:
  [[nodiscard]] cv::Mat4b as_bytes(const cv::Mat4f& pixels) const {
    cv::Mat4b bytes;
    pixels.convertTo(bytes, CV_8U, 255 / white_);
    return bytes;
  }

  void match(int rounds, unsigned seed) {
    improve_moves(moves_, {as_bytes(picture_), level_->known | level_->wanted, touches_wanted_}, sources_,
                  {.rounds = rounds, .reach = std::max(picture_.cols, picture_.rows), .nearness = 0.3F, .seed = seed});
    repaint();
  }

  void repaint() {
    const cv::Mat4f painted =
        by_tiles(area_.size(), CV_32FC4, 0, [&](cv::Rect part) { return mean_of_patches(part + area_.tl()); });
    // The guide's broad shapes are kept. The wide blur goes through a reduced copy.
    const double sigma = std::max(1.0, 0.12 * level_->depth);
    const cv::Size small = Frame::scaled(area_, std::min(1.0, 2 / sigma)).size;
    const cv::Mat4f lacking =
        blurred(resized(level_->guide(area_), small) - resized(painted, small), std::min(sigma, 2.0));
    for_each_tile({{}, area_.size()}, [&](cv::Rect tile) {
      const cv::Rect place = tile + area_.tl();
      if (!cv::hasNonZero(level_->wanted(place))) return;
      cv::add(painted(tile), enlarged_part(lacking, area_.size(), tile), picture_(place), level_->wanted(place));
    });
  }

  [[nodiscard]] cv::Mat4f mean_of_patches(cv::Rect part) const {
    std::array<float, Patches::side> taper{};
    for (int i = 0; i < Patches::side; ++i) taper[i] = std::sin((i + 0.5) * std::numbers::pi / Patches::side);
    const cv::Point half(Patches::side / 2, Patches::side / 2);
    constexpr float least = 1e-7F;  // The guide stays where no patch was found.
    cv::Mat4f sum = level_->guide(part) * least;
    cv::Mat1f total(part.size(), least);
    const cv::Rect reach = padded(part, Patches::side);
    const cv::Rect seeds =
        cv::Rect(reach.tl() / moves_.spacing, reach.br() / moves_.spacing) & cv::Rect({}, moves_.of_seeds.size());
    for (int i = 0; i < seeds.area(); ++i) {
      const cv::Point seed = seeds.tl() + cv::Point(i % seeds.width, i / seeds.width);
      const cv::Point here = moves_.pixel_of(seed);
      const cv::Point move = moves_.of_seeds(seed);
      if (!area_.contains(here) || touches_wanted_(here) == 0 || !sources_.is_usable(here + move)) continue;
      const cv::Rect patch(here - half, here + half);
      const cv::Rect inside = patch & part;
      for (int y = inside.y; y < inside.br().y; ++y) {
        for (int x = inside.x; x < inside.br().x; ++x) {
          const float weight = taper[y - patch.y] * taper[x - patch.x];
          sum(y - part.y, x - part.x) += weight * level_->guide(y + move.y, x + move.x);
          total(y - part.y, x - part.x) += weight;
        }
      }
    }
    return weighted(sum, 1 / total);
  }

  const Level* level_;
  double white_;
  cv::Mat4f picture_;
  Patches sources_;
  Moves moves_;
  cv::Mat1b touches_wanted_;
  cv::Rect area_;
};

// Overlapping patches average their detail away in places, and repeat too much of it in others. This gives
// the wanted part everywhere nearly as much as its surroundings have.
void paint_with_even_detail(const cv::Mat4f& picture, const Level& level, cv::Mat3f& target) {
  constexpr int margin = 4;
  const auto fine = [&](cv::Rect part) -> cv::Mat3f {
    const cv::Mat3f colors = colors_of(picture(part));
    return colors - blurred(colors, 1.5);
  };
  const cv::Mat1f amount = by_tiles(picture.size(), CV_32F, margin, [&](cv::Rect part) { return length(fine(part)); });
  const cv::Size small = Frame::scaled({{}, picture.size()}, std::min(1.0, 4 / level.depth)).size;
  const auto amount_in = [&](const cv::Mat1b& region) -> cv::Mat1f {
    const cv::Mat1f weight = as_weight(region);
    const cv::Mat1f total = blurred(resized(weight, small), 1);
    return smooth_fill(blurred(resized(amount.mul(weight), small), 1) / cv::max(total, 1e-6), total) + 1e-4;
  };
  const cv::Mat1f more = clamped(0.75 * amount_in(level.known) / amount_in(level.wanted), 0.6, 2.2) - 1;
  for_each_tile(cv::boundingRect(level.wanted), [&](cv::Rect tile) {
    const cv::Rect around = padded(tile, margin) & cv::Rect({}, picture.size());
    const cv::Mat3f change = weighted(fine(around)(tile - around.tl()), enlarged_part(more, picture.size(), tile));
    cv::add(colors_of(picture(tile)), change, target(tile), level.wanted(tile));
  });
}

}  // namespace

void synthesize(View& guide, const cv::Mat1b& wanted) {
  if (!cv::hasNonZero(wanted) || !cv::hasNonZero(guide.known)) return;
  const double depth = cv::norm(distance_to(guide.known), cv::NORM_INF, wanted);
  // Small gaps need not search all of a large window.
  const cv::Rect area = padded(cv::boundingRect(wanted), std::max(250, cvCeil(2 * depth))) & cv::Rect({}, guide.size());
  View near = guide(area);
  continue_lines(near, wanted(area), depth);
  const Level level(with_texture_channel(near), near.known.clone(), wanted(area).clone(), depth);
  paint_with_even_detail(Canvas(level, near.white()).picture(), level, near.color);
}

}  // namespace refpaint
