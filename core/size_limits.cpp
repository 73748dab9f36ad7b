#include "core/size_limits.h"

#include "core/error.h"

namespace refpaint {
namespace {

double megapixels(cv::Size size) { return static_cast<double>(size.width) * size.height / 1e6; }

}  // namespace

void check_picture_size(cv::Size size, const std::string& name) {
  constexpr int most = 1000;
  if (megapixels(size) <= most) return;
  throw Error("'{0}' is {1}x{2}, which is over {3} megapixels: crop it first.", name, size.width, size.height, most);
}

void check_selection_size(cv::Size size) {
  constexpr int most = 160;
  constexpr int longest = 20'000;  // With its surroundings, this stays within the 32,767 that cv::remap takes.
  if (megapixels(size) <= most && std::max(size.width, size.height) <= longest) return;
  throw Error("The selection spans {0}x{1}, which is over {2} megapixels or {3} pixels a side: fill it in parts.",
              size.width, size.height, most, longest);
}

void check_reference_count(std::size_t count) {
  constexpr std::size_t most = 32;
  if (count > most) throw Error("There are {0} references: keep the best {1} or fewer.", count, most);
}

}  // namespace refpaint
