# In a folder of its own, so that only the test that asks for it loads it.
poster = shared_module('poster', 'poster.c', name_prefix: '', dependencies: dejeweled)
