part_plugins += {'art': files('art.c', 'backdrop.c', 'picture.c', 'sign.c')}
