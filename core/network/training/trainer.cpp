#include "core/network/training/trainer.h"

#include <ATen/Context.h>
#include <torch/nn/utils/clip_grad.h>
#include <torch/optim/adamw.h>

#include <chrono>
#include <iomanip>
#include <iostream>
#include <numbers>

#include "core/network/device.h"
#include "core/network/training/losses.h"

namespace refpaint {
namespace {

void validate(Weights& weights, const std::vector<std::filesystem::path>& samples, at::Device device) {
  if (samples.empty()) return;
  const at::NoGradGuard no_gradients;
  std::vector<Tensor> rows;
  for (const auto& file : samples) {
    const Tensor sample = read_sample(file).to(device);
    const Batch batch = Batch::of(sample, Help::estimate);
    const auto picture = [&](Help help) { return rgtsi(weights, Batch::of(sample, help).inputs).picture.clamp(0, 1); };
    const Tensor corrected = picture(Help::estimate);
    const Tensor& photo = batch.inputs.photo;
    const Tensor unaided = at::where(known_of(photo) > 0, photo, batch.inputs.estimate);
    rows.push_back(at::cat({hole_psnr(continued_smoothly(colors_of(unaided), known_of(unaided)), batch),
                            hole_psnr(corrected, batch), lost_detail(corrected, batch),
                            hole_psnr(picture(Help::aligned_reference), batch), hole_psnr(picture(Help::none), batch),
                            hole_psnr(continued_smoothly(colors_of(photo), known_of(photo)), batch)}));
  }
  const Tensor means = at::stack(rows).mean(0);
  const auto mean = [&](int i) { return means[i].item<double>(); };
  std::cout << "validation, dB in " << samples.size() << " holes: estimate " << mean(0) << ", corrected " << mean(1)
            << " (detail lost: " << 100 * mean(2) << "%); without an estimate: aligned reference " << mean(3)
            << ", black reference " << mean(4) << ", smooth fill " << mean(5) << '\n';
}

// A short rise, then half a cosine down to zero.
double rate_at(int step, const TrainJob& job) {
  const double done = static_cast<double>(step) / (job.steps + 1);
  return job.rate * std::min(1.0, done / 0.02) * (1 + std::cos(std::numbers::pi * done)) / 2;
}

std::vector<Tensor> trainable_tensors(const Weights& weights) {
  std::vector<Tensor> tensors;
  for (const auto& [name, tensor] : weights.model().tensors) tensors.push_back(tensor.requires_grad_());
  return tensors;
}

}  // namespace

void train(const TrainJob& job) {
  const auto samples = list_samples(job.pack, "train");
  const auto held_out = list_samples(job.pack, "validation");
  if (samples.empty() && job.steps > 0) throw std::runtime_error("The pack has no training samples: add scenes.");
  at::manual_seed(job.seed);
  at::Context::setFlushDenormal(true);
  std::mt19937 random(job.seed);
  const auto draw = [&] {
    const auto& file = samples[std::uniform_int_distribution<std::size_t>(0, samples.size() - 1)(random)];
    return augmented(read_sample(file), job.crop, random);
  };

  Weights weights = job.model.empty() ? Weights(Architecture{}) : Weights(load_model(job.model));
  touch_every_tensor(weights);
  const at::Device device = DeviceChoice(job.device).current();
  std::cout << std::unitbuf << std::fixed << std::setprecision(2) << "training on " << device << '\n';
  weights.move_to(device);
  save_model(weights.model(), job.output);  // An unwritable place fails now, not after an hour.
  const std::vector<Tensor> tensors = trainable_tensors(weights);
  torch::optim::AdamW optimizer(tensors, torch::optim::AdamWOptions().betas({0.9, 0.99}).weight_decay(0.02));

  const auto start = std::chrono::steady_clock::now();
  constexpr int report_every = 100;
  double recent_loss = 0;
  for (int step = 1; step <= job.steps; ++step) {
    std::vector<Batch> drawn(job.batch);
    std::ranges::generate(drawn, draw);
    const Batch batch = Batch::joined(drawn, device);
    const auto [picture, trust, flow] = rgtsi(weights, batch.inputs);
    Tensor loss = ((job.detail_weight * lost_detail(picture, batch)) - hole_psnr(picture, batch)).mean();
    if (trust.defined()) loss = loss + (job.trust_weight * distrust(trust, batch).mean());
    recent_loss += loss.item<double>();
    if (!std::isfinite(recent_loss)) throw std::runtime_error("Training has diverged: lower --rate.");
    optimizer.zero_grad();
    loss.backward();
    torch::nn::utils::clip_grad_norm_(tensors, 1);
    optimizer.param_groups()[0].options().set_lr(rate_at(step, job));
    optimizer.step();

    if (step % report_every == 0) {
      const std::chrono::duration<double, std::ratio<60>> spent = std::chrono::steady_clock::now() - start;
      std::cout << "step " << step << " of " << job.steps << ": loss " << std::exchange(recent_loss, 0) / report_every
                << ", " << std::lround(spent.count() * (job.steps - step) / step) << " min left\n";
    }
    if (step % job.validate_every == 0 && step < job.steps) {
      save_model(weights.model(), job.output);
      validate(weights, held_out, device);
    }
  }
  save_model(weights.model(), job.output);
  validate(weights, held_out, device);
}

}  // namespace refpaint
