#include "core/imaging/blank.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <memory>

namespace refpaint {

cv::Mat blank(cv::Size size, int type) {
  cv::Mat image(size, type);
  const auto page = static_cast<std::size_t>(getpagesize());
  void* pages = image.data;
  std::size_t bytes = image.total() * image.elemSize();
  if (std::align(page, page, pages, bytes) == nullptr) return image.setTo(0);
  // Linux gives zeros for a private page that has been handed back, when it is next used.
  auto* first = static_cast<uchar*>(pages);
  const std::size_t rest = bytes % page;
  CV_Assert(madvise(first, bytes - rest, MADV_DONTNEED) == 0);
  std::memset(image.data, 0, first - image.data);
  std::memset(first + bytes - rest, 0, rest);
  return image;
}

}  // namespace refpaint
