#include "core/synthesis/patch_synthesis.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "core/imaging/patch_match.h"
#include "core/imaging/smooth_fill.h"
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
      cv::Mat even;
      cv::copyMakeBorder(image, even, 0, image.rows % 2, 0, image.cols % 2, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
      return resized(even, even.size() / 2);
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
  const cv::Mat1f gray = guide.gray();
  const cv::Mat1f known = as_weight(guide.known);
  const cv::Mat1f texture =
      blurred(cv::abs(gray - blurred(gray, 1.5)).mul(known), 2) / cv::max(blurred(known, 2), 1e-3);
  cv::Mat4f channels;
  cv::merge(std::vector<cv::Mat>{guide.color, 4.5 * smooth_fill(texture, known)}, channels);
  return channels;
}

// A wide blur, through a reduced copy.
cv::Mat4f broad_shapes(const cv::Mat4f& image, double sigma) {
  const Frame small = Frame::scaled({{}, image.size()}, std::min(1.0, 2 / sigma));
  return resized(blurred(resized(image, small.size), std::min(sigma, 2.0)), image.size());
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
    cv::Mat4f painted = mean_of_patches();
    painted += broad_shapes(level_->guide(area_) - painted, std::max(1.0, 0.12 * level_->depth));
    painted.copyTo(picture_(area_), level_->wanted(area_));
  }

  [[nodiscard]] cv::Mat4f mean_of_patches() const {
    std::array<float, Patches::side> taper{};
    for (int i = 0; i < Patches::side; ++i) taper[i] = std::sin((i + 0.5) * std::numbers::pi / Patches::side);
    const cv::Point half(Patches::side / 2, Patches::side / 2);
    constexpr float least = 1e-7F;  // The guide stays where no patch was found.
    cv::Mat4f sum = level_->guide(area_) * least;
    cv::Mat1f total(area_.size(), least);
    for (int seed = 0; seed < static_cast<int>(moves_.of_seeds.total()); ++seed) {
      const cv::Point here = moves_.pixel_of({seed % moves_.of_seeds.cols, seed / moves_.of_seeds.cols});
      const cv::Point move = moves_.of_seeds(seed);
      if (!area_.contains(here) || touches_wanted_(here) == 0 || !sources_.is_usable(here + move)) continue;
      const cv::Rect patch(here - half, here + half);
      const cv::Rect inside = patch & area_;
      for (int y = inside.y; y < inside.br().y; ++y) {
        for (int x = inside.x; x < inside.br().x; ++x) {
          const float weight = taper[y - patch.y] * taper[x - patch.x];
          sum(y - area_.y, x - area_.x) += weight * level_->guide(y + move.y, x + move.x);
          total(y - area_.y, x - area_.x) += weight;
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
cv::Mat3f with_even_detail(const cv::Mat3f& picture, const Level& level) {
  const cv::Mat3f fine = picture - blurred(picture, 1.5);
  const cv::Mat1f amount = length(fine);
  const cv::Size small = Frame::scaled({{}, picture.size()}, std::min(1.0, 4 / level.depth)).size;
  const auto amount_in = [&](const cv::Mat1f& part) -> cv::Mat1f {
    const cv::Mat1f total = blurred(resized(part, small), 1);
    return smooth_fill(blurred(resized(amount.mul(part), small), 1) / cv::max(total, 1e-6), total) + 1e-4;
  };
  const cv::Mat1f wanted = as_weight(level.wanted);
  const cv::Mat1f gain = cv::min(cv::max(0.75 * amount_in(as_weight(level.known)) / amount_in(wanted), 0.6), 2.2);
  return picture + weighted(fine, (resized(gain, picture.size()) - 1).mul(wanted));
}

}  // namespace

cv::Mat3f synthesize(const View& guide, const cv::Mat1b& wanted) {
  if (cv::countNonZero(wanted) == 0 || cv::countNonZero(guide.known) == 0) return guide.color;
  const double depth = cv::norm(distance_to(guide.known), cv::NORM_INF, wanted);
  const Level level(with_texture_channel({continue_lines(guide, wanted, depth), guide.known}), guide.known, wanted,
                    depth);
  cv::Mat3f result;
  cv::cvtColor(Canvas(level, guide.white()).picture(), result, cv::COLOR_RGBA2RGB);
  return with_even_detail(result, level);
}

}  // namespace refpaint
