editor_sources += files('loader.c', 'module-watch.c', 'quarantine.c')
