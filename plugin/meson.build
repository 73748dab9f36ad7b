gimp = dependency('gimpui-3.0', include_type: 'system')
plugin_sources = files('arguments.cpp', 'drawables.cpp', 'layer_stack.cpp', 'main.cpp', 'main_thread.cpp', 'result_layer.cpp', 'workbench.cpp')
