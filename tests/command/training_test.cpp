#include <nlohmann/json.hpp>

#include "tests/command/in_command.h"
#include "tools/pairs/random_holes.h"
#include "tools/pairs/samples.h"
#include "tools/pairs/structure.h"

namespace refpaint {
namespace {

using testing::HasSubstr;
namespace fs = std::filesystem;

class Packs : public Command {
 protected:
  static void cut_pack(const std::vector<std::string>& more) {
    for (const std::string scene : {"graffiti", "leuven"}) {
      fs::create_directories("scenes/" + scene);
      for (const char* shot : {"-a.jpg", "-b.jpg"})
        fs::copy(source_file("tests/pictures/" + scene + shot), "scenes/" + scene);
    }
    write_text("scenes/leuven/notes.txt", "Not a picture.");
    std::vector<std::string> words = {"pairs", "scenes", "-o", "pack", "--validation-share", "0.5"};
    words.insert(words.end(), more.begin(), more.end());
    const Outcome outcome = refpaint(words);
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
  }
};

TEST_F(Packs, AreCutTrainedOnAndMeasured) {
  cut_pack(
      {"--photos", "scenes/leuven", "--samples-per-scene", "2", "--pairs-per-scene", "2", "--pairs-per-photo", "0"});
  const auto index = nlohmann::json::parse(read_text("pack/pack.json"));
  EXPECT_EQ(index["validation"], nlohmann::json::array({"graffiti"}));
  EXPECT_EQ(index["train"], nlohmann::json::array({"leuven", "leuven-a.jpg", "leuven-b.jpg"}));
  EXPECT_EQ(pack::list("pack", "train", "windows").size(), 4);

  const Outcome training =
      refpaint({"train", "pack", "-o", "new.safetensors", "--steps", "2", "--batch", "2", "--crop", "64"});
  ASSERT_EQ(training.status, 0) << training.errors;
  EXPECT_THAT(training.output, HasSubstr("validation, dB in the holes of 2 windows"));
  EXPECT_THAT(read_text("new.csv"), testing::StartsWith("step,detail,psnr,total,trust\n2,"));
  EXPECT_EQ(open("new-samples/2.jpg").width(), 4 * network_side);
  ASSERT_EQ(fill("photo.png", "new.png", {"--model", "new.safetensors"}).status, 0);
  ASSERT_EQ(fill("photo.png", "shipped.png").status, 0);
  EXPECT_GT(difference(open("new.png"), open("shipped.png")), 0);

  const Outcome table = refpaint({"eval", "pack", "--json", "table.json"});
  ASSERT_EQ(table.status, 0) << table.errors;
  EXPECT_THAT(table.output, HasSubstr("average\ntrue"));
  const auto rows = nlohmann::json::parse(read_text("table.json"));
  EXPECT_GT(rows["true"]["average"]["psnr"].get<double>(), rows["none"]["average"]["psnr"].get<double>() + 3);
  EXPECT_GT(rows["true"]["average"]["ssim"], rows["none"]["average"]["ssim"]);
}

TEST_F(Packs, ARunThatIsKilledAndGoesOnEqualsAnUnbrokenOne) {
  cut_pack({"--samples-per-scene", "0", "--pairs-per-scene", "1"});
  const std::string train =
      R"("$0" train pack --steps 6 --validate-every 2 --batch 1 --crop 64 --adversarial-weight 1 --branches-weight 1 -o )";
  const auto shell = [](const std::string& line) {
    return run_program({"sh", "-c", line, built_file("refpaint-command")});
  };
  ASSERT_EQ(shell(train + "whole.safetensors").status, 0);
  // It cannot get past its first validation, whose picture goes into a pipe that nobody reads.
  shell("mkdir broken-samples; mkfifo broken-samples/2.jpg; " + train +
        "broken.safetensors & while [ ! -e broken.safetensors ] && kill -0 $!; do sleep 0.1; done; kill -9 $!; rm "
        "broken-samples/2.jpg");
  EXPECT_THAT(shell(train + "broken.safetensors --rate 0.1").errors, HasSubstr("other settings"));
  EXPECT_THAT(shell(train + "broken.safetensors").output, HasSubstr("going on from step 2"));
  EXPECT_TRUE(read_text("broken.safetensors") == read_text("whole.safetensors"));
  EXPECT_EQ(read_text("broken.csv"), read_text("whole.csv"));
  EXPECT_FALSE(fs::exists("broken.state"));
}

TEST_F(Packs, TakeTheAuthorsLayoutAsItIs) {
  for (const auto& [folder, file] : {std::pair("images", "photo.png"),
                                     {"reference", "reference.png"},
                                     {"structure", "reference.png"},
                                     {"input_mask", "mask.png"}}) {
    fs::create_directories(fs::path("set") / folder);
    fs::copy(file, fs::path("set") / folder);
  }
  ASSERT_EQ(refpaint({"pairs", "set", "-o", "pack"}).status, 0);
  const Sample sample = load_sample(pack::list("pack", "train", "pairs").at(0));
  const cv::Rect all(0, 0, network_side, network_side);
  EXPECT_GT(psnr(sample[pack::structure].rgba(), resized(load_pixels("reference.png"), all.size()), all), 32);
  EXPECT_NEAR(cv::mean(~sample[pack::photo].known)[0] / 255, hole.area() / (560.0 * 448), 0.002);
  EXPECT_THAT(refpaint({"train", "pack", "-o", "new.safetensors", "--recipe", "paper"}).errors,
              HasSubstr("--backbone"));
}

TEST(Samples, IrregularHolesLieInTheirBands) {
  cv::RNG random(1);
  for (int i = 0; i < 100; ++i) {
    EXPECT_EQ(cvFloor(cv::mean(irregular_hole({256, 256}, i % mask_bands, random))[0] / 25.5), (i % mask_bands) + 1);
  }
}

TEST(Samples, StructureKeepsAnEdgeAndLosesTexture) {
  cv::Mat3f plain(64, 64, cv::Vec3f::all(0.3F));
  plain.colRange(32, 64) = cv::Vec3f::all(0.7F);
  cv::Mat3f texture(plain.size());
  cv::RNG(1).fill(texture, cv::RNG::UNIFORM, -0.15, 0.15);
  EXPECT_LT(largest_difference(structure_of(plain + texture), plain), 0.05);
}

}  // namespace
}  // namespace refpaint
