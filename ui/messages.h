// The small windows that the dialog opens.
#pragma once

#include <gtk/gtk.h>
#include <libgimp/gimp.h>

#include <string>

namespace refpaint {

// A URI, or empty on Cancel. It starts in the image's folder.
std::string ask_for_file(GtkWidget* parent, GimpImage* image);

// Warns that the reference does not match. True if the user wants a fill without it.
bool ask_to_invent(GtkWidget* parent, const std::string& reference_name);

void show_help(GtkWidget* parent);

}  // namespace refpaint
