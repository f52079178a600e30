part_plugins += {'sound': files('music.c', 'sound.c')}
