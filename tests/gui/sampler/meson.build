# The inspector's tests load this folder, so it holds no other module.
sampler = shared_module('sampler', 'sampler.c', name_prefix: '', dependencies: dejeweled)
