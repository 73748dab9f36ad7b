#include <ATen/Context.h>
#include <ATen/ops/linalg_svdvals.h>
#include <ATen/ops/ones.h>
#include <ATen/ops/rand.h>
#include <ATen/ops/randn.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>
#include <gmock/gmock.h>

#include "core/network/training/critic.h"
#include "core/network/training/losses.h"
#include "core/network/training/optimizers.h"
#include "model_loader/safetensors.h"
#include "tests/support/process.h"

namespace refpaint {
namespace {

Tensor map_of(at::ArrayRef<float> values, at::IntArrayRef shape) { return at::tensor(values).view(shape); }

Batch one_pair() {
  at::manual_seed(1);
  const Tensor truth = resampled(at::rand({1, 4, 6, 6}), {64, 64}).contiguous();
  known_of(truth).fill_(1);
  const Tensor photo = truth.clone();
  photo.narrow(2, 16, 32).narrow(3, 16, 32).zero_();
  return {{photo, truth.roll(3, 3), at::zeros({1, 4, 64, 64})}, colors_of(truth), colors_of(truth)};
}

TEST(PapersLosses, HaveTheValuesWorkedOutByHand) {
  // A tenth of white is a fifth on the scale of -1 to 1.
  EXPECT_NEAR(reconstruction_loss(map_of({0.1F, 0.5F}, {2}), map_of({0.2F, 0.4F}, {2})).item<double>(), 0.2, 1e-6);
  const Tensor first = map_of({1, 2, 3, 4}, {1, 2, 1, 2});
  const Tensor second = map_of({2, 1, 4, 3}, {1, 2, 1, 2});
  EXPECT_NEAR(perceptual_loss({first, first}, {second, first * 2}).item<double>(), 1 + 2.5, 1e-6);
  // The same features in other places have the same style. The Gram matrix is (5, 11; 11, 25) / 4.
  EXPECT_EQ(style_loss({first}, {second}).item<double>(), 0);
  EXPECT_NEAR(style_loss({first}, {first * 0}).item<double>(), 52.0 / 16, 1e-6);
  // With means of 2 and 1, the higher miss by -1 and 1, and the lower by -0.5 and 0.5.
  EXPECT_NEAR(relativistic_loss(map_of({1, 3}, {2}), map_of({0.5F, 1.5F}, {2})).item<double>(), (1 + 0.25) / 2, 1e-6);
  EXPECT_NEAR(relativistic_loss(map_of({0}, {1}), map_of({1}, {1})).item<double>(), 4, 1e-6);

  // Empty branches show mid grey.
  Weights weights{Architecture{}};
  const Tensor empty = at::zeros({1, 24, 2, 2});
  const Batch batch{{}, at::ones({1, 3, 16, 16}), at::ones({1, 3, 16, 16}) * 0.75};
  EXPECT_NEAR(branch_loss(weights, {empty, empty}, batch).item<double>(), 1 + 0.5, 1e-6);
}

TEST(PapersRecipe, HoldsItsRateForTwentyOfEightyEpochs) {
  EXPECT_DOUBLE_EQ(Recipe::of_the_paper().rate_at(20.0 / 80), 2e-4);
  EXPECT_DOUBLE_EQ(Recipe::of_the_paper().rate_at(70.0 / 80), 1e-4);
}

TEST(Critic, HasLayersOfSpectralNormOne) {
  at::manual_seed(1);
  const Tensor weight = at::randn({5, 3, 4, 4});
  const Tensor direction = at::randn({5});
  for (int round = 0; round < 100; ++round) spectrally_normalized(weight, direction);
  EXPECT_NEAR(at::linalg_svdvals(spectrally_normalized(weight, direction).flatten(1))[0].item<double>(), 1, 1e-3);
}

class Training : public InScratchFolder {};

TEST_F(Training, TheBackboneGivesTheLayersThatThePaperNames) {
  // Each layer adds 1 to what the one before gave, and so counts.
  Model vgg;
  for (const int index : {0, 2, 5, 7, 10, 12, 14, 17, 19, 21, 24, 26}) {
    const Tensor weight = at::zeros({1, index == 0 ? 3 : 1, 3, 3});
    weight[0][0][1][1] = index == 0 ? 0 : 1;
    vgg.tensors[c10::str("features.", index, ".weight")] = weight;
    vgg.tensors[c10::str("features.", index, ".bias")] = at::ones({1});
  }
  write_safetensors(vgg, "vgg.safetensors");
  const auto [perceptual, style] = Backbone("vgg.safetensors", at::kCPU)(at::rand({1, 3, 64, 64}));
  const auto depths = [](const std::vector<Tensor>& maps) {
    std::vector<int> counted(maps.size());
    std::ranges::transform(maps, counted.begin(), [](const Tensor& map) { return map.mean().item<int>(); });
    return counted;
  };
  EXPECT_THAT(depths(perceptual), testing::ElementsAre(1, 3, 5, 8, 11));
  EXPECT_THAT(depths(style), testing::ElementsAre(4, 7, 10, 12));
  EXPECT_EQ(style[3].size(2), 4);
}

TEST_F(Training, ATinyModelOverfitsOnePair) {
  const Batch batch = one_pair();
  Weights weights(Architecture{false, {8, 8, 8, 8, 8, 8}, 1, 4, 4, 4, 1});
  touch_every_tensor(weights);
  const Recipe recipe;
  Optimizers optimizers(weights, recipe);
  std::mt19937 random(1);
  const auto score = [&] { return hole_psnr(rgtsi(weights, batch.inputs).picture, batch).item<double>(); };
  const double before = score();
  for (int step = 0; step < 100; ++step) {
    optimizers.step(compute_losses(weights, rgtsi(weights, batch.inputs), batch, recipe, nullptr, random), 5e-3);
  }
  EXPECT_GT(score(), before + 10);
}

}  // namespace
}  // namespace refpaint
