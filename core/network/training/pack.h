#pragma once

#include <filesystem>
#include <random>
#include <vector>

#include "core/network/rgtsi.h"

namespace refpaint {

// The samples on one side ("train" or "validation") of a pack, without their extensions.
std::vector<std::filesystem::path> list_samples(const std::filesystem::path& pack, const char* side);

// [panels, 4, height, width], as RGBA from 0 to 1.
Tensor read_sample(const std::filesystem::path& sample);

// What the network is given beside the photo.
enum class Help : std::uint8_t { estimate, aligned_reference, unaligned_reference, wrong_reference, none };

struct Batch {
  Inputs inputs;
  Tensor truth;

  static Batch of(const Tensor& sample, Help help);
  static Batch joined(const std::vector<Batch>& batches, at::Device device);
};

// A square of the sample that holds some of its hole, turned and recoloured at random, with a random kind of help.
Batch augmented(const Tensor& sample, std::int64_t side, std::mt19937& random);

}  // namespace refpaint
