# A folder of its own, since every module in it is loaded.
pad = shared_module('pad', 'pad.c', name_prefix: '', dependencies: dejeweled)
