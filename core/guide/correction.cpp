#include "core/guide/correction.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/imaging/smooth_fill.h"
#include "core/imaging/tiles.h"
#include "core/refine/warp.h"

namespace refpaint {
namespace {

struct Prediction {
  cv::Mat3f picture;
  cv::Mat1f trust;
  cv::Mat2f flow;
  cv::Mat1f choice;
};

Prediction predict(Network& network, const View& photo, const View& reference, const View& estimate = {}) {
  const cv::Size size = photo.size();
  // Networks know only values from 0 to 1, and a float photo may be far brighter.
  const double white = photo.white();
  const auto floats = [&](const View& view) -> std::vector<float> {
    if (view.color.empty()) return {};
    return View{clamped(view.color / white), view.known}.rgba().reshape(1, 1);
  };
  const NetworkOutput output =
      network.infer({size.width, size.height, floats(photo), floats(reference), floats(estimate), cv::getNumThreads()});
  const auto image = [&](const std::vector<float>& values, int channels) {
    return values.empty() ? cv::Mat() : cv::Mat(values, true).reshape(channels, size.height);
  };
  return {image(output.picture, 3) * white, image(output.trust, 1), image(output.flow, 2), image(output.choice, 1)};
}

View mixed(const View& estimate, const View& alternative, const cv::Mat1f& choice) {
  return {estimate.color + weighted(alternative.color - estimate.color, choice.mul(as_weight(alternative.known))),
          estimate.known};
}

// A mix of two alignments that nearly agree is better than either. Of two that show different things it is a ghost,
// so there the likelier takes all.
cv::Mat1f without_ghosts(const cv::Mat1f& choice, const NetworkWindow& window) {
  const cv::Mat1f apart = blurred(length(window.reference.color - window.estimate.color), 1.5) / window.photo.white();
  return choice + clamped((apart - 0.15) / 0.15).mul(clamped((5 * choice) - 2.5) - choice);
}

// Mixing and doubt weaken fine detail, which the network's own picture cannot make up for. This strengthens
// what is left of it, which is what both alignments agree on, towards the amount that the estimate has.
cv::Mat3f with_detail_of(const cv::Mat3f& estimate, const cv::Mat3f& picture) {
  const auto fine = [](const cv::Mat3f& colors) -> cv::Mat3f { return colors - blurred(colors, 1.3); };
  const cv::Size small = Frame::scaled({{}, picture.size()}, 0.15).size;
  const auto amount = [&](const cv::Mat3f& detail) -> cv::Mat1f {
    return blurred(resized(length(detail), small), 1) + 1e-4;
  };
  const cv::Mat3f left = fine(picture);
  const cv::Mat1f gain = clamped(amount(fine(estimate)) / amount(left), 1, 1.3);
  return picture + weighted(left, enlarged_part(gain - 1, picture.size(), {{}, picture.size()}));
}

// Where the network would paint nearly what the estimate shows, its doubt gains nothing and leaves a patch
// on plain ground. There this gives the estimate back its place.
void overrule_idle_doubt(Prediction& prediction, const View& moved_estimate) {
  constexpr double nearly = 0.012;  // A squared distance between colours.
  const cv::Mat1f change = blurred(squared_length(prediction.picture - moved_estimate.color), 2) / nearly;
  cv::Mat1f share;
  cv::exp(-change.mul(change), share);
  share = share.mul(cv::min(2 * (1 - prediction.trust), 1.0)).mul(as_weight(moved_estimate.known));
  prediction.picture += weighted(moved_estimate.color - prediction.picture, share);
  prediction.trust += share.mul(1 - prediction.trust);
}

// The network's picture holds its share of the reduced estimate, for which this puts in the full one.
Correction at_full_size(const Prediction& prediction, const View& moved, const View& photo, const Estimate& estimate) {
  constexpr double sigma = 1.5;  // The decoder's strides leave a faint grid, which would show in a clear sky.
  const cv::Mat3f rest = blurred(prediction.picture - weighted(moved.color, prediction.trust), sigma);
  const cv::Mat1f trust = blurred(prediction.trust, sigma);
  const cv::Size size = photo.size();
  const Correction result{photo.color.clone(), cv::Mat1b(size, 0)};
  for_each_tile(cv::boundingRect(~photo.known), [&](cv::Rect tile) {
    if (!cv::hasNonZero(~photo.known(tile))) return;
    constexpr int filters_reach = 24;
    const double flow_reach = cv::norm(enlarged_flow(prediction.flow, size, tile), cv::NORM_INF);
    const cv::Rect around = padded(tile, filters_reach + cvCeil(flow_reach)) & cv::Rect({}, size);
    const auto part_of = [&](const cv::Mat& image) { return enlarged_part(image, size, around); };
    const View shown = estimate.picture(around);
    const View chosen = estimate.alternative.color.empty()
                            ? shown
                            : mixed(shown, estimate.alternative(around), part_of(prediction.choice));
    const cv::Mat1f share = part_of(trust);
    const cv::Mat3f picture =
        part_of(rest) + weighted(displaced(chosen.color, enlarged_flow(prediction.flow, size, around)), share);
    with_detail_of(shown.color, picture)(tile - around.tl()).copyTo(result.picture(tile));
    constexpr double least_trust = 0.4;
    cv::compare(share(tile - around.tl()), least_trust, result.trusted(tile), cv::CMP_GT);
  });
  return result;
}

// The smallest square around the window that stays on the photo as far as it can.
cv::Rect square_around(cv::Rect window, cv::Size photo) {
  const int side = std::max({window.width, window.height, network_side});
  const auto start = [&](int first, int length, int limit) {
    return std::clamp(first - ((side - length) / 2), 0, std::max(0, limit - side));
  };
  return {start(window.x, window.width, photo.width), start(window.y, window.height, photo.height), side, side};
}

}  // namespace

NetworkWindow::NetworkWindow(const View& full_photo, const std::optional<Estimate>& full_estimate) {
  const cv::Size size = Frame::within({{}, full_photo.size()}, network_side * network_side).size;
  photo = resized(full_photo, size);
  const bool has_alternative = full_estimate && !full_estimate->alternative.color.empty();
  reference = has_alternative ? resized(full_estimate->alternative, size) : View::unknown(size);
  if (full_estimate) estimate = resized(full_estimate->picture, size);
}

Correction correct(Network& network, const View& photo, const std::optional<Estimate>& estimate) {
  const NetworkWindow window(photo, estimate);
  Prediction prediction = predict(network, window.photo, window.reference, window.estimate);
  const cv::Size size = photo.size();
  if (!estimate) return {resized(prediction.picture, size), cv::Mat1b(size, 0)};
  if (prediction.trust.empty()) {
    const cv::Mat3f enlarged = resized(prediction.picture, size);
    const View& shown = estimate->picture;
    return {enlarged + smooth_fill(shown.color - enlarged, as_weight(shown.known)), shown.known};
  }
  const View moved = displaced(mixed(window.estimate, window.reference, prediction.choice), prediction.flow);
  overrule_idle_doubt(prediction, moved);
  prediction.choice = without_ghosts(prediction.choice, window);
  return at_full_size(prediction, moved, photo, *estimate);
}

cv::Mat3f infer_unaligned(Network& network, const Picture& photo, const Reference* reference, const Island& island) {
  const Frame frame{square_around(island.window, photo.size()), {network_side, network_side}};
  const View shown = reference != nullptr ? read_view(*reference->picture, {frame.area - reference->offset, frame.size})
                                          : View::unknown(frame.size);
  const cv::Mat3f picture = resized(predict(network, read_view(photo, frame), shown).picture, frame.area.size());
  return picture(island.window - frame.area.tl());
}

}  // namespace refpaint
