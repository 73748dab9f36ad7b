#pragma once

#include <gtk/gtk.h>

#include "ui/views.h"

namespace refpaint {

// A picture with buttons for its four views, and a line of text below.
class Preview {
 public:
  Preview();

  [[nodiscard]] GtkWidget* widget() const { return box_; }
  // In the screen's own pixels.
  [[nodiscard]] cv::Size size() const;

  void show(Views views);
  void say(const std::string& text, bool is_working = false);

 private:
  void draw();

  GtkWidget* box_;
  GtkWidget* picture_;
  GtkWidget* spinner_;
  GtkWidget* line_;
  Views views_;
  std::size_t chosen_ = 0;
};

}  // namespace refpaint
