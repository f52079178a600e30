panels_sources = []
