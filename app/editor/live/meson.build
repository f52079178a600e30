live_sources = []
