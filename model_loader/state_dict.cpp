#include "model_loader/state_dict.h"

#include <algorithm>

#include "model_loader/model_error.h"
#include "model_loader/pickle.h"

namespace refpaint {
namespace {

using Kind = PickledValue::Kind;

constexpr const char* no_state_dict = "it holds something other than a state dict of tensors";

const PickledValue& part(const PickledValue& whole, std::size_t index, Kind kind) {
  constexpr std::size_t longest_name = 1000;
  if (index >= whole.parts.size() || whole.parts[index]->kind != kind ||
      whole.parts[index]->text.size() > longest_name) {
    throw Malformed(no_state_dict);
  }
  return *whole.parts[index];
}

std::vector<std::int64_t> integers(const PickledValue& tuple) {
  constexpr std::size_t most_dimensions = 8;
  if (tuple.parts.size() > most_dimensions) throw Malformed(no_state_dict);
  std::vector<std::int64_t> values(tuple.parts.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = part(tuple, i, Kind::integer).integer;
  return values;
}

// _rebuild_tensor_v2(("storage", type, key, device, size), offset, shape, strides, ...)
StoredTensor stored_tensor(const PickledValue& call) {
  if (part(call, 0, Kind::global).text != "_rebuild_tensor_v2") throw Malformed(no_state_dict);
  const PickledValue& arguments = part(call, 1, Kind::sequence);
  const PickledValue& storage = part(part(arguments, 0, Kind::persistent), 0, Kind::sequence);
  return {std::string(part(storage, 1, Kind::global).text), std::string(part(storage, 2, Kind::text).text),
          part(arguments, 1, Kind::integer).integer, integers(part(arguments, 2, Kind::sequence)),
          integers(part(arguments, 3, Kind::sequence))};
}

}  // namespace

std::map<std::string, StoredTensor> parse_state_dict(std::string_view pickle) {
  const Pickle parsed(pickle);
  const auto& outer = parsed.root().entries;
  const auto wrapped = std::ranges::find(outer, "net", [](const auto& entry) { return entry.first->text; });
  std::map<std::string, StoredTensor> tensors;
  for (const auto& [key, value] : wrapped != outer.end() ? wrapped->second->entries : outer) {
    constexpr std::string_view wrapper = "module.";  // From DataParallel.
    tensors[std::string(key->text.substr(key->text.starts_with(wrapper) ? wrapper.size() : 0))] = stored_tensor(*value);
  }
  if (tensors.empty()) throw Malformed(no_state_dict);
  return tensors;
}

}  // namespace refpaint
