#include "core/network/training/validation.h"

#include <ATen/core/grad_mode.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/where.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

#include <iostream>

#include "core/network/network.h"
#include "core/network/pack_format.h"
#include "core/network/training/losses.h"
#include "model_loader/model_error.h"

namespace refpaint {
namespace {

Tensor strip_of(const Batch& batch, const Tensor& result) {
  const Tensor& photo = batch.inputs.photo;
  const Tensor all = at::cat(
      {colors_of(photo), colors_of(batch.inputs.reference), result.lerp(batch.truth, known_of(photo)), batch.truth}, 3);
  return resampled(all, {network_side, std::int64_t{4} * network_side})[0];
}

void write_strips(const std::vector<Tensor>& strips, const std::filesystem::path& file) {
  const Tensor bytes = (at::cat(strips, 1) * 255).round().to(at::kCPU, at::kByte).permute({1, 2, 0}).contiguous();
  std::filesystem::create_directories(file.parent_path());
  if (stbi_write_jpg(file.c_str(), bytes.size(1), bytes.size(0), 3, bytes.data_ptr(), 90) == 0) {
    throw WriteError(file);
  }
}

}  // namespace

void validate(Weights& weights, const std::filesystem::path& pack, at::Device device,
              const std::filesystem::path& picture) {
  const at::NoGradGuard no_gradients;
  std::vector<Tensor> strips;
  for (const char* kind : {"windows", "pairs"}) {
    const auto samples = pack::list(pack, "validation", kind);
    if (samples.empty()) continue;
    std::vector<Tensor> rows;
    for (const auto& file : samples) {
      const Tensor sample = read_sample(file).to(device);
      const Batch batch = Batch::of(sample, Help::all);
      const auto result = [&](Help help) { return rgtsi(weights, Batch::of(sample, help).inputs).picture.clamp(0, 1); };
      const auto smoothly = [](const Tensor& rgba) { return continued_smoothly(colors_of(rgba), known_of(rgba)); };
      const Tensor& photo = batch.inputs.photo;
      const Tensor helped = result(Help::all);
      if (rows.size() % ((samples.size() + 3) / 4) == 0) strips.push_back(strip_of(batch, helped));
      rows.push_back(at::cat({hole_psnr(smoothly(at::where(known_of(photo) > 0, photo, batch.inputs.estimate)), batch),
                              hole_psnr(helped, batch), lost_detail(helped, batch),
                              hole_psnr(result(Help::none), batch), hole_psnr(smoothly(photo), batch)}));
    }
    const Tensor means = at::stack(rows).mean(0);
    const auto mean = [&](int i) { return means[i].item<double>(); };
    std::cout << "validation, dB in the holes of " << samples.size() << ' ' << kind << ": " << mean(0)
              << " before the network, " << mean(1) << " after (detail lost: " << 100 * mean(2)
              << "%); with no reference " << mean(4) << " and " << mean(3) << '\n';
  }
  if (!strips.empty()) write_strips(strips, picture);
}

}  // namespace refpaint
