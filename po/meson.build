i18n.gettext('dejeweled', preset: 'glib', args: '--keyword=dj_translate')
