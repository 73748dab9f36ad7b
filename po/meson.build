# GIMP looks for a plug-in's translations in its folder, and so does the command.
translations = import('i18n').gettext('refpaint', install_dir: package_dir / 'locale')[0]
