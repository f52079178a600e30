edit_sources = files()
