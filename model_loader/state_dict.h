#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace refpaint {

// Where a tensor lies in a PyTorch archive. Numbers count elements.
struct StoredTensor {
  std::string storage_type;  // Such as FloatStorage.
  std::string storage_key;
  std::int64_t offset = 0;
  std::vector<std::int64_t> shape;
  std::vector<std::int64_t> strides;
};

// The tensors of the state dict that an archive's pickle holds, bare or under the key "net". Throws `Malformed`.
std::map<std::string, StoredTensor> parse_state_dict(std::string_view pickle);

}  // namespace refpaint
