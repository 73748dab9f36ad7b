#include "model_loader/checkpoint.h"

#include <ATen/ops/empty.h>
#include <caffe2/serialize/inline_container.h>

#include <fstream>
#include <optional>
#include <regex>

#include "model_loader/model_error.h"
#include "model_loader/state_dict.h"

namespace refpaint {
namespace {

namespace fs = std::filesystem;
using Archive = caffe2::serialize::PyTorchStreamReader;

std::optional<std::string> epoch_prefix(const fs::path& file) {
  static const std::regex pattern(R"((.*_)?net_(EN|RefEN|DE|RGTSI)\.pth)");
  const std::string name = file.filename();
  std::smatch match;
  return std::regex_match(name, match, pattern) ? std::optional(match.str(1)) : std::nullopt;
}

std::string chosen_prefix(const fs::path& path) {
  std::vector<fs::path> files = {path};
  if (fs::is_directory(path)) files.assign(fs::directory_iterator(path), {});
  std::vector<std::string> prefixes;
  for (const fs::path& file : files) {
    if (const auto prefix = epoch_prefix(file); prefix && !prefix->starts_with('.')) prefixes.push_back(*prefix);
  }
  if (prefixes.empty()) throw ModelError(path, "it is not net_EN.pth or one of its three companions, nor their folder");
  // A longer number is a greater one.
  return std::ranges::max(prefixes, {}, [](const std::string& p) { return std::tuple(p.empty(), p.size(), p); });
}

void check_is_archive(const fs::path& file) {
  std::string start(4, ' ');
  if (!fs::is_regular_file(file)) throw Malformed("that file is missing");
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  if (start.starts_with("\x80\x02\x8a\x0a")) {
    throw Malformed("it is in the format of PyTorch before 1.6, which a newer PyTorch can load and save again");
  }
  if (start != "PK\3\4") throw Malformed("it is not a PyTorch file");
}

// Undefined for whole numbers, which are counters and no weights.
at::Tensor read_tensor(Archive& archive, const StoredTensor& stored, std::uintmax_t file_size) {
  static const std::map<std::string, at::ScalarType> types = {{"FloatStorage", at::kFloat},
                                                              {"HalfStorage", at::kHalf},
                                                              {"BFloat16Storage", at::kBFloat16},
                                                              {"DoubleStorage", at::kDouble}};
  const auto type = types.find(stored.storage_type);
  if (type == types.end()) return {};
  const std::string record = "data/" + stored.storage_key;
  const std::size_t bytes = archive.getRecordSize(record);
  if (bytes > file_size) throw Malformed("it claims more data than it has");
  const at::Tensor storage = at::empty({static_cast<std::int64_t>(bytes)}, at::kByte);
  archive.getRecord(record, storage.data_ptr(), bytes);
  const at::Tensor tensor = storage.view(type->second).as_strided(stored.shape, stored.strides, stored.offset);
  if (tensor.nbytes() > bytes) throw Malformed("it claims more data than it has");
  return tensor.to(at::kFloat);
}

void read_part(const fs::path& file, const std::string& part, Model& model) try {
  check_is_archive(file);
  check_model_size(fs::file_size(file) / 3);  // Two thirds may be the optimiser's, which is not read.
  Archive archive(file);
  constexpr std::size_t longest_pickle = 10'000'000;  // The authors' are a hundredth of that.
  if (archive.getRecordSize("data.pkl") > longest_pickle) throw Malformed("its list of tensors is too long");
  const auto [pickle, size] = archive.getRecord("data.pkl");
  for (const auto& [name, stored] : parse_state_dict({static_cast<const char*>(pickle.get()), size})) {
    if (at::Tensor tensor = read_tensor(archive, stored, fs::file_size(file)); tensor.defined()) {
      model.tensors[c10::str(part, ".", name)] = std::move(tensor);
    }
  }
} catch (const c10::Error&) {
  throw Malformed("it is cut short or damaged, or was not written by torch.save");
}

}  // namespace

Model read_checkpoint(const fs::path& path) {
  const fs::path stem = (fs::is_directory(path) ? path : path.parent_path()) / chosen_prefix(path);
  Model model;
  model.metadata[architecture_key] = R"({"published": true})";
  model.file_of = [stem](const std::string& name) -> fs::path {
    return stem.string() + name.substr(0, name.find('.')) + ".pth";
  };
  for (const char* part : {"net_EN", "net_RefEN", "net_DE", "net_RGTSI"}) {
    blaming(model.file_of(part), [&] { read_part(model.file_of(part), part, model); });
  }
  return model;
}

}  // namespace refpaint
