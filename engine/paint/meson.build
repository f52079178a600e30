paint_sources = files()
