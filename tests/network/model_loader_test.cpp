#include <gmock/gmock.h>

#include "core/network/rgtsi.h"
#include "tests/support/process.h"

namespace refpaint {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

// The files in checkpoints/ were written by PyTorch itself. Its README says what they hold.
class ModelLoader : public InScratchFolder {
 protected:
  static void put(const std::string& sample, const std::string& name) {
    fs::copy(source_file("tests/network/checkpoints/" + sample + ".pth"), name, fs::copy_options::overwrite_existing);
  }
  static void put_checkpoint(const std::string& sample, const std::string& prefix = "") {
    for (const char* part : {"EN", "RefEN", "DE", "RGTSI"}) put(sample, prefix + "net_" + part + ".pth");
  }

  static void expect_refusal(const std::string& path, const std::string& file, const std::string& cause) {
    const auto use = [&] {
      Weights weights(load_model(path));
      touch_every_tensor(weights);
    };
    EXPECT_THAT(use, testing::ThrowsMessage<std::runtime_error>(AllOf(HasSubstr(file + "'"), HasSubstr(cause))));
  }

  static Model new_model() {
    Weights weights{Architecture{}};
    touch_every_tensor(weights);
    return weights.model();
  }
};

TEST_F(ModelLoader, ReadsCheckpointsAsPyTorchWritesThem) {
  for (const char* sample : {"bare", "wrapped-on-gpu", "protocol-4-half"}) {
    SCOPED_TRACE(sample);
    put_checkpoint(sample);
    const Model model = load_model(".");
    EXPECT_TRUE(Weights(model).architecture().published);
    EXPECT_EQ(model.tensors.size(), 4 * 2);
    const Tensor weight = model.tensors.at("net_DE.Encoder_1.model.0.weight");
    EXPECT_EQ(weight.sizes(), at::IntArrayRef({3, 2}));
    EXPECT_EQ(weight[2][1].item<float>(), 6);
    EXPECT_EQ(weight[1][0].item<float>(), 2);
  }
}

TEST_F(ModelLoader, TakesTheLatestEpochOrTheOneNamed) {
  put_checkpoint("bare", "9_");
  put_checkpoint("bare", "80_");
  EXPECT_EQ(load_model(".").file_of("net_DE.x").filename(), "80_net_DE.pth");
  EXPECT_EQ(load_model("9_net_EN.pth").file_of("net_DE.x").filename(), "9_net_DE.pth");
  fs::remove("80_net_DE.pth");
  expect_refusal(".", "80_net_DE.pth", "missing");
}

TEST_F(ModelLoader, NamesTheFileAndTheCauseOfABadCheckpoint) {
  expect_refusal(".", ".", "net_EN.pth");
  put_checkpoint("bare");
  expect_refusal(".", "net_EN.pth", "'net_EN.Encoder_1.model.0.weight' has the shape [3, 2] and not [64, 6, 4, 4]");
  put("other-keys", "net_EN.pth");
  expect_refusal(".", "net_EN.pth", "lacks 'net_EN.Encoder_1.model.0.weight'");
  for (const auto& [sample, cause] : {std::pair("old-format", "before 1.6"),
                                      {"nan", "NaN"},
                                      {"whole-module", "other than a state dict"},
                                      {"with-code", "other than a state dict"}}) {
    put(sample, "net_DE.pth");
    expect_refusal(".", "net_DE.pth", cause);
  }
  EXPECT_FALSE(fs::exists("code-ran"));
  write_text("net_DE.pth", read_text("net_RefEN.pth").substr(0, 700));
  expect_refusal(".", "net_DE.pth", "cut short");
  write_text("net_DE.pth", "<html>Sign in</html>");
  expect_refusal(".", "net_DE.pth", "not a PyTorch file");
}

TEST_F(ModelLoader, SafetensorsKeepEveryValueAndTheConfiguration) {
  const Model model = new_model();
  save_model(model, "model.safetensors");
  const Model again = load_model("model.safetensors");
  EXPECT_EQ(again.metadata.at(architecture_key), Architecture().json());
  EXPECT_EQ(again.metadata.at("format_version"), "1");
  ASSERT_EQ(again.tensors.size(), model.tensors.size());
  for (const auto& [name, tensor] : model.tensors) EXPECT_TRUE(tensor.equal(again.tensors.at(name))) << name;
}

TEST_F(ModelLoader, NamesTheCauseOfABadSafetensorsFile) {
  save_model(new_model(), "good");
  std::string bytes = read_text("good");
  write_text("cut", bytes.substr(0, bytes.size() - 1));
  expect_refusal("cut", "cut", "cut short");
  write_text("later", bytes.replace(bytes.find(R"("format_version":"1")") + 18, 1, "2"));
  expect_refusal("later", "later", "version 2");
  fs::resize_file("cut", 4'000'000'001);  // Sparse, so it takes no room.
  expect_refusal("cut", "cut", "more than 4 GB");
  expect_refusal(source_file("tests/network/parity/expected.safetensors"), "expected.safetensors",
                 "not those of a Refpaint model");
  EXPECT_THROW(save_model(new_model(), "absent/model"), std::runtime_error);
}

}  // namespace
}  // namespace refpaint
