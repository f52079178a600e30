# Without line numbers, a catalogue changes only when its text does.
catalogues = i18n.gettext(
  'dejeweled',
  preset: 'glib',
  args: ['--no-location', '--keyword=DJ_HELP'],
)[0]
