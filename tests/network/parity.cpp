#include "tests/network/parity.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/empty.h>

#include <fstream>
#include <sstream>

#include "model_loader/safetensors.h"

namespace refpaint {
namespace {

const std::string folder = REFPAINT_SOURCE "/tests/network/parity/";

// SplitMix64, from -1 to 1.
Tensor noise(std::uint64_t stream, at::IntArrayRef shape) {
  Tensor values = at::empty(shape);
  auto* value = values.data_ptr<float>();
  for (std::uint64_t i = 0, count = values.numel(); i < count; ++i) {
    std::uint64_t z = (stream << 32U) + i + 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
    value[i] = (static_cast<float>((z ^ (z >> 31U)) >> 40U) / 0x1p23F) - 1;
  }
  return values;
}

Tensor picture(std::uint64_t stream, const Tensor& known) {
  const Tensor blocks = noise(stream, {1, 3, 32, 32}).repeat_interleave(8, 2).repeat_interleave(8, 3);
  const Tensor centred = (0.75 * blocks) + (0.25 * noise(stream + 1, {1, 3, 256, 256}));
  return at::cat({(centred + 1) / 2, known.to(at::kFloat).view({1, 1, 256, 256})}, 1);
}

}  // namespace

Model parity_model() {
  Model model;
  model.metadata[architecture_key] = Architecture::of_the_authors().json();
  std::ifstream table(folder + "tensors.tsv");
  table.ignore(1000, '\n');
  std::uint64_t row = 0;
  std::string file, key, shape_text, type;  // NOLINT(readability-isolate-declaration): the table's columns.
  double offset = 0;
  double scale = 0;
  while (table >> row >> file >> key >> shape_text >> type >> offset >> scale) {
    std::vector<std::int64_t> shape;
    std::istringstream lengths(shape_text);
    for (std::int64_t length = 0; lengths >> length; lengths.ignore()) shape.push_back(length);
    model.tensors[c10::str(file, ".", key)] = noise(row, shape).mul_(scale).add_(offset);
  }
  return model;
}

Inputs parity_inputs() {
  const Tensor x = at::arange(256).expand({256, 256});
  const Tensor y = x.t();
  const Tensor hole = ((x >= 60) & (x < 170) & (y >= 90) & (y < 200)) | ((x + (2 * y)) % 97 < 9);
  const Tensor photo = picture(1000, ~hole);
  return {photo, picture(1002, x >= 0), photo * 0};
}

double parity_error(const Tensor& picture) {
  const Tensor even = picture.to(at::kCPU, at::kFloat).slice(2, 0, {}, 2).slice(3, 0, {}, 2);
  return ((2 * even) - 1 - read_safetensors(folder + "expected.safetensors").tensors.at("output"))
      .abs()
      .max()
      .item<double>();
}

}  // namespace refpaint
