#include "ui/preview.h"

#include "ui/signals.h"

namespace refpaint {
namespace {

const cv::Size preview_size(520, 360);

}  // namespace

Preview::Preview()
    : box_(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6)),
      picture_(gtk_image_new()),
      spinner_(gtk_spinner_new()),
      line_(gtk_label_new(nullptr)) {
  gtk_widget_set_size_request(picture_, preview_size.width, preview_size.height);
  GtkWidget* buttons = gtk_button_box_new(GTK_ORIENTATION_HORIZONTAL);
  gtk_button_box_set_layout(GTK_BUTTON_BOX(buttons), GTK_BUTTONBOX_EXPAND);
  GtkWidget* button = nullptr;
  for (std::size_t index = 0; const char* name : {translated("Result"), translated("Original"), translated("Reference"),
                                                  translated("Sources")}) {
    // Numbers are keys that no translation takes.
    button = gtk_radio_button_new_with_mnemonic_from_widget(GTK_RADIO_BUTTON(button),
                                                            std::format("_{} {}", index + 1, name).c_str());
    gtk_toggle_button_set_mode(GTK_TOGGLE_BUTTON(button), FALSE);
    gtk_container_add(GTK_CONTAINER(buttons), button);
    on_signal(button, "toggled", [this, button, index] {
      if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button))) chosen_ = index;
      draw();
    });
    ++index;
  }
  gtk_widget_set_tooltip_text(button, translated("Blue is real, and orange is made up"));

  GtkLabel* line = GTK_LABEL(line_);
  gtk_label_set_xalign(line, 0);
  gtk_label_set_line_wrap(line, TRUE);
  gtk_label_set_line_wrap_mode(line, PANGO_WRAP_WORD_CHAR);
  gtk_label_set_max_width_chars(line, 1);  // It takes the picture's width, and does not add to it.
  GtkWidget* status = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_widget_set_size_request(status, -1, 40);
  gtk_box_pack_start(GTK_BOX(status), line_, TRUE, TRUE, 0);
  gtk_container_add(GTK_CONTAINER(status), spinner_);
  for (GtkWidget* part : {picture_, buttons, status}) gtk_container_add(GTK_CONTAINER(box_), part);
}

cv::Size Preview::size() const { return preview_size * gtk_widget_get_scale_factor(picture_); }

void Preview::show(Views views) {
  views_ = std::move(views);
  draw();
}

void Preview::say(const std::string& text, bool is_working) {
  gtk_label_set_text(GTK_LABEL(line_), text.c_str());
  g_object_set(spinner_, "active", static_cast<gboolean>(is_working), nullptr);
}

void Preview::draw() {
  const cv::Mat3b& view = views_.at(chosen_);
  if (view.empty()) return gtk_image_clear(GTK_IMAGE(picture_));
  g_autoptr(GdkPixbuf) pixels = gdk_pixbuf_new_from_data(view.data, GDK_COLORSPACE_RGB, FALSE, 8, view.cols, view.rows,
                                                         static_cast<int>(view.step), nullptr, nullptr);
  cairo_surface_t* surface =
      gdk_cairo_surface_create_from_pixbuf(pixels, gtk_widget_get_scale_factor(picture_), nullptr);
  gtk_image_set_from_surface(GTK_IMAGE(picture_), surface);
  cairo_surface_destroy(surface);
}

}  // namespace refpaint
