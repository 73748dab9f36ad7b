#include "plugin/main_thread.h"

#include <future>
#include <memory>
#include <mutex>

namespace refpaint {

void with_gimp(const std::function<void()>& work) {
  if (g_main_context_is_owner(nullptr)) return work();
  static std::mutex one_at_a_time;
  const auto task = std::make_shared<std::packaged_task<void()>>(work);
  std::future<void> done = task->get_future();
  const std::scoped_lock lock(one_at_a_time);
  if (g_main_context_acquire(nullptr)) {
    (*task)();
    g_main_context_release(nullptr);
  } else {
    when_idle([task] { (*task)(); });
  }
  done.get();
}

void when_idle(std::function<void()> work) {
  using Work = std::function<void()>;
  g_idle_add_once([](gpointer data) { (*std::unique_ptr<Work>(static_cast<Work*>(data)))(); },
                  new Work(std::move(work)));
}

}  // namespace refpaint
