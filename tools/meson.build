# Without the macro, libvips defines old names such as Rect.
vips = declare_dependency(
  dependencies: dependency('vips-cpp', include_type: 'system'),
  compile_args: '-DVIPS_DISABLE_COMPAT',
)

image_files = declare_dependency(
  link_with: static_library(
    'image_files',
    'folders.cpp',
    'image_file.cpp',
    'thumbnails.cpp',
    'pairs/random_holes.cpp',
    'pairs/samples.cpp',
    'pairs/second_view.cpp',
    'pairs/structure.cpp',
    dependencies: [core, vips, babl, eigen],
  ),
  dependencies: [core, vips, babl],
)
command_sources = files('eval_command.cpp', 'fill_command.cpp', 'main.cpp', 'pairs/command.cpp')
