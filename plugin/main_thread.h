#pragma once

#include <glib.h>

#include <functional>

namespace refpaint {

// libgimp may be called by one thread at a time. While a window is open, that is the thread that holds the main
// loop, so this runs `work` there and waits for it.
void with_gimp(const std::function<void()>& work);

// Runs `work` when the main loop is next idle.
void when_idle(std::function<void()> work);

}  // namespace refpaint
