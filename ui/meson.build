ui_sources = files('background.cpp', 'chooser.cpp', 'dialog.cpp', 'messages.cpp', 'preview.cpp', 'views.cpp')
