#include "model_loader/safetensors_header.h"

#include <nlohmann/json.hpp>

#include "model_loader/model_error.h"

namespace refpaint {
namespace {

constexpr const char* metadata_key = "__metadata__";

SafetensorsHeader::Entry parse_entry(const std::string& name, const nlohmann::json& json, std::int64_t data_size) {
  SafetensorsHeader::Entry entry{json.at("dtype"), json.at("shape"), json.at("data_offsets").at(0),
                                 json.at("data_offsets").at(1)};
  if (entry.type != "F32" && entry.type != "F16" && entry.type != "BF16") {
    throw Malformed("'" + name + "' is of type " + entry.type + ", not of a floating-point one");
  }
  if (entry.begin < 0 || entry.end < entry.begin || entry.end > data_size) throw Malformed("it is cut short");
  double bytes = entry.type == "F32" ? 4 : 2;  // A double cannot wrap around.
  for (const std::int64_t length : entry.shape) bytes *= length > 0 ? static_cast<double>(length) : NAN;
  if (bytes != static_cast<double>(entry.end - entry.begin)) {
    throw Malformed("the shape of '" + name + "' does not fit its data");
  }
  return entry;
}

}  // namespace

SafetensorsHeader SafetensorsHeader::parse(std::string_view text, std::int64_t data_size) try {
  SafetensorsHeader header;
  std::int64_t total = 0;
  const nlohmann::json document = nlohmann::json::parse(text);
  for (const auto& [name, json] : document.get_ref<const nlohmann::json::object_t&>()) {
    if (name == metadata_key) {
      header.metadata = json;
      continue;
    }
    if (json.at("dtype") == "I64" && json.at("shape").empty()) continue;  // A counter, and no weight.
    const Entry& entry = header.entries[name] = parse_entry(name, json, data_size);
    total += entry.end - entry.begin;
    // Entries that overlap would let a small file claim any amount of memory.
    if (total > data_size) throw Malformed("its tensors overlap");
  }
  return header;
} catch (const nlohmann::json::exception&) {
  throw Malformed("it is not a safetensors file");
}

std::string SafetensorsHeader::text() const {
  nlohmann::json json = {{metadata_key, metadata}};
  for (const auto& [name, entry] : entries) {
    json[name] = {{"dtype", entry.type}, {"shape", entry.shape}, {"data_offsets", {entry.begin, entry.end}}};
  }
  std::string text = json.dump();
  text.resize((text.size() + 7) / 8 * 8, ' ');  // Keeps the data aligned.
  return text;
}

}  // namespace refpaint
