// Times each feature through each interface.
#include <CLI/CLI.hpp>
#include <iostream>
#include <opencv2/imgproc.hpp>

#include "tests/benchmark/measure.h"
#include "tests/support/pictures.h"
#include "tools/image_file.h"

namespace refpaint {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

void print(const std::string& job, const std::string& figures) { std::cout << std::format("{:58} {}\n", job, figures); }

std::string text_of(const Cost& cost) { return std::format("{:.2f} s, {:.0f} MB", cost.seconds, cost.megabytes); }

Cost command(const fs::path& photo, const fs::path& mask, const Words& more, const char* output = "out.png") {
  Words words = {built_file("refpaint-command"), "fill", photo, "--mask", mask, "--unmatched", "invent", "-o", output};
  words.insert(words.end(), more.begin(), more.end());
  return cost_of(words, "refpaint-command");
}

// A case made of the project's own street pair, enlarged, with a square hole.
fs::path make_case(cv::Size size, int hole_side) {
  const fs::path folder = std::format("{}x{}-{}", size.width, size.height, hole_side);
  if (!fs::create_directory(folder)) return folder;
  for (const auto& [from, to] : {std::pair("leuven-a.jpg", "photo.jpg"), {"leuven-b.jpg", "reference.jpg"}}) {
    auto* options = vips::VImage::option()->set("height", size.height)->set("size", VIPS_SIZE_FORCE);
    write_picture(folder / to,
                  vips::VImage::thumbnail((source_file("tests/pictures/") + from).c_str(), size.width, options), 92);
  }
  cv::Mat1b mask(size, 0);
  mask(cv::Rect(cv::Point((size - cv::Size(hole_side, hole_side)) / 2), cv::Size(hole_side, hole_side))) = 255;
  write_picture(folder / "mask.png", mask, 100);
  return folder;
}

// In this process, with the files decoded and the network loaded.
void add_stage_times(std::array<std::vector<double>, 4>& times, const fs::path& folder, Filler& filler) {
  const ImageFile photo(folder / "photo.jpg", "the photo");
  const ImageFile other(folder / "reference.jpg", "the reference");
  const Selection selection = ImageFile(folder / "mask.png", "the mask").as_selection();
  Options options;
  options.unmatched = Unmatched::invent;
  for (auto& of_stage : times) of_stage.push_back(0);
  Stage current = Stage::features;
  auto start = cv::getTickCount();
  const auto begin = [&](Stage next, double) {
    const auto before = std::exchange(start, cv::getTickCount());
    times.at(static_cast<std::size_t>(std::exchange(current, next))).back() +=
        static_cast<double>(start - before) / cv::getTickFrequency();
  };
  filler.fill(photo, selection, {{other, ""}}, options, begin);
  begin(current, 1);
}

std::vector<std::pair<std::string, Words>> jobs_for(const std::string& shot) {
  return {{"full", {"--reference", shot}},
          {"align-only", {"--reference", shot, "--method", "align-only"}},
          {"network-only", {"--reference", shot, "--method", "network-only"}},
          {"shadows", {"--reference", shot, "--shadows"}},
          {"three references", {"--reference", shot, "--reference", shot, "--reference", shot}},
          {"no reference", {}}};
}

void time_cases(const std::string& title, const std::vector<fs::path>& cases) {
  Filler filler;
  std::array<std::vector<double>, 4> stages;
  add_stage_times(stages, make_case({640, 480}, 50), filler);
  stages = {};
  std::map<std::string, std::vector<double>> series;
  for (const fs::path& folder : cases) {
    add_stage_times(stages, folder, filler);
    const fs::path photo = folder / "photo.jpg";
    const fs::path mask = folder / "mask.png";
    const double peer =
        cost_of({"gmic", photo, mask, "inpaint_matchpatch[0]", "[1],0,9,10,5,1", "k[0]", "o", "out.png"}).seconds;
    series["G'MIC"].push_back(peer);
    for (const auto& [job, more] : jobs_for(folder / "reference.jpg")) {
      const Cost cost = command(photo, mask, more);
      series[job].push_back(cost.seconds);
      series[job + " ratio"].push_back(peer / cost.seconds);
      series[job + " memory"].push_back(cost.megabytes);
    }
  }
  print(title + ": G'MIC", std::format("{:.2f} s", median_of(series["G'MIC"])));
  for (const auto& [job, more] : jobs_for("")) {
    print(std::format("{}: command, {}", title, job),
          std::format("{:.2f} s, {:.0f} MB, {:.2f}x G'MIC's speed", median_of(series[job]),
                      median_of(series[job + " memory"]), median_of(series[job + " ratio"])));
  }
  print(title + ": core",
        std::format("features {:.2f} s, alignment {:.2f} s, network {:.2f} s, synthesis and the rest {:.2f} s",
                    median_of(stages[0]), median_of(stages[1]), median_of(stages[2]), median_of(stages[3])));
}

void time_islands(cv::Size size, int side) {
  constexpr int count = 200;
  const fs::path folder = make_case(size, cvRound(side * std::sqrt(count)));
  cv::Mat1b specks(size, 0);
  cv::RNG random(1);
  for (int i = 0; i < count; ++i) {
    const cv::Point corner{random.uniform(0, size.width - side), random.uniform(0, size.height - side)};
    specks(cv::Rect(corner, cv::Size(side, side))) = 255;
  }
  write_picture("specks.png", specks, 100);
  for (const auto& [job, mask] :
       {std::pair("one hole", folder / "mask.png"), {"200 islands of that area", "specks.png"}}) {
    print(std::format("{:.1f} MP, {}: command", size.area() / 1e6, job),
          text_of(command(folder / "photo.jpg", mask, {"--reference", folder / "reference.jpg"})));
  }
}

void time_growth() {
  for (const int side : {380, 1200}) {
    const fs::path folder = make_case({4000, 3000}, side);
    print(std::format("12 MP, a {}-pixel hole: command", side),
          text_of(command(folder / "photo.jpg", folder / "mask.png", {"--reference", folder / "reference.jpg"})));
  }
  time_islands({1024, 768}, 8);
  time_islands({4000, 3000}, 30);
  cv::Mat1b wire(3000, 4000, uchar{0});
  cv::line(wire, {0, 600}, {3999, 1800}, 255, 10);
  write_picture("wire.png", wire, 100);
  const fs::path wide = make_case(wire.size(), 380);
  print("12 MP, a wire from side to side: command",
        text_of(command(wide / "photo.jpg", "wire.png", {"--reference", wide / "reference.jpg"})));
  const fs::path folder = make_case({1024, 768}, 113);
  const Words reference = {"--reference", folder / "reference.jpg"};
  fs::create_directory("photos");
  for (int count = 1; count <= 100; ++count) {
    fs::copy(folder / "photo.jpg", std::format("photos/{}.jpg", count));
    if (count == 10 || count == 100)
      print(std::format("A folder of {} photos of 0.8 MP: command", count),
            text_of(command("photos", folder / "mask.png", reference, "filled")));
  }
}

// Opens the case with its hole selected, and then runs the script.
Words in_gimp(const char* program, const fs::path& folder, const std::string& script) {
  const cv::Rect area = ImageFile(folder / "mask.png", "the mask").as_selection().area;
  return {
      source_file("scripts/with-plugin"),
      REFPAINT_PACKAGE,
      REFPAINT_PROFILE,
      program,
      "-n",
      "-d",
      "-f",
      "--gimprc",
      "gimprc",
      "--batch-interpreter=plug-in-script-fu-eval",
      "-b",
      std::format(
          R"((begin {0} (open-scene "{1}/photo.jpg" "{1}/reference.jpg") (gimp-image-set-selected-layers image (vector photo))
                         (gimp-image-select-rectangle image CHANNEL-OP-REPLACE {2} {3} {4} {5}) {6}))",
          read_text(source_file("tests/gimp/scene.scm")), folder.string(), area.x, area.y, area.width, area.height,
          script),
      "--quit"};
}

double seconds_between(const char* first, const char* second) {
  return std::chrono::duration<double>(fs::last_write_time(second) - fs::last_write_time(first)).count();
}

void time_gimp() {
  write_text("gimprc", R"((config-version "3.0.99") (show-welcome-dialog no) (check-updates no))");
  fs::remove_all(REFPAINT_PROFILE "/plug-in-settings");  // The dialog would start with the tests' last options.
  for (const auto& [size, side] : {std::pair(cv::Size(1024, 768), 200), {{6000, 4000}, 1500}, {{12240, 8160}, 300}}) {
    Cost cost = cost_of(
        in_gimp("gimp-console-3.0", make_case(size, side), R"((save-stack "before") (fill) (save-stack "after"))"),
        "refpaint");
    cost.seconds = seconds_between("before", "after");
    print(std::format("{:.1f} MP, a {}-pixel hole: GIMP batch, the plug-in alone", size.area() / 1e6, side),
          text_of(cost));
  }
  Words words = in_gimp("gimp-3.0", make_case({6000, 4000}, 600), "(serve)");
  words.insert(words.begin(), {"xvfb-run", "-a", "-s", "-screen 0 1280x900x24", source_file("tests/gimp/as-user.sh"),
                               R"(focus "layers.*GIMP"; sleep 3; press alt+r h; touch asked; xdotool key f
                                  wait_until grep -q "dialog is shown" gimp.log; touch shown; wait_for_preview; touch previewed; press Escape)"});
  std::array<std::vector<double>, 3> of_dialog;
  for (int run = 0; run < 5; ++run) {
    for (const char* signal : {"ready", "finished"}) fs::remove(signal);
    of_dialog[2].push_back(cost_of(words, "refpaint").megabytes);
    of_dialog[0].push_back(seconds_between("asked", "shown"));
    of_dialog[1].push_back(seconds_between("asked", "previewed"));
  }
  print("24 MP, a 600-pixel hole: dialog, the median of five",
        std::format("shown in {:.2f} s, first preview in {:.2f} s, {:.0f} MB", median_of(of_dialog[0]),
                    median_of(of_dialog[1]), median_of(of_dialog[2])));
  // Without GIMP it loads its libraries, says so, and ends. A query adds a few messages to that.
  print("The plug-in's start", std::format("{:.3f} s", seconds_for([] { run_program({built_file("refpaint")}); })));
}

}  // namespace
}  // namespace refpaint

int main(int argc, char** argv) try {
  using namespace refpaint;
  CLI::App app("Times each feature through each interface.", "benchmark");
  std::vector<std::string> parts = {"small", "large", "growth", "gimp"};
  std::map<std::string, std::vector<fs::path>> cases;
  app.add_option("parts", parts, "What to time")->check(CLI::IsMember(std::vector(parts)))->capture_default_str();
  for (const std::string size : {"small", "large"}) {
    app.add_option("--" + size, cases[size],
                   "Folders with photo.jpg, reference.jpg and mask.png, instead of the project's own pair")
        ->check(CLI::ExistingDirectory);
  }
  CLI11_PARSE(app, argc, argv);
  for (auto& [size, folders] : cases)
    std::ranges::transform(folders, folders.begin(), [](const fs::path& folder) { return fs::absolute(folder); });

  const ScratchFolder scratch;
  start_image_libraries();
  std::cout << std::unitbuf;
  if (cases["small"].empty()) cases["small"] = {make_case({1024, 768}, 200)};
  if (cases["large"].empty()) cases["large"] = {make_case({4000, 3000}, 600)};
  for (const std::string& part : parts) {
    if (cases.contains(part)) time_cases(std::format("{} {}", cases[part].size(), part), cases[part]);
    if (part == "growth") time_growth();
    if (part == "gimp") time_gimp();
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
