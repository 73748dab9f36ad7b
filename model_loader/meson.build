parser_sources = files('pickle.cpp', 'safetensors_header.cpp', 'state_dict.cpp')
model_loader = declare_dependency(
  link_with: static_library(
    'model_loader',
    'checkpoint.cpp',
    'model.cpp',
    'safetensors.cpp',
    parser_sources,
    include_directories: top,
    dependencies: torch,
    gnu_symbol_visibility: 'hidden',
  ),
  include_directories: top,
  dependencies: torch,
)
