#include <unistd.h>

#include <CLI/CLI.hpp>
#include <clocale>
#include <format>
#include <iostream>
#include <set>

#include "core/error.h"
#include "core/guide/network_loader.h"
#include "tools/commands.h"
#include "tools/image_file.h"

namespace refpaint {
namespace {

std::string flag(const Option& option) { return std::string("--") + option.name; }

template <typename Enum>
  requires std::is_enum_v<Enum>
void add_option(CLI::App& command, const Option& option, Enum& value) {
  std::vector<std::string> names;
  for (const Choice& choice : choices(value)) names.emplace_back(choice.name);
  const auto choose = [&value, names](const std::string& name) {
    value = static_cast<Enum>(std::ranges::find(names, name) - names.begin());
  };
  command.add_option_function<std::string>(flag(option), choose, translated(option.help))
      ->check(CLI::IsMember(names))
      ->default_str(name_of(value));
}

void add_option(CLI::App& command, const Option& option, bool& value) {
  command.add_flag(std::format("--{0},!--no-{0}", option.name), value,
                   value ? phrase("{0} (on by default)", translated(option.help)) : translated(option.help));
}

void add_option(CLI::App& command, const Option& option, int& value) {
  const auto number_for_auto = [](const std::string& text) {
    return text == "auto" ? std::to_string(Options::automatic_grow) : text;
  };
  command.add_option(flag(option), value, translated(option.help))->transform(number_for_auto)->default_str("auto");
}

void add_option(CLI::App& command, const Option& option, std::string& value) {
  command.add_option(flag(option), value, translated(option.help))->type_name("FILE");
}

void add_fill(CLI::App& app, FillJob& job) {
  CLI::App& command =
      *app.add_subcommand("fill", translated("Fill the masked part of a photo from other shots of the scene"));
  command.add_option("photo", job.photo, translated("The photo, or a folder of photos"))->type_name("PATH")->required();
  command
      .add_option("--mask", job.mask,
                  translated("White where the upright photo is to be filled; in a folder, the one of the photo's name"))
      ->type_name("PATH")
      ->required();
  command
      .add_option("--reference", job.references,
                  translated("Another shot of the scene; in a folder, those of the photo's name; may be repeated"))
      ->type_name("PATH")
      ->allow_extra_args(false);
  command.add_option("-o,--output", job.output, translated("The filled photo, or a folder for them"))
      ->type_name("PATH")
      ->required();
  command.add_option("--report", job.report, translated("What was done, as JSON"))->type_name("PATH");
  command.add_flag("--overwrite", job.overwrites, translated("Let the output replace an input"));
  for_each_option(job.options, [&](const Option& option, auto& value) { add_option(command, option, value); });
  command.callback([&job] { run(job); });
}

void add_pairs(CLI::App& app, PairsJob& job) {
  CLI::App& command = *app.add_subcommand("pairs", "Cut a pack of training samples from shots of scenes");
  command.option_defaults()->always_capture_default();
  command
      .add_option("scenes", job.scenes,
                  "A folder with a folder of shots for each scene, or a data set in the RGTSI authors' layout")
      ->required()
      ->check(CLI::ExistingDirectory);
  command.add_option("--photos", job.photos, "A folder of single photos, which get a synthetic second view")
      ->check(CLI::ExistingDirectory);
  command.add_option("-o,--output", job.output, "The pack: a new folder")->required()->check(CLI::NonexistentPath);
  command.add_option("--masks", job.masks, "A folder of masks for the pairs, white in the hole")
      ->check(CLI::ExistingDirectory);
  command.add_option("--samples-per-scene", job.samples_per_scene, "Windows, as the aligner gives them")
      ->check(CLI::NonNegativeNumber);
  command.add_option("--samples-per-photo", job.samples_per_photo)->check(CLI::NonNegativeNumber);
  command.add_option("--pairs-per-scene", job.pairs_per_scene, "256x256 crops, as in the paper")
      ->check(CLI::NonNegativeNumber);
  command.add_option("--pairs-per-photo", job.pairs_per_photo)->check(CLI::NonNegativeNumber);
  command.add_option("--validation-share", job.validation_share, "The share of the scenes to keep out of training")
      ->check(CLI::Range(0.0, 1.0));
  command.add_option("--quality", job.quality, "Of the pack's JPEG files")->check(CLI::Range(1, 100));
  command.add_option("--seed", job.seed);
  command.callback([&job] { run(job); });
}

void add_eval(CLI::App& app, EvalJob& job) {
  CLI::App& command =
      *app.add_subcommand("eval", "Measure PSNR and SSIM on a pack's validation pairs, as in the paper's Table 1");
  command.add_option("pack", job.pack)->required()->check(CLI::ExistingDirectory);
  command.add_option("--json", job.json, "The same figures, as JSON")->type_name("FILE");
  for_each_option(job.options, [&](const Option& option, auto& value) {
    if (std::set<std::string>{"method", "model", "device"}.contains(option.name)) add_option(command, option, value);
  });
  command.callback([&job] { run(job); });
}

// The verbs that need LibTorch are in a program of their own, which builds with nothing else.
void add_torch_verb(CLI::App& app, const std::string& verb, const std::string& summary) {
  CLI::App& command = *app.add_subcommand(verb, summary);
  command.prefix_command()->set_help_flag();
  command.callback([&command] {
    std::vector<std::string> words = command.remaining();
    words.insert(words.begin(), {"refpaint", command.get_name()});
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    for (const char* program : {"refpaint-torch-cuda", "refpaint-torch"})
      execv(packaged_file(program).c_str(), arguments.data());
    throw Error("The program refpaint-torch cannot be started: reinstall Refpaint.");
  });
}

}  // namespace
}  // namespace refpaint

int main(int argc, char** argv) try {
  // Not the numbers: libvips parses some from text.
  for (const int category : {LC_MESSAGES, LC_CTYPE}) std::setlocale(category, "");
  bindtextdomain(refpaint::text_domain, refpaint::packaged_file("locale").c_str());
  CLI::App app(refpaint::translated("Fill the selection with what another shot of the same scene shows there"),
               "refpaint");
  app.set_version_flag("--version", REFPAINT_VERSION);
  app.require_subcommand(1);
  refpaint::FillJob fill;
  refpaint::PairsJob pairs;
  refpaint::EvalJob eval;
  refpaint::add_fill(app, fill);
  refpaint::add_pairs(app, pairs);
  refpaint::add_torch_verb(app, "train", "Train the network on a pack");
  refpaint::add_eval(app, eval);
  refpaint::add_torch_verb(app, "convert", "Write a checkpoint of the published network as one safetensors file");
  app.parse_complete_callback(refpaint::start_image_libraries);
  CLI11_PARSE(app, argc, argv);
  babl_exit();  // Which keeps the conversions that it has found for the next run.
  std::cout.flush();
  std::quick_exit(0);  // LibTorch takes a tenth of a second to put itself away.
} catch (const std::exception& error) {
  std::cerr << "refpaint: " << refpaint::describe(error) << '\n';
  return 1;
}
