#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "core/network/network.h"
#include "core/text.h"

namespace refpaint {

enum class Align : std::uint8_t { automatic, none };
enum class Method : std::uint8_t { full, align_only, network_only };
enum class Unmatched : std::uint8_t { fail, invent };

struct Options {
  static constexpr int automatic_grow = -1;
  static constexpr int most_grow = 1000;

  Align align = Align::automatic;
  Method method = Method::full;
  int grow = automatic_grow;  // In pixels.
  bool shadows = false;
  Unmatched unmatched = Unmatched::fail;
  bool match_colors = true;
  bool sample_merged = false;
  std::string model;  // Empty for the shipped one.
  Device device = Device::automatic;

  bool operator==(const Options&) const = default;
  [[nodiscard]] int grow_pixels(int longer_side) const;
};

struct Choice {
  const char* name;
  const char* label;
};

// Each enumeration's values, in their order.
constexpr auto choices(Align /*unused*/) {
  return std::to_array<Choice>({{"auto", translatable("Automatic")}, {"none", translatable("As placed by hand")}});
}
constexpr auto choices(Method /*unused*/) {
  return std::to_array<Choice>({{"full", translatable("Full")},
                                {"align-only", translatable("Alignment only")},
                                {"network-only", translatable("Network only")}});
}
constexpr auto choices(Unmatched /*unused*/) {
  return std::to_array<Choice>({{"fail", translatable("Stop")}, {"invent", translatable("Fill without it")}});
}
constexpr auto choices(Device /*unused*/) {
  return std::to_array<Choice>(
      {{"auto", translatable("Automatic")}, {"cpu", translatable("CPU")}, {"cuda", translatable("CUDA")}});
}

template <typename Enum>
const char* name_of(Enum value) {
  return choices(value).at(static_cast<std::size_t>(value)).name;
}

struct Option {
  const char* name;
  const char* label;
  const char* help;
  bool advanced = false;
};

// Calls `visit(option, value)` for each option, in the order of the GIMP procedure's arguments.
// The procedure, its dialog and the command are all made from this list.
void for_each_option(Options& options, auto&& visit) {
  visit(Option{"align", translatable("_Align"),
               translatable("Find the reference's place, or refine the place that you gave it")},
        options.align);
  visit(Option{"method", translatable("_Method"),
               translatable("Use alignment and the network together, or only one of them"), true},
        options.method);
  visit(Option{"grow", translatable("_Grow (-1: automatic)"),
               translatable("Pixels added to the selection; -1 is automatic, a 250th of the longer side")},
        options.grow);
  visit(Option{"shadows", translatable("_Include shadows and reflections"),
               translatable("Also fill what touches the selection and differs from the reference")},
        options.shadows);
  visit(Option{"unmatched", translatable("If _nothing matches"),
               translatable("What to do when references are given and none matches"), true},
        options.unmatched);
  visit(Option{"match-colors", translatable("Ma_tch colors"),
               translatable("Give the reference the photo's light and colors")},
        options.match_colors);
  visit(Option{"sample-merged", translatable("Sam_ple merged"),
               translatable("Read the photo from all visible layers except the reference; a file is merged already")},
        options.sample_merged);
  visit(Option{"model", translatable("Mod_el"), translatable("The network's weights, if not the shipped ones"), true},
        options.model);
  visit(Option{"device", translatable("De_vice"), translatable("Where the network runs"), true}, options.device);
}

}  // namespace refpaint
