canvas_sources = []
