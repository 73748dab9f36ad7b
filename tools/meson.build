# Without the macro, libvips defines old names such as Rect.
vips = declare_dependency(
  dependencies: dependency('vips-cpp', include_type: 'system'),
  compile_args: '-DVIPS_DISABLE_COMPAT',
)

image_files = declare_dependency(
  link_with: static_library('image_files', 'image_file.cpp', 'thumbnails.cpp', dependencies: [core, vips, babl]),
  dependencies: [core, vips, babl],
)
command_sources = files('fill_command.cpp', 'main.cpp', 'pairs_command.cpp', 'random_holes.cpp')
