#include "core/network/training/trainer.h"

#include <ATen/Context.h>
#include <ATen/core/grad_mode.h>

#include <chrono>
#include <iomanip>
#include <iostream>

#include "core/network/device.h"
#include "core/network/pack_format.h"
#include "core/network/training/critic.h"
#include "core/network/training/optimizers.h"
#include "core/network/training/validation.h"
#include "model_loader/model_error.h"

namespace refpaint {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Recipe, follows_paper, epochs, batch, crop, rate, losses)

namespace {

namespace fs = std::filesystem;

std::vector<fs::path> training_samples(const TrainJob& job) {
  std::vector<fs::path> samples = pack::list(job.pack, "train", "pairs");
  // Only pairs have the structure that the branches need.
  const bool needs_pairs = job.recipe.follows_paper || job.recipe.losses.at("branches") > 0;
  if (!needs_pairs) std::ranges::copy(pack::list(job.pack, "train", "windows"), std::back_inserter(samples));
  if (samples.empty() && job.steps != 0) {
    throw std::runtime_error(
        c10::str("The pack has no training ", needs_pairs ? "pairs" : "samples", ": make it again with more."));
  }
  return samples;
}

Weights starting_weights(const TrainJob& job) {
  at::manual_seed(job.seed);
  Weights weights = !job.model.empty() ? Weights(load_model(job.model))
                                       : Weights(job.published ? Architecture::of_the_authors() : Architecture{});
  touch_every_tensor(weights);
  if (job.model.empty() && job.recipe.follows_paper) {
    for (const auto& [name, tensor] : weights.model().tensors) {
      if (tensor.dim() == 4 && !name.ends_with("mask_conv.weight")) tensor.normal_(0, 0.02);
    }
  }
  weights.allow_new();
  return weights;
}

class Trainer {
 public:
  explicit Trainer(const TrainJob& job)
      : job_(&job),
        samples_(training_samples(job)),
        steps_(
            job.steps.value_or(std::ceil(job.recipe.epochs * static_cast<double>(samples_.size()) / job.recipe.batch))),
        device_(DeviceChoice(job.device).current()),
        weights_(starting_weights(job)) {}

  void run() {
    std::cout << std::unitbuf << std::fixed << std::setprecision(2) << "training on " << device_ << '\n';
    if (steps_ > 0) take_all_steps();
    weights_.move_to(device_);
    save_and_validate();
    if (steps_ > 0) fs::remove(beside(".state"));
  }

 private:
  [[nodiscard]] fs::path beside(const char* ending) const {
    return fs::path(job_->output).replace_extension().concat(ending);
  }

  // What a run that goes on must share with the one that stopped.
  [[nodiscard]] std::string settings() const {
    return nlohmann::json{
        job_->recipe, steps_, samples_.size(), job_->seed, job_->in_bfloat16, weights_.architecture().json()}
        .dump();
  }

  void take_all_steps() {
    // The losses make their own tensors as they first run.
    load_backbone(at::kCPU);
    losses_at(0, at::kCPU, std::nullopt);
    load_backbone(device_);
    weights_.move_to(device_);
    Optimizers optimizers(weights_, job_->recipe);
    if (fs::exists(beside(".state"))) resume(optimizers);
    write_log();  // An unwritable place fails now, not after an hour.

    const auto start = std::chrono::steady_clock::now();
    for (const int first = step_; step_++ < steps_;) {
      const Losses losses = losses_at(step_, device_, job_->in_bfloat16 ? std::optional(at::kBFloat16) : std::nullopt);
      if (!std::isfinite(losses.total.item<double>())) throw std::runtime_error("Training has diverged: lower --rate.");
      optimizers.step(losses, job_->recipe.rate_at(static_cast<double>(step_) / (steps_ + 1)));
      recent_["total"].push_back(losses.total.item<double>());
      for (const auto& [name, term] : losses.terms) recent_[name].push_back(term.item<double>());

      const bool saves = step_ % job_->validate_every == 0;
      const std::chrono::duration<double, std::ratio<60>> spent = std::chrono::steady_clock::now() - start;
      if (saves || step_ % 100 == 0 || step_ == steps_) report(spent.count() * (steps_ - step_) / (step_ - first));
      if (step_ == steps_) return;
      if (!saves) continue;
      save_state(optimizers);
      save_and_validate();
    }
  }

  void load_backbone(at::Device device) {
    if (job_->recipe.losses.at("perceptual") + job_->recipe.losses.at("style") == 0) return;
    if (job_->backbone.empty()) {
      throw std::runtime_error("The perceptual and style losses need a backbone: name one with --backbone.");
    }
    backbone_.emplace(job_->backbone, device);
  }

  // All chance comes from the seed and the step's number, so that a stopped run can go on exactly.
  Losses losses_at(int step, at::Device device, std::optional<at::ScalarType> type) {
    std::seed_seq seeds{job_->seed, static_cast<unsigned>(step)};
    std::mt19937 random(seeds);
    at::manual_seed(random());
    const auto any_sample = [&] {
      return read_sample(samples_[std::uniform_int_distribution<std::size_t>(0, samples_.size() - 1)(random)]);
    };
    std::vector<Batch> drawn(job_->recipe.batch);
    for (Batch& one : drawn) {
      const Tensor sample = any_sample();
      one = job_->recipe.follows_paper ? Batch::of(with_hole_of(sample, any_sample()), Help::reference)
                                       : augmented(sample, job_->recipe.crop, random);
    }
    const Batch batch = Batch::joined(drawn, device);
    weights_.compute_in(type);
    const Outputs outputs = rgtsi(weights_, batch.inputs);
    weights_.compute_in(std::nullopt);
    return compute_losses(weights_, outputs, batch, job_->recipe, backbone_ ? &*backbone_ : nullptr, random);
  }

  void report(double minutes_left) {
    const auto mean = [](const std::vector<double>& values) {
      return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
    };
    std::cout << "step " << step_ << " of " << steps_ << ": loss " << mean(recent_["total"]) << ", "
              << std::lround(minutes_left) << " min left\n";
    std::string header = "step";
    std::string row = std::to_string(step_);
    for (const auto& [name, values] : std::exchange(recent_, {})) {
      header += "," + name;
      row += c10::str(",", mean(values));
    }
    if (log_.empty()) log_ = header + '\n';
    log_ += row + '\n';
    write_log();
  }

  void write_log() const {
    if (!(std::ofstream(beside(".csv")) << log_ << std::flush)) {
      throw WriteError(beside(".csv"));
    }
  }

  // One file, so that the weights and the moments in it are always of one step.
  void save_state(const Optimizers& optimizers) const {
    Model state = weights_.model();
    state.tensors.merge(optimizers.moments());
    state.metadata.insert({{"settings", settings()}, {"step", std::to_string(step_)}, {"log", log_}});
    save_model(state, beside(".state"));
  }

  void resume(Optimizers& optimizers) {
    Model state = load_model(beside(".state"));
    if (state.metadata["settings"] != settings()) {
      throw std::runtime_error("'" + beside(".state").string() +
                               "' is from an unfinished run with other settings: repeat them, or delete it.");
    }
    const at::NoGradGuard no_gradients;
    for (const auto& [name, tensor] : weights_.model().tensors) tensor.copy_(state.tensors.at(name));
    step_ = std::stoi(state.metadata["step"]);
    log_ = state.metadata["log"];
    optimizers.restore(state.tensors, step_);
    std::cout << "going on from step " << step_ << '\n';
  }

  void save_and_validate() {
    Model model = weights_.model();
    std::erase_if(model.tensors, [](const auto& entry) { return entry.first.starts_with(critics_name); });
    save_model(model, job_->output);
    validate(weights_, job_->pack, device_, beside("-samples") / (std::to_string(step_) + ".jpg"));
  }

  const TrainJob* job_;
  std::vector<fs::path> samples_;
  int steps_;
  at::Device device_;
  Weights weights_;
  std::optional<Backbone> backbone_;
  int step_ = 0;
  std::map<std::string, std::vector<double>> recent_;  // The losses since the last report.
  std::string log_;
};

}  // namespace

void train(const TrainJob& job) {
  at::Context::setFlushDenormal(true);
  Trainer(job).run();
}

}  // namespace refpaint
