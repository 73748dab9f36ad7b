project(
  'refpaint',
  'cpp',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>=1.4',
  default_options: ['cpp_std=c++20', 'optimization=3', 'debug=false', 'warning_level=3', 'b_ndebug=true'],
)

cpp = meson.get_compiler('cpp')
top = include_directories('.')
foreach header : ['nlohmann/json.hpp', 'CLI/CLI.hpp', 'stb/stb_image.h']
  cpp.has_header(header, required: true)
endforeach

# LibTorch's CMake files lose torch_cpu on the way to Meson.
torch_prefix = get_option('torch_prefix')
torch_include = include_directories(
  torch_prefix == '/usr' ? [] : torch_prefix / 'include',  # Naming the compiler's own folder breaks its headers.
  torch_prefix / 'include/torch/csrc/api/include',
  is_system: true,
)
torch_parts = []
foreach library : ['torch_cpu', 'c10']
  torch_parts += cpp.find_library(library, dirs: torch_prefix / 'lib')
endforeach

nvcc_found = add_languages('cuda', required: get_option('cuda').enabled(), native: false)
torch_cuda = cpp.find_library('torch_cuda', dirs: torch_prefix / 'lib', required: get_option('cuda'))
with_cuda = nvcc_found and torch_cuda.found()
if with_cuda
  torch_parts += [
    cpp.find_library('c10_cuda', dirs: torch_prefix / 'lib'),
    dependency('cuda', include_type: 'system'),
    # Nothing calls torch_cuda by name: it registers its operators as it loads.
    declare_dependency(
      compile_args: '-DREFPAINT_CUDA',
      link_args: ['-Wl,--push-state,--no-as-needed,-L@0@/lib,-ltorch_cuda,--pop-state'.format(torch_prefix)],
    ),
  ]
endif
torch = declare_dependency(dependencies: torch_parts, include_directories: torch_include)

package_dir = get_option('plugin_dir') != '' ? get_option('plugin_dir') : get_option('libdir') / 'gimp/3.0/plug-ins/refpaint'

subdir('model_loader')
subdir('core/network')
if not get_option('network_only')
  subdir('core')
  subdir('tools')
  subdir('ui')
  subdir('plugin')
  subdir('po')
  subdir('data')
endif
subdir('package')
alias_target('programs', package)
if get_option('tests')
  subdir('tests')
endif
