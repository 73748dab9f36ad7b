#pragma once

#include <gtk/gtk.h>

#include <functional>

namespace refpaint {

// Calls `handler` on each such signal, whatever its arguments. The signal must return nothing.
inline gulong on_signal(gpointer source, const char* signal, std::function<void()> handler) {
  using Handler = std::function<void()>;
  return g_signal_connect_data(
      source, signal, G_CALLBACK(+[](Handler* held) { (*held)(); }), new Handler(std::move(handler)),
      [](gpointer held, GClosure*) { delete static_cast<Handler*>(held); }, G_CONNECT_SWAPPED);
}

}  // namespace refpaint
