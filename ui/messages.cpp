#include "ui/messages.h"

#include "core/text.h"

namespace refpaint {
namespace {

GtkWindow* window_of(GtkWidget* widget) { return GTK_WINDOW(gtk_widget_get_toplevel(widget)); }

GtkWidget* new_message(GtkWidget* parent, GtkMessageType type, GtkButtonsType buttons, const char* title,
                       const std::string& headline, const char* text) {
  GtkWidget* message =
      gtk_message_dialog_new(window_of(parent), GTK_DIALOG_MODAL, type, buttons, "%s", headline.c_str());
  gtk_window_set_title(GTK_WINDOW(message), title);
  gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(message), "%s", text);
  return message;
}

bool run_once(GtkWidget* dialog) {
  const bool accepted = gtk_dialog_run(GTK_DIALOG(dialog)) == GTK_RESPONSE_OK;
  gtk_widget_destroy(dialog);
  return accepted;
}

}  // namespace

std::string ask_for_file(GtkWidget* parent, GimpImage* image) {
  g_autoptr(GtkFileChooserNative) dialog = gtk_file_chooser_native_new(
      translated("Open a Reference"), window_of(parent), GTK_FILE_CHOOSER_ACTION_OPEN, nullptr, nullptr);
  if (g_autoptr(GFile) file = gimp_image_get_file(image); file != nullptr) {
    g_autoptr(GFile) folder = g_file_get_parent(file);
    gtk_file_chooser_set_current_folder_file(GTK_FILE_CHOOSER(dialog), folder, nullptr);
  }
  if (gtk_native_dialog_run(GTK_NATIVE_DIALOG(dialog)) != GTK_RESPONSE_ACCEPT) return "";
  g_autofree char* uri = gtk_file_chooser_get_uri(GTK_FILE_CHOOSER(dialog));
  return uri != nullptr ? uri : "";
}

bool ask_to_invent(GtkWidget* parent, const std::string& reference_name) {
  GtkWidget* warning =
      new_message(parent, GTK_MESSAGE_WARNING, GTK_BUTTONS_CANCEL, translated("No Match"),
                  phrase("The reference '{0}' does not match the photo around the selection", reference_name),
                  translated("A fill without it is invented, and will not show what was really there."));
  gtk_dialog_add_button(GTK_DIALOG(warning), translated("_Fill Without It"), GTK_RESPONSE_OK);
  return run_once(warning);
}

void show_help(GtkWidget* parent) {
  run_once(new_message(
      parent, GTK_MESSAGE_INFO, GTK_BUTTONS_CLOSE, translated("Refpaint Help"),
      translated("Fill the selection with what another shot of the same scene shows there"),
      translated(
          "Choose another shot of the place as the reference. It need not be aligned or equally exposed. "
          "For several shots, put them in a layer group and choose the group.\n\n"
          "If someone from the reference appears in the fill, erase them from the reference or mask them out.\n\n"
          "The result is a new layer. Paint white on its mask to remove a shadow that the selection "
          "missed, or black to get the photo back.")));
}

}  // namespace refpaint
