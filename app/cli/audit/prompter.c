/* A part that stands for all the others that a plugin's part may meet in a level. */
#include "audit.h"

#define PROMPTER "dejeweled.prompter"

/* The frames at which it acts. */
enum { EMITS = 3, SIGNALS = 6, STARTS = 12, FALLS_SILENT = 25, RELEASES = 40, REMOVES = 55 };

static const DjProperty properties[] = {{"target-ref", DJ_REFS}};

static void build(DjActor self)
{
    DjActor target = dj_actor_nth_ref(self, "target-ref", 0);
    const DjPartType *type = dj_actor_type(target);

    for (int i = 0; i < type->n_properties; i++)
        if (type->properties[i].flags & DJ_DRIVABLE)
            dj_actor_connect(self, target, type->properties[i].name, 1);
}

static void step(DjActor self)
{
    DjActor target = dj_actor_nth_ref(self, "target-ref", 0);
    int frame = dj_actor_frame(self);

    dj_actor_set_output(self, frame >= SIGNALS && frame < FALLS_SILENT);
    if (frame == EMITS)
        dj_actor_emit(self, "prompt", "Prompt", DJ_AMBER, 1);
    if (!dj_actor_exists(target))
        return;
    if (frame == STARTS)
        dj_actor_start(target);
    else if (frame == RELEASES)
        dj_actor_release(target);
    else if (frame == REMOVES)
        dj_actor_remove(target);
}

static const DjPartType type = {PROMPTER, DJ_PROPERTIES(properties), .flags = DJ_HAS_OUTPUT,
                                .build = build, .step = step};
static const DjPartType *const types[] = {&type, NULL};

const DjPlugin dj_prompter_plugin = {DJ_ABI, sizeof(DjPlugin), .types = types};

DjLevel *dj_level_with_prompter(const DjLevel *level, int slot)
{
    DjLevel *copy = dj_level_copy(level);

    dj_level_add_part(copy, PROMPTER, NULL, "target-ref=%s", dj_part_id(dj_level_get(level, slot)));
    return copy;
}
