#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "core/imaging/patch_match.h"
#include "core/imaging/smooth_fill.h"
#include "core/synthesis/patch_synthesis.h"

namespace refpaint {
namespace {

constexpr int seed_spacing = Patches::side / 2;

cv::Mat1b patch_shape() { return cv::Mat1b::ones(Patches::side, Patches::side); }

// The job at one scale. The fourth channel says how much fine texture a place has (Newson et al. 2014),
// which keeps smooth patches from winning everywhere.
struct Level {
  Level(cv::Mat4f guide_pixels, cv::Mat1b known_pixels, cv::Mat1b wanted_pixels)
      : guide(std::move(guide_pixels)), known(std::move(known_pixels)), wanted(std::move(wanted_pixels)) {
    cv::erode(known, whole_patches, patch_shape(), {-1, -1}, 1, cv::BORDER_CONSTANT, 0);
  }

  [[nodiscard]] Level halved() const {
    const cv::Size half((guide.cols + 1) / 2, (guide.rows + 1) / 2);
    // An odd size is padded, so that every move doubles exactly.
    const auto reduced = [&](const cv::Mat& image) {
      cv::Mat even;
      cv::copyMakeBorder(image, even, 0, image.rows % 2, 0, image.cols % 2, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
      return resized(even, half);
    };
    return {reduced(guide), reduced(known) == 255, reduced(wanted) > 0};
  }

  cv::Mat4f guide;
  cv::Mat1b known;
  cv::Mat1b wanted;
  cv::Mat1b whole_patches;
};

cv::Mat4f with_texture_channel(const View& guide) {
  const cv::Mat1f gray = guide.gray();
  const cv::Mat1f known = as_weight(guide.known);
  const cv::Mat1f share = blurred(known, 2);
  const cv::Mat1f texture = blurred(cv::abs(gray - blurred(gray, 1.5)).mul(known), 2) / cv::max(share, 1e-3);
  cv::Mat4f channels;
  cv::merge(std::vector<cv::Mat>{guide.color, 8.0 * smooth_fill(texture, known)}, channels);
  return channels;
}

// Each pixel near the wanted ones becomes the mean of the four patches that overlap on it.
cv::Mat4f paint(const Level& level, const Moves& moves, const Patches& targets, const Patches& sources, cv::Rect area) {
  std::array<float, Patches::side> taper{};
  for (int i = 0; i < Patches::side; ++i) taper[i] = std::pow(std::sin((i + 0.5F) * CV_PI / Patches::side), 4.0);
  const cv::Point half(Patches::side / 2, Patches::side / 2);
  constexpr float least = 1e-7F;  // The guide stays where no patch was found.
  cv::Mat4f sum = level.guide(area) * least;
  cv::Mat1f total(area.size(), least);
  for (int y = 0; y < moves.of_seeds.rows; ++y) {
    for (int x = 0; x < moves.of_seeds.cols; ++x) {
      const cv::Point here = moves.pixel_of({x, y});
      const cv::Point move = moves.of_seeds(y, x);
      if (!targets.is_usable(here) || !sources.is_usable(here + move)) continue;
      const cv::Rect patch(here - half, here + half);
      const cv::Rect inside = patch & area;
      for (int v = inside.y; v < inside.br().y; ++v) {
        for (int u = inside.x; u < inside.br().x; ++u) {
          const float weight = taper[v - patch.y] * taper[u - patch.x];
          sum(v - area.y, u - area.x) += weight * level.guide(v + move.y, u + move.x);
          total(v - area.y, u - area.x) += weight;
        }
      }
    }
  }
  return weighted(sum, 1 / total);
}

// A wide blur, through a reduced copy.
cv::Mat4f broad_shapes(const cv::Mat4f& image, double sigma) {
  const Frame small = Frame::scaled({{}, image.size()}, std::min(1.0, 2 / sigma));
  return resized(blurred(resized(image, small.size), std::min(sigma, 2.0)), image.size());
}

struct Synthesis {
  Moves moves;
  cv::Mat4f picture;
};

// `depth` is how far the wanted pixels lie from known ones, in pixels of this level.
Synthesis synthesize_level(const Level& level, double depth, double white) {
  const cv::Size size = level.guide.size();
  Synthesis result{{size, seed_spacing}, level.guide.clone()};
  std::optional<Level> coarser;
  if (depth > 8.0) coarser = level.halved();
  const bool is_coarsest = !coarser || cv::countNonZero(coarser->whole_patches) < 100;
  if (!is_coarsest) result.moves = synthesize_level(*coarser, depth / 2, white).moves.doubled(size);

  cv::Mat4b bytes;
  level.guide.convertTo(bytes, CV_8U, 255 / white);
  const Patches sources(bytes, level.known, level.whole_patches);
  cv::Mat1b touches_wanted;
  cv::dilate(level.wanted, touches_wanted, cv::Mat1b::ones(Patches::side + 1, Patches::side + 1));
  const cv::Rect area = cv::boundingRect(touches_wanted);
  const auto targets = [&] {
    result.picture(area).convertTo(bytes(area), CV_8U, 255 / white);
    return Patches(bytes, level.known | level.wanted, touches_wanted);
  };
  const auto repaint = [&](const Patches& painted) {
    const cv::Mat4f patches = paint(level, result.moves, painted, sources, area);
    const cv::Mat4f toned = patches + 1.0 * broad_shapes(level.guide(area) - patches, std::max(1.5, 0.12 * depth));
    toned.copyTo(result.picture(area), level.wanted(area));
  };

  if (!is_coarsest) repaint(targets());
  // Fine levels only settle what the coarse ones have chosen.
  const int passes = depth < 32 ? 4 : 1;
  const int everywhere = std::max(size.width, size.height);
  for (int pass = 0; pass < passes; ++pass) {
    const Patches painted = targets();
    improve_moves(result.moves, painted, sources,
                  {.rounds = is_coarsest && pass == 0 ? 8 : 2, .reach = everywhere + pass, .nearness = 0.3F});
    repaint(painted);
  }
  return result;
}

}  // namespace

cv::Mat3f synthesize(const View& guide, const cv::Mat1b& wanted) {
  if (cv::countNonZero(wanted) == 0 || cv::countNonZero(guide.known) == 0) return guide.color;
  const double depth = cv::norm(distance_to(guide.known), cv::NORM_INF, wanted);
  const Level level(with_texture_channel(guide), guide.known, wanted);
  cv::Mat3f result;
  cv::cvtColor(synthesize_level(level, depth, guide.white()).picture, result, cv::COLOR_RGBA2RGB);
  return result;
}

}  // namespace refpaint
