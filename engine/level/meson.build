level_sources = files()
