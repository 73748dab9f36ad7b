# Debian's per-module OpenCV packages have no pkg-config file.
opencv_modules = []
foreach module : ['core', 'imgproc', 'features2d', 'calib3d', 'video']
  opencv_modules += cpp.find_library('opencv_' + module)
endforeach
opencv = declare_dependency(
  dependencies: opencv_modules,
  include_directories: include_directories(get_option('opencv_include'), is_system: true),
)
eigen = dependency('eigen3', include_type: 'system')
babl = dependency('babl-0.1', include_type: 'system')

core = declare_dependency(
  link_with: static_library(
    'core',
    'advice.cpp',
    'aligner.cpp',
    'confidence.cpp',
    'error.cpp',
    'estimate.cpp',
    'fill.cpp',
    'options.cpp',
    'patch.cpp',
    'process_setup.cpp',
    'report.cpp',
    'shadows.cpp',
    'shot.cpp',
    'size_limits.cpp',
    'compose/seams.cpp',
    'compose/strangers.cpp',
    'guide/correction.cpp',
    'guide/network_loader.cpp',
    'imaging/agreement.cpp',
    'imaging/blank.cpp',
    'imaging/graph_cut.cpp',
    'imaging/palette.cpp',
    'imaging/patch_match.cpp',
    'imaging/smooth_fill.cpp',
    'imaging/tiles.cpp',
    'imaging/view.cpp',
    'light/color_curves.cpp',
    'light/membrane.cpp',
    'light/sharpness.cpp',
    'plan/hole.cpp',
    'plan/islands.cpp',
    'plan/window.cpp',
    'prealign/features.cpp',
    'prealign/homography.cpp',
    'refine/cells.cpp',
    'refine/epipolar.cpp',
    'refine/flow.cpp',
    'refine/inversion.cpp',
    'refine/patch_search.cpp',
    'refine/surfaces.cpp',
    'refine/warp.cpp',
    'synthesis/lines.cpp',
    'synthesis/patch_synthesis.cpp',
    include_directories: top,
    dependencies: [opencv, eigen, dependency('openmp')],
    gnu_symbol_visibility: 'hidden',  # Or else no call between its functions is inlined.
  ),
  # Or else a program has its own copies of objects such as std::cerr, which the deep-bound network would miss.
  compile_args: '-fPIC',
  include_directories: top,
  dependencies: [opencv, dependency('threads')],
)
