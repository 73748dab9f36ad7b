#include "core/guide/correction.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/compose/strangers.h"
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

// The smallest square around the window that stays on the photo as far as it can.
cv::Rect square_around(cv::Rect window, cv::Size photo) {
  const int side = std::max({window.width, window.height, network_side});
  const auto start = [&](int first, int length, int limit) {
    return std::clamp(first - ((side - length) / 2), 0, std::max(0, limit - side));
  };
  return {start(window.x, window.width, photo.width), start(window.y, window.height, photo.height), side, side};
}

}  // namespace

NetworkWindow::NetworkWindow(const Window& window, const std::optional<Estimate>& full_estimate)
    : photo(resized(window.photo, Frame::within(window.frame.area, network_side * network_side).size)),
      reference(View::unknown(photo.size())) {
  if (!full_estimate) return;
  const View shown = full_estimate->picture(window.frame.size);
  estimate = resized(shown, photo.size());
  reference = resized(full_estimate->alternative(shown.size(), {{}, shown.size()}, shown), photo.size());
}

Correction::Correction(const NetworkLoader* network, const Window& window, const std::optional<Estimate>& estimate)
    : size_(window.frame.area.size()), estimate_(estimate ? &*estimate : nullptr) {
  if (network == nullptr) return;
  NetworkWindow seen(window, estimate);
  // The network would smear them into the hole, as if they went on there.
  if (estimate)
    seen.photo.known &= ~find_bystanders(seen.photo, seen.estimate, resized(window.hole, seen.photo.size()) > 0);
  Prediction prediction = predict(network->get(), seen.photo, seen.reference, seen.estimate);
  own_ = prediction.picture;
  if (!estimate || prediction.trust.empty()) return;
  const View moved = displaced(mixed(seen.estimate, seen.reference, prediction.choice), prediction.flow);
  overrule_idle_doubt(prediction, moved);
  constexpr double sigma = 1.5;  // The decoder's strides leave a faint grid, which would show in a clear sky.
  own_ = blurred(prediction.picture - weighted(moved.color, prediction.trust), sigma);
  trust_ = blurred(prediction.trust, sigma);
  flow_ = prediction.flow;
  choice_ = without_ghosts(prediction.choice, seen);
}

cv::Mat1b Correction::paint(const View& photo, cv::Rect part, const View& shown) const {
  const cv::Mat1b unknown = ~photo.known;
  cv::Mat1b trusted(part.size(), 0);
  if (estimate_ != nullptr && trust_.empty()) {
    // A network that says nothing of trust only fills the estimate's gaps.
    shown.color.copyTo(photo.color, unknown & shown.known);
    const cv::Mat3f below =
        own_.empty() ? cv::Mat3f(part.size(), cv::Vec3f()) : cv::Mat3f(enlarged_part(own_, size_, part));
    cv::add(below, smooth_fill(photo.color - below, as_weight(photo.known | shown.known)), photo.color, unknown);
    return shown.known;
  }
  if (own_.empty()) return trusted;  // The stand-ins are a smooth continuation already.
  for_each_tile(cv::boundingRect(unknown), [&](cv::Rect tile) {
    if (!cv::hasNonZero(unknown(tile))) return;
    const cv::Rect place = tile + part.tl();
    if (estimate_ == nullptr) return enlarged_part(own_, size_, place).copyTo(photo.color(tile), unknown(tile));
    constexpr int filters_reach = 24;
    const cv::Rect around =
        padded(place, filters_reach + cvCeil(cv::norm(enlarged_flow(flow_, size_, place), cv::NORM_INF))) & part;
    corrected(shown(around - part.tl()), around)(place - around.tl()).copyTo(photo.color(tile), unknown(tile));
    constexpr double least_trust = 0.4;
    cv::compare(enlarged_part(trust_, size_, place), least_trust, trusted(tile), cv::CMP_GT);
  });
  return trusted;
}

cv::Mat3f Correction::corrected(const View& shown, cv::Rect part) const {
  const auto enlarged = [&](const cv::Mat& image) { return enlarged_part(image, size_, part); };
  const View chosen = mixed(shown, estimate_->alternative(size_, part, shown), enlarged(choice_));
  const cv::Mat3f moved = displaced(chosen.color, enlarged_flow(flow_, size_, part));
  return with_detail_of(shown.color, enlarged(own_) + weighted(moved, enlarged(trust_)));
}

cv::Mat3f infer_unaligned(Network& network, const Picture& photo, const Reference* reference, const Island& island) {
  const Frame frame{square_around(island.window, photo.size()), {network_side, network_side}};
  const View shown = reference != nullptr ? read_view(*reference->picture, {frame.area - reference->offset, frame.size})
                                          : View::unknown(frame.size);
  const cv::Mat3f picture = resized(predict(network, read_view(photo, frame), shown).picture, frame.area.size());
  return picture(island.window - frame.area.tl());
}

}  // namespace refpaint
