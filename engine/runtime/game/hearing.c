#include "game/hearing.h"

#include "parts/patterns.h"

static DjMusic music_of(const DjPart *part)
{
    DjMusic music = {0};
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);

    for (const DjProperty *each = properties; each < properties + count; each++) {
        if ((each->flags & DJ_SOUNDTRACK) && dj_part_is_set(part, each->name))
            music.asset = dj_part_text(part, each->name);
        if (each->flags & DJ_LOOPS_SOUNDTRACK)
            music.loops = dj_part_flag(part, each->name);
        if (each->flags & DJ_FREES_SOUNDTRACK)
            music.is_free = dj_part_flag(part, each->name);
    }
    return music;
}

DjMusic dj_level_music(const DjLevel *level)
{
    dj_level_foreach(level, slot) {
        DjMusic music = music_of(dj_level_get(level, slot));
        if (music.asset && !dj_level_is_pattern(level, slot))
            return music;
    }
    return (DjMusic){0};
}

const char *dj_actor_sound(DjActor part)
{
    const DjPartType *type = dj_actor_type(part);

    for (int i = 0; type && i < type->n_properties; i++)
        if (type->properties[i].kind == DJ_ASSET) {
            const char *asset = dj_actor_text(part, type->properties[i].name);
            return *asset ? asset : NULL;
        }
    return NULL;
}
