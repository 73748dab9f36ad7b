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
  command.add_flag("--published", job.published, "Start the published configuration, and not the compact one")
      ->excludes("--model");
  // First, since the options after it change the recipe.
  command
      .add_option_function<std::string>(
          "--recipe",
          [&job](const std::string& name) { job.recipe = name == "paper" ? Recipe::of_the_paper() : Recipe(); },
          "The preset for the options below; their defaults are the compact one's")
      ->check(CLI::IsMember({"compact", "paper"}))
      ->default_str("compact");
  Recipe& recipe = job.recipe;
  command.add_option("--epochs", recipe.epochs)->check(CLI::PositiveNumber);
  command.add_option("--steps", job.steps, "Instead of epochs; 0 only validates")->check(CLI::NonNegativeNumber);
  command.add_option("--batch", recipe.batch, "Samples in a step")->check(CLI::PositiveNumber);
  command.add_option("--crop", recipe.crop, "The side of the square cut from each sample")->check(CLI::Range(64, 1024));
  command.add_option("--rate", recipe.rate, "The highest learning rate")->check(CLI::PositiveNumber);
  for (auto& [name, weight] : recipe.losses) {
    const auto set = [&recipe, loss = name](double value) { recipe.losses[loss] = value; };
    command.add_option_function<double>("--" + name + "-weight", set)
        ->check(CLI::NonNegativeNumber)
        ->default_str(c10::str(weight));
  }
  command
      .add_option("--backbone", job.backbone, "VGG-16 or ResNet-18 as safetensors, for the perceptual and style losses")
      ->check(CLI::ExistingFile);
  command.add_flag("--bfloat16", job.in_bfloat16, "Faster on processors that have this type, and far slower on others");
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
