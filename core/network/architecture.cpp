#include "core/network/architecture.h"

#include <nlohmann/json.hpp>

#include "model_loader/model_error.h"

namespace refpaint {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Architecture, published, widths, residual_blocks, features, offset_width,
                                   offset_features, fill_layers)

Architecture Architecture::from_json(const std::string& text) try {
  const auto json = nlohmann::json::parse(text);
  return json.at("published") ? of_the_authors() : json.get<Architecture>();
} catch (const nlohmann::json::exception&) {
  throw Malformed("its configuration cannot be read");
}

std::string Architecture::json() const { return nlohmann::json(*this).dump(); }

}  // namespace refpaint
