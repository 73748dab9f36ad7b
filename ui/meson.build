ui_sources = files('dialog.cpp')
