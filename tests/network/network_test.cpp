#include <ATen/Context.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/rand.h>
#include <ATen/ops/randn.h>
#include <gmock/gmock.h>

#include "core/network/blocks.h"
#include "core/network/deformable_convolution.h"
#include "core/network/device.h"
#include "core/network/training/losses.h"
#include "tests/network/parity.h"
#include "tests/network/plain_operators.h"

namespace refpaint {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

double largest(const Tensor& values) { return values.abs().max().item<double>(); }

Inputs random_inputs(std::int64_t height, std::int64_t width) {
  at::manual_seed(1);
  Inputs inputs{at::rand({1, 4, height, width}), at::rand({1, 4, height, width}), at::rand({1, 4, height, width})};
  for (const Tensor& picture : {inputs.photo, inputs.reference, inputs.estimate}) known_of(picture).fill_(1);
  known_of(inputs.photo).narrow(2, height / 4, height / 2).narrow(3, width / 4, width / 2).zero_();
  return inputs;
}

TEST(Published, GivesTheAuthorsOutput) {
  const at::NoGradGuard no_gradients;
  Weights weights(parity_model());
  EXPECT_LT(parity_error(rgtsi(weights, parity_inputs()).picture), parity_tolerance);
}

TEST(Published, GivesZeroWhereTheStoredMaskKernelSumsToZero) {
  Weights weights(Architecture{.published = true});
  const auto filled = [&] { return fill_features({weights, "fill"}, at::rand({1, 72, 32, 32}), {}); };
  filled();
  weights.model().tensors.at("fill.cov_5.0.conv.mask_conv.weight")[3].zero_();
  weights.move_to(at::kCPU);  // Forgets the divisors.
  EXPECT_TRUE(filled().isfinite().all().item<bool>());
}

TEST(BothConfigurations, AgreeInHalfAndSinglePrecision) {
  const at::NoGradGuard no_gradients;
  for (const bool published : {false, true}) {
    Weights weights(Architecture{published, {4, 4, 4, 8, 8, 8}, 1, 4, 4, 4, 1});
    const Inputs inputs = random_inputs(64, 64);
    const Tensor single = rgtsi(weights, inputs).picture;
    weights.move_to(at::kCPU, at::kHalf);
    EXPECT_LT((rgtsi(weights, inputs).picture - single).square().mean().item<double>(), 1e-4) << published;
  }
}

TEST(Compact, TakesAnySizeAndNeverSeesTheHole) {
  Weights weights{Architecture{}};
  for (const auto& [height, width] : {std::pair(2, 2), {37, 130}, {64, 64}}) {
    Inputs inputs = random_inputs(height, width);
    const Outputs first = rgtsi(weights, inputs);
    EXPECT_EQ(first.picture.sizes(), at::IntArrayRef({1, 3, height, width}));
    colors_of(inputs.photo).mul_(known_of(inputs.photo));
    EXPECT_LT(largest(rgtsi(weights, inputs).picture - first.picture), 1e-6);
  }
}

TEST(Compact, SendsAGradientToEveryWeight) {
  Weights weights{Architecture{}};
  touch_every_tensor(weights);
  for (const auto& [name, tensor] : weights.model().tensors) tensor.requires_grad_();
  rgtsi(weights, random_inputs(256, 256)).picture.square().sum().backward();
  for (const auto& [name, tensor] : weights.model().tensors) {
    if (name.ends_with("phi.0.bias")) continue;  // A softmax ignores what is added to every key.
    EXPECT_GT(largest(tensor.grad()), 0) << name;
  }
}

TEST(Compact, PartialConvolutionsDoNotReadTheHole) {
  at::manual_seed(1);
  Weights weights{Architecture{}};
  const Tensor known = (at::rand({1, 1, 16, 16}) > 0.3).to(at::kFloat);
  const Tensor features = at::randn({1, 72, 16, 16});
  const auto outside_the_hole = [&](const Tensor& map) { return fill_features({weights, "fill"}, map, known) * known; };
  EXPECT_EQ(largest(outside_the_hole(features) - outside_the_hole(features * known)), 0);
}

TEST(DeformableConvolution, AndItsGradientsAgreeWithPlainOperators) {
  at::manual_seed(1);
  const std::array inputs = {at::randn({2, 5, 6, 7}, at::kDouble), at::randn({2, 18, 6, 7}, at::kDouble) * 3,
                             at::randn({4, 5, 3, 3}, at::kDouble)};
  for (const Tensor& input : inputs) input.requires_grad_();
  const auto results = [&](auto convolution) {
    const Tensor output = convolution(inputs[0], inputs[1], inputs[2]);
    for (const Tensor& input : inputs) input.mutable_grad().reset();
    output.sin().sum().backward();
    return std::array{output, inputs[0].grad(), inputs[1].grad(), inputs[2].grad()};
  };
  const auto ours = results(deformable_convolution);
  const auto plain = results(plain_deformable_convolution);
  for (std::size_t i = 0; i < ours.size(); ++i) EXPECT_LT(largest(ours[i] - plain[i]), 1e-10) << i;

  const Tensor step = at::randn(inputs[1].sizes(), at::kDouble) * 1e-7;
  const auto loss = [&](const Tensor& offsets) {
    return deformable_convolution(inputs[0], offsets, inputs[2]).sin().sum();
  };
  const auto change = (loss(inputs[1] + step) - loss(inputs[1] - step)).item<double>() / 2;
  EXPECT_NEAR((ours[2] * step).sum().item<double>() / change, 1, 1e-5);
}

TEST(DeformableConvolution, ReadsZeroForWildOffsets) {
  const Tensor map = at::rand({1, 2, 4, 4});
  for (const double offset : {1e30, -1e30, double{NAN}}) {
    EXPECT_EQ(largest(deformable_convolution(map, map.new_full({1, 18, 4, 4}, offset), at::rand({2, 2, 3, 3}))), 0);
  }
}

TEST(Losses, HaveTheValuesWorkedOutByHand) {
  const Inputs inputs = random_inputs(64, 64);
  const Batch batch{inputs, colors_of(inputs.estimate), {}};
  EXPECT_NEAR(hole_psnr(batch.truth + 0.1, batch).item<double>(), 20, 0.01);
  EXPECT_NEAR(lost_detail(batch.truth * 0.75, batch).item<double>(), 0.25, 0.001);
  EXPECT_EQ(lost_detail(batch.truth * 2, batch).item<double>(), 0);
  EXPECT_NEAR(distrust(known_of(inputs.estimate) * 0.9, batch).item<double>(), 0.1, 1e-6);
}

TEST(DeviceChoice, GivesWayToTheCpuOnlyWhenAutomatic) {
  const auto no_obstacle = [] { return std::string(); };
  std::vector<c10::Device> tried;
  const auto too_large = [&](c10::Device device) {
    tried.push_back(device);
    TORCH_CHECK_WITH(OutOfMemoryError, device.is_cpu(), "full");
  };
  DeviceChoice automatic(Device::automatic, no_obstacle);
  automatic.run(too_large);
  EXPECT_THAT(tried, testing::ElementsAre(c10::Device(c10::kCUDA), c10::Device(c10::kCPU)));
  EXPECT_THAT(automatic.note(), HasSubstr("ran on the CPU, because the GPU is out of memory"));
  EXPECT_THAT([&] { DeviceChoice(Device::cuda, no_obstacle).run(too_large); },
              ThrowsMessage<std::runtime_error>(HasSubstr("out of memory")));
  EXPECT_THAT([] { DeviceChoice(Device::cuda, [] { return "no driver"; }); },
              ThrowsMessage<std::runtime_error>(HasSubstr("no driver")));
}

}  // namespace
}  // namespace refpaint
