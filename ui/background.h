#pragma once

#include <functional>
#include <thread>

namespace refpaint {

// Runs one job at a time off the main thread. Only the latest counts: an earlier one is told to stop, and
// what it has made is dropped.
class Background {
 public:
  // Returns what to do with its result, on the main thread. It does not throw.
  using Job = std::function<std::function<void()>(const std::stop_token&)>;

  Background();
  ~Background();

  // An empty job only drops the one before.
  void start(Job job);
  // Drops the job, and runs the main loop until it has ended.
  void drop();

 private:
  void start_waiting();

  std::jthread thread_;
  Job waiting_;
};

}  // namespace refpaint
