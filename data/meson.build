install_man('refpaint.1')
install_data('org.gimp.GIMP.Plugin.Refpaint.metainfo.xml', install_dir: get_option('datadir') / 'metainfo')

manual = get_option('datadir') / 'doc/refpaint'
install_data('../README.md', '../COPYING', install_dir: manual)
install_data('README.md', 'training-credits.tsv', install_dir: manual / 'data')
install_subdir('../docs', install_dir: manual)
