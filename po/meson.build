i18n.gettext('dejeweled', preset: 'glib')
