#pragma once

#include <filesystem>
#include <random>
#include <vector>

#include "core/network/rgtsi.h"

namespace refpaint {

// [panels, 4, height, width], as RGBA bytes. See pack_format.h.
Tensor read_sample(const std::filesystem::path& sample);

// Both are of one size.
Tensor with_hole_of(const Tensor& sample, const Tensor& other);

// What the network is given beside the photo.
enum class Help : std::uint8_t { all, reference, wrong_reference, none };

struct Batch {
  Inputs inputs;
  Tensor truth;
  Tensor structure;

  static Batch of(const Tensor& sample, Help help);
  static Batch joined(const std::vector<Batch>& batches, at::Device device);
};

// A square of the sample that holds some of its hole, turned and recoloured at random, with a random kind of help.
Batch augmented(const Tensor& sample, std::int64_t side, std::mt19937& random);

}  // namespace refpaint
