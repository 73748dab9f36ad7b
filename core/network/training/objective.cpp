#include "core/network/training/objective.h"

#include "core/network/training/critic.h"
#include "core/network/training/losses.h"

namespace refpaint {
namespace {

// One critic sees the whole picture, and one a random square of it.
void add_adversarial(Losses& losses, Weights& weights, const Tensor& picture, const Tensor& truth,
                     std::mt19937& random) {
  constexpr std::int64_t side = 64;
  const auto start = [&](int axis) {
    return std::uniform_int_distribution<std::int64_t>(0, truth.size(axis) - side)(random);
  };
  const std::array corner = {start(2), start(3)};
  Tensor& adversarial = losses.terms["adversarial"] = losses.of_critics = truth.new_zeros({});
  for (const bool is_whole : {true, false}) {
    const auto scores = [&](const Tensor& shown) {
      return criticize(Scope(weights, critics_name)[is_whole ? "whole" : "square"],
                       is_whole ? shown : shown.narrow(2, corner[0], side).narrow(3, corner[1], side));
    };
    const Tensor real = scores(truth);
    adversarial = adversarial + relativistic_loss(scores(picture), real.detach());
    losses.of_critics = losses.of_critics + relativistic_loss(real, scores(picture.detach()));
  }
}

}  // namespace

Losses compute_losses(Weights& weights, const Outputs& outputs, const Batch& batch, const Recipe& recipe,
                      const Backbone* backbone, std::mt19937& random) {
  const auto counts = [&](const char* name) { return recipe.losses.at(name) > 0; };
  const Tensor& picture = outputs.picture;
  Losses losses{{}, picture.new_zeros({}), {}};
  auto& terms = losses.terms;
  const Tensor psnr = hole_psnr(picture, batch);
  // Fills that are right already have by far the steepest gradients, and would drown the others.
  const Tensor say = ((33 - psnr.detach()) / 5).sigmoid();
  if (counts("psnr")) terms["psnr"] = -(say * psnr).mean();
  if (counts("detail")) terms["detail"] = (say * lost_detail(picture, batch)).mean();
  if (counts("trust") && outputs.trust.defined()) terms["trust"] = (say * distrust(outputs.trust, batch)).mean();
  if (counts("reconstruction")) terms["reconstruction"] = reconstruction_loss(picture, batch.truth);
  if (counts("perceptual") || counts("style")) {
    const Backbone::Layers of_picture = (*backbone)(picture);
    const Backbone::Layers of_truth = (*backbone)(batch.truth);
    terms["perceptual"] = perceptual_loss(of_picture.perceptual, of_truth.perceptual);
    terms["style"] = style_loss(of_picture.style, of_truth.style);
  }
  if (counts("branches")) terms["branches"] = branch_loss(weights, outputs.filled, batch);
  if (counts("adversarial")) add_adversarial(losses, weights, picture, batch.truth, random);
  for (const auto& [name, term] : terms) losses.total = losses.total + (recipe.losses.at(name) * term);
  return losses;
}

}  // namespace refpaint
