# Everything that is installed is built into this one folder, as it will lie there: the programs find
# the network's module and the model beside themselves, and GIMP accepts the folder as the plug-in's own.
installed = {'install': true, 'install_dir': package_dir, 'install_rpath': torch_prefix / 'lib'}
suffix = with_cuda ? '-cuda' : ''

network_module = shared_module(
  'refpaint-network' + suffix,
  network_module_sources,
  dependencies: network,
  gnu_symbol_visibility: 'hidden',
  kwargs: installed,
)
shipped_model = import('fs').copyfile('../data/compact.safetensors', install: true, install_dir: package_dir)
package = [
  network_module,
  shipped_model,
  executable('refpaint-torch' + suffix, trainer_sources, dependencies: training, kwargs: installed),
]
if get_option('network_only')
  subdir_done()
endif

package += [
  custom_target(output: 'locale', command: ['ln', '-sfn', '../po', '@OUTPUT@'], depends: translations, build_by_default: true),
  executable('refpaint', plugin_sources, ui_sources, dependencies: [core, babl, gimp], kwargs: installed),
  executable('refpaint-command', command_sources, cpp_args: '-DREFPAINT_VERSION="@0@"'.format(meson.project_version()), dependencies: image_files, kwargs: installed),
]
install_symlink(
  'refpaint',
  pointing_to: get_option('prefix') / package_dir / 'refpaint-command',
  install_dir: get_option('bindir'),
)
