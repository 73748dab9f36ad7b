#include "core/network/training/pack.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/rand.h>
#include <ATen/ops/replication_pad2d.h>
#include <ATen/ops/zeros_like.h>
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#include <stb/stb_image.h>

#include <algorithm>

#include "core/network/pack_format.h"

namespace refpaint {
namespace {

Tensor read_panels(const std::string& path, int channels) {
  int width = 0;
  int height = 0;
  stbi_uc* pixels = stbi_load(path.c_str(), &width, &height, nullptr, channels);
  if (pixels == nullptr) {
    throw std::runtime_error("'" + path + "' cannot be read (" + stbi_failure_reason() + "): make the pack again.");
  }
  return at::from_blob(pixels, {pack::panel_count, height / pack::panel_count, width, channels}, stbi_image_free,
                       at::kByte);
}

Tensor as_floats(const Tensor& pixels) { return pixels.is_floating_point() ? pixels : pixels.to(at::kFloat).div_(255); }

Tensor any_of(const Tensor& rows, std::mt19937& random) {
  return rows[std::uniform_int_distribution<std::int64_t>(0, rows.size(0) - 1)(random)];
}

Tensor cropped(const Tensor& sample, std::int64_t side, std::mt19937& random) {
  const Tensor hole = (known_of(sample)[pack::photo][0] == 0).nonzero();
  if (hole.size(0) == 0) throw std::runtime_error("A sample has no hole: make the pack again.");
  const Tensor pixel = any_of(hole, random);
  Tensor crop = sample;
  for (const std::int64_t axis : {0, 1}) {
    const std::int64_t length = std::min(side, sample.size(2 + axis));
    const std::int64_t start = pixel[axis].item<std::int64_t>() - (side / 2);
    crop = crop.narrow(2 + axis, std::clamp<std::int64_t>(start, 0, sample.size(2 + axis) - length), length);
  }
  return at::replication_pad2d(crop, {0, side - crop.size(3), 0, side - crop.size(2)});
}

// Few training scenes have people who move. This plants an oval of other texture and colour in the
// references, across the hole's rim, where it can be seen not to belong.
void plant_stranger(const Tensor& crop, std::mt19937& random) {
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  const Tensor known = known_of(crop)[pack::photo][0];
  const Tensor rim = (known != known.roll(1, 1)).nonzero();
  if (rim.size(0) == 0) return;
  const Tensor centre = any_of(rim, random);
  const Tensor steps = at::arange(known.size(0));
  const Tensor down = (steps - centre[0]).unsqueeze(1) / between(8, 50);
  const Tensor across = (steps - centre[1]) / between(6, 30);
  const Tensor oval = (4 * (1 - down.square() - (across + (down * between(-0.7, 0.7))).square())).clamp(0, 1);
  const Tensor texture = colors_of(crop)[pack::photo].flip({1, 2});
  const Tensor tint = (at::rand({3, 1, 1}) * 0.3) + between(-0.15, 0.6);
  colors_of(crop).narrow(0, pack::reference, 2).lerp_((texture - texture.mean() + tint).clamp(0, 1), oval);
}

}  // namespace

Tensor read_sample(const std::filesystem::path& sample) {
  return at::cat({read_panels(sample.string() + ".jpg", 3), read_panels(sample.string() + ".png", 1)}, 3)
      .permute({0, 3, 1, 2});
}

Tensor with_hole_of(const Tensor& sample, const Tensor& other) {
  Tensor result = sample.clone();
  known_of(result)[pack::photo] = known_of(other)[pack::photo];
  return result;
}

Batch Batch::of(const Tensor& sample, Help help) {
  const auto panel = [&](pack::Panel which) { return as_floats(sample.narrow(0, which, 1)); };
  const Tensor photo = panel(pack::photo);
  const Tensor nothing = at::zeros_like(photo);
  Tensor reference = help == Help::none ? nothing : panel(pack::reference);
  if (help == Help::wrong_reference) reference = reference.flip({2, 3});
  return {{photo * known_of(photo), reference, help == Help::all ? panel(pack::estimate) : nothing},
          colors_of(photo),
          colors_of(panel(pack::structure))};
}

Batch Batch::joined(const std::vector<Batch>& batches, at::Device device) {
  const auto all = [&](auto part) {
    std::vector<Tensor> parts(batches.size());
    std::ranges::transform(batches, parts.begin(), part);
    return at::cat(parts).to(device).contiguous();
  };
  return {{all([](const Batch& b) { return b.inputs.photo; }), all([](const Batch& b) { return b.inputs.reference; }),
           all([](const Batch& b) { return b.inputs.estimate; })},
          all(&Batch::truth),
          all(&Batch::structure)};
}

Batch augmented(const Tensor& sample, std::int64_t side, std::mt19937& random) {
  const auto chance = [&](double share) { return std::bernoulli_distribution(share)(random); };
  Tensor crop = cropped(sample, side, random);
  if (chance(0.5)) crop = crop.flip(3);
  if (chance(0.2)) crop = crop.flip(2);
  if (chance(0.2)) crop = crop.transpose(2, 3);
  crop = as_floats(crop.contiguous());
  const Tensor colors = colors_of(crop);
  if (chance(0.3)) colors.copy_(colors.roll(chance(0.5) ? 1 : 2, 1));
  colors.mul_(std::uniform_real_distribution(0.7, 1.25)(random)).clamp_max_(1);
  if (chance(0.08)) plant_stranger(crop, random);
  return Batch::of(crop, static_cast<Help>(std::discrete_distribution({78, 5, 1, 16})(random)));
}

}  // namespace refpaint
