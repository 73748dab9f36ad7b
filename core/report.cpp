#include "core/report.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace refpaint {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value) { return std::round(value * 1000) / 1000; }

Json to_json(const IslandReport& island) {
  const cv::Rect& box = island.bounds;
  Json shares = Json::array();
  for (const auto& [name, share] : island.shares) shares.push_back({{"name", name}, {"share", rounded(share)}});
  return {{"bounds", {{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}}},
          {"pixels", island.pixels},
          {"reference", shares.empty() ? Json() : shares[0]["name"]},
          {"references", shares},
          {"matches", island.matches},
          {"agreement", rounded(island.agreement)},
          {"real", rounded(island.real)},
          {"synthesized", rounded(1 - rounded(island.real))},
          {"confidence", rounded(island.confidence)}};
}

}  // namespace

bool Report::is_matched() const {
  return std::ranges::any_of(islands, [](const IslandReport& island) { return !island.shares.empty(); });
}

std::string Report::json() const {
  Json document = {{"method", name_of(method)},
                   {"device", device ? Json(name_of(*device)) : Json()},
                   {"grow", grow},
                   {"islands", Json::array()},
                   {"notes", notes}};
  for (const IslandReport& island : islands) document["islands"].push_back(to_json(island));
  // A file's name need not be UTF-8.
  return document.dump(2, ' ', false, Json::error_handler_t::replace);
}

}  // namespace refpaint
