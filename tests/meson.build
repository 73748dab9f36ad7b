locations = declare_dependency(
  include_directories: top,
  compile_args: [
    '-DREFPAINT_SOURCE="@0@"'.format(meson.project_source_root()),
    '-DREFPAINT_PACKAGE="@0@"'.format(meson.project_build_root() / 'package'),
    '-DREFPAINT_PROFILE="@0@"'.format(meson.current_build_dir() / 'profile'),
  ],
)
parity = static_library('parity', 'network/parity.cpp', dependencies: [network, locations])
# Tests take longer to compile than to run.
unoptimized = {'override_options': ['optimization=0']}
benchmark(
  'network',
  executable('network-benchmark', 'network/benchmark.cpp', link_with: parity, dependencies: [network, locations], kwargs: unoptimized),
  timeout: 600,
)

googletest = []
foreach part : ['gmock', 'gtest', 'gtest_main']
  googletest += dependency(part, include_type: 'system', required: not get_option('network_only'))
endforeach
if not googletest[0].found()
  subdir_done()
endif
process = static_library('process', 'support/process.cpp', dependencies: [googletest, locations], pic: true, kwargs: unoptimized)

test(
  'network',
  executable(
    'network-tests',
    'network/model_loader_test.cpp',
    'network/network_test.cpp',
    'network/training_test.cpp',
    link_with: [parity, process],
    dependencies: [googletest, locations, training],
    kwargs: unoptimized,
  ),
  timeout: 900,
)
if get_option('network_only')
  subdir_done()
endif

clang = find_program('clang++-19', 'clang++', required: false)
if clang.found()
  fuzzer = custom_target(
    input: ['fuzz/parsers.cpp', parser_sources],
    output: 'fuzz-parsers',
    command: [clang, '-std=c++20', '-O1', '-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all', '-I@SOURCE_ROOT@', '@INPUT@', '-o', '@OUTPUT@'],
    build_by_default: true,
  )
  seeds = []
  foreach seed : ['header.json', 'protocol-2.pkl', 'protocol-4.pkl']
    seeds += meson.current_source_dir() / 'fuzz/seeds' / seed
  endforeach
  test('fuzz', fuzzer, args: ['-seed=1', '-runs=100000', '-verbosity=0', '-seed_inputs=' + ','.join(seeds)], timeout: 900)
endif

# The core finds the network beside the running program.
foreach file : [network_module, shipped_model]
  package += custom_target(
    input: file,
    output: '@PLAINNAME@',
    command: ['ln', '-sf', file.full_path(), '@OUTPUT@'],
    build_by_default: true,
  )
endforeach

pictures = static_library('pictures', 'support/pictures.cpp', dependencies: [googletest, locations, image_files], kwargs: unoptimized)
executable(
  'speed-benchmark',
  'benchmark/measure.cpp',
  'benchmark/speed.cpp',
  link_with: [pictures, process],
  dependencies: [googletest, locations, image_files],
  kwargs: unoptimized,
)

tests = executable(
  'tests',
  'command/command_test.cpp',
  'command/training_test.cpp',
  'core/fill_test.cpp',
  'core/quality_test.cpp',
  'core/removal_test.cpp',
  'core/strain_test.cpp',
  'gimp/batch_test.cpp',
  'gimp/dialog_test.cpp',
  'gimp/images_test.cpp',
  'support/main.cpp',
  link_with: [pictures, process],
  dependencies: [googletest, locations, image_files],
  kwargs: unoptimized,
)
of_command = 'Command.*:Packs.*'
of_gimp = 'Batch.*:Images.*:Dialog.*'
foreach name, filter : {'core': '-' + of_command + ':' + of_gimp, 'command': of_command, 'gimp': of_gimp}
  test(name, tests, args: '--gtest_filter=' + filter, depends: package, timeout: 900, is_parallel: name != 'gimp')
endforeach
