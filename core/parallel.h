#pragma once

#include <future>
#include <opencv2/core/utility.hpp>

namespace refpaint {

// Starts `work` on a thread of its own if OpenCV may use more than one, and otherwise leaves it until it is asked for.
auto meanwhile(auto work) {
  return std::async(cv::getNumThreads() > 1 ? std::launch::async : std::launch::deferred, std::move(work));
}

// Calls `visit(i)` for each, on all threads. A single call has the threads for its own work.
void for_each_index(int count, const auto& visit) {
  if (count == 1) return visit(0);
  cv::parallel_for_({0, count}, [&](const cv::Range& some) {
    for (int i = some.start; i < some.end; ++i) visit(i);
  });
}

// Calls `visit(y)` for each row, on all threads where the picture is large enough for that to pay.
void for_each_row(cv::Size size, const auto& visit) {
  cv::parallel_for_(
      {0, size.height},
      [&](const cv::Range& rows) {
        for (int y = rows.start; y < rows.end; ++y) visit(y);
      },
      1 + (size.area() / 200'000.0));
}

}  // namespace refpaint
