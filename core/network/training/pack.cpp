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
#include <fstream>
#include <nlohmann/json.hpp>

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
  colors_of(crop).narrow(0, pack::prealigned, 2).lerp_((texture - texture.mean() + tint).clamp(0, 1), oval);
}

}  // namespace

std::vector<std::filesystem::path> list_samples(const std::filesystem::path& pack, const char* side) {
  const auto index = nlohmann::json::parse(std::ifstream(pack / "pack.json"), nullptr, false);
  if (!index.is_object() || index.value("format_version", 0) != pack::format_version) {
    throw std::runtime_error("'" + pack.string() + "' is not a whole pack: make one with `refpaint pairs`.");
  }
  std::vector<std::filesystem::path> samples;
  for (std::filesystem::path file : std::filesystem::directory_iterator(pack / side)) {
    if (file.extension() == ".png") samples.push_back(file.replace_extension());
  }
  std::ranges::sort(samples);
  return samples;
}

Tensor read_sample(const std::filesystem::path& sample) {
  const Tensor bytes = at::cat({read_panels(sample.string() + ".jpg", 3), read_panels(sample.string() + ".png", 1)}, 3);
  return bytes.permute({0, 3, 1, 2}).to(at::kFloat).div_(255);
}

Batch Batch::of(const Tensor& sample, Help help) {
  const auto panel = [&](pack::Panel which) { return sample.narrow(0, which, 1); };
  const Tensor photo = panel(pack::photo);
  const Tensor nothing = at::zeros_like(photo);
  Batch batch{{photo * known_of(photo), nothing, nothing}, colors_of(photo)};
  Tensor& reference = batch.inputs.reference;
  switch (help) {
    case Help::estimate:
      batch.inputs.estimate = panel(pack::estimate);
      [[fallthrough]];
    case Help::aligned_reference:
      reference = panel(pack::prealigned);
      break;
    case Help::unaligned_reference:
      reference = panel(pack::unaligned);
      break;
    case Help::wrong_reference:
      reference = panel(pack::unaligned).flip({2, 3});
      break;
    case Help::none:
      break;
  }
  return batch;
}

Batch Batch::joined(const std::vector<Batch>& batches, at::Device device) {
  const auto all = [&](auto part) {
    std::vector<Tensor> parts(batches.size());
    std::ranges::transform(batches, parts.begin(), part);
    return at::cat(parts).to(device);
  };
  return {{all([](const Batch& b) { return b.inputs.photo; }), all([](const Batch& b) { return b.inputs.reference; }),
           all([](const Batch& b) { return b.inputs.estimate; })},
          all(&Batch::truth)};
}

Batch augmented(const Tensor& sample, std::int64_t side, std::mt19937& random) {
  const auto chance = [&](double share) { return std::bernoulli_distribution(share)(random); };
  Tensor crop = cropped(sample, side, random);
  if (chance(0.5)) crop = crop.flip(3);
  if (chance(0.2)) crop = crop.flip(2);
  if (chance(0.2)) crop = crop.transpose(2, 3);
  Tensor colors = colors_of(crop);
  if (chance(0.3)) colors = colors.roll(chance(0.5) ? 1 : 2, 1);
  colors = (colors * std::uniform_real_distribution(0.7, 1.25)(random)).clamp_max(1);
  crop = at::cat({colors, known_of(crop)}, 1);

  const bool has_reference = known_of(crop)[pack::estimate].any().item<bool>();
  if (!has_reference) return Batch::of(crop, Help::none);
  if (chance(0.2)) plant_stranger(crop, random);
  return Batch::of(crop, static_cast<Help>(std::discrete_distribution({78, 10, 2, 2, 8})(random)));
}

}  // namespace refpaint
