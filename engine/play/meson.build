play_sources = files()
