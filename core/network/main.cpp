// The verbs of the refpaint command that need LibTorch.
#include <CLI/CLI.hpp>
#include <iostream>

#include "core/network/rgtsi.h"
#include "core/network/training/trainer.h"

namespace refpaint {
namespace {

void add_train(CLI::App& app, TrainJob& job) {
  CLI::App& command = *app.add_subcommand("train", "Train the network on a pack that `refpaint pairs` wrote");
  command.option_defaults()->always_capture_default();
  command.add_option("pack", job.pack)->required()->check(CLI::ExistingDirectory);
  command.add_option("-o,--output", job.output, "The model, as a safetensors file")->required();
  command.add_option("--model", job.model, "A model to start from")->check(CLI::ExistingPath);
  command.add_option("--steps", job.steps, "0 only validates")->check(CLI::NonNegativeNumber);
  command.add_option("--batch", job.batch, "Samples in a step")->check(CLI::PositiveNumber);
  command.add_option("--crop", job.crop, "The side of the square cut from each sample")->check(CLI::Range(64, 1024));
  command.add_option("--rate", job.rate, "The highest learning rate")->check(CLI::PositiveNumber);
  command.add_option("--detail-weight", job.detail_weight, "The loss, in dB, for blurring all detail away");
  command.add_option("--trust-weight", job.trust_weight, "The loss, in dB, for distrusting all of an estimate");
  command.add_option("--validate-every", job.validate_every, "Steps between saves")->check(CLI::PositiveNumber);
  const std::map<std::string, Device> devices = {
      {"auto", Device::automatic}, {"cpu", Device::cpu}, {"cuda", Device::cuda}};
  command
      .add_option_function<std::string>("--device",
                                        [&job, devices](const std::string& name) { job.device = devices.at(name); })
      ->check(CLI::IsMember(devices))
      ->default_str("auto");
  command.add_option("--seed", job.seed);
  command.callback([&job] { train(job); });
}

void add_convert(CLI::App& app) {
  CLI::App& command =
      *app.add_subcommand("convert", "Write a checkpoint of the published network as one safetensors file");
  const auto* checkpoint = command.add_option("checkpoint", "A folder of four .pth files, or one of them")
                               ->required()
                               ->check(CLI::ExistingPath);
  const auto* output = command.add_option("-o,--output", "The safetensors file")->required();
  command.callback([=] {
    Weights weights(load_model(checkpoint->as<std::string>()));
    touch_every_tensor(weights);
    save_model(weights.model(), output->as<std::string>());
  });
}

}  // namespace
}  // namespace refpaint

int main(int argc, char** argv) try {
  CLI::App app("", "refpaint");
  app.require_subcommand(1);
  refpaint::TrainJob job;
  refpaint::add_train(app, job);
  refpaint::add_convert(app);
  CLI11_PARSE(app, argc, argv);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "refpaint: " << error.what() << '\n';
  return 1;
}
