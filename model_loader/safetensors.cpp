#include "model_loader/safetensors.h"

#include <ATen/ops/empty.h>

#include <bit>
#include <fstream>

#include "model_loader/model_error.h"
#include "model_loader/safetensors_header.h"

namespace refpaint {

static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

Model read_safetensors(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || !std::filesystem::is_regular_file(path)) throw Malformed("it is not a file that can be opened");
  const auto file_size = static_cast<std::int64_t>(std::filesystem::file_size(path));
  check_model_size(file_size);
  constexpr std::int64_t longest_header = 100'000'000;  // The format's own limit.
  std::int64_t header_size = 0;
  file.read(reinterpret_cast<char*>(&header_size), sizeof header_size);
  if (header_size <= 0 || header_size > longest_header) throw Malformed("it is not a safetensors file");
  const std::int64_t data_start = std::int64_t{sizeof header_size} + header_size;
  if (data_start > file_size) throw Malformed("it is cut short");
  std::string text(header_size, ' ');
  file.read(text.data(), header_size);

  const SafetensorsHeader header = SafetensorsHeader::parse(text, file_size - data_start);
  Model model;
  model.metadata = header.metadata;
  const std::map<std::string, at::ScalarType> types = {
      {"F32", at::kFloat}, {"F16", at::kHalf}, {"BF16", at::kBFloat16}};
  for (const auto& [name, entry] : header.entries) {
    const at::Tensor tensor = at::empty(entry.shape, types.at(entry.type));
    file.seekg(data_start + entry.begin).read(static_cast<char*>(tensor.data_ptr()), entry.end - entry.begin);
    model.tensors[name] = tensor.to(at::kFloat);
  }
  if (!file) throw Malformed("it cannot be read to its end");
  return model;
}

void write_safetensors(const Model& model, const std::filesystem::path& path) {
  SafetensorsHeader header{{}, model.metadata};
  std::int64_t end = 0;
  for (const auto& [name, tensor] : model.tensors) {
    const std::int64_t begin = std::exchange(end, end + (tensor.numel() * std::int64_t{sizeof(float)}));
    header.entries[name] = {"F32", tensor.sizes().vec(), begin, end};
  }
  const std::string text = header.text();
  const std::int64_t header_size = std::ssize(text);

  const std::filesystem::path partial = path.string() + ".partial";
  std::ofstream file(partial, std::ios::binary);
  file.write(reinterpret_cast<const char*>(&header_size), sizeof header_size) << text;
  for (const auto& [name, tensor] : model.tensors) {
    const at::Tensor plain = tensor.detach().to(at::kCPU, at::kFloat).contiguous();
    file.write(static_cast<const char*>(plain.data_ptr()), static_cast<std::streamsize>(plain.nbytes()));
  }
  file.close();
  std::error_code failure;
  if (file) std::filesystem::rename(partial, path, failure);
  if (!file || failure) {
    std::filesystem::remove(partial, failure);
    throw WriteError(path);
  }
}

}  // namespace refpaint
