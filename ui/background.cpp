#include "ui/background.h"

#include <utility>

#include "plugin/main_thread.h"

namespace refpaint {

// It holds the main loop throughout, so that no job calls GIMP between two turns of it.
Background::Background() { g_main_context_acquire(nullptr); }

Background::~Background() {
  drop();
  g_main_context_release(nullptr);
}

void Background::start(Job job) {
  waiting_ = std::move(job);
  thread_.request_stop();
  start_waiting();
}

void Background::drop() {
  start({});
  while (thread_.joinable()) g_main_context_iteration(nullptr, TRUE);
}

void Background::start_waiting() {
  if (thread_.joinable() || !waiting_) return;
  thread_ = std::jthread([this, job = std::exchange(waiting_, {})](const std::stop_token& stop) {
    when_idle([this, stop, deliver = job(stop)] {
      thread_.join();
      if (!stop.stop_requested()) deliver();
      start_waiting();
    });
  });
}

}  // namespace refpaint
