/* A game of the pointer alone: three presses right of x = 0 win, and the other button loses. */
#include <dejeweled/plugin.h>
#include <string.h>

#define WANTED 3

static void build(DjActor self)
{
    dj_actor_reserve_state(self, sizeof(int));
}

static void input(DjActor self, const DjInput *event)
{
    int *presses = dj_actor_state(self);

    if (strcmp(event->action, DJ_INPUT_SECONDARY) == 0)
        dj_actor_decide(self, DJ_LOST);
    if (strcmp(event->action, DJ_INPUT_PRESS) == 0 && event->at.x > 0 && ++*presses == WANTED)
        dj_actor_decide(self, DJ_WON);
}

static DjProgress progress(DjActor self)
{
    return (DjProgress){"Presses", *(int *)dj_actor_state(self), WANTED};
}

static void solve(DjActor self, DjInputFunc add, void *data)
{
    for (int frame = 0; frame < WANTED; frame++)
        add(&(DjInput){frame, DJ_INPUT_PRESS, {1, 0}, 1}, data);
}

static const DjPartType pad = {
    .name = "test.pad",
    .label = "Pad",
    .flags = DJ_IS_GOAL | DJ_TAKES_POINTER,
    .build = build,
    .input = input,
    .progress = progress,
    .solve = solve,
};

static const DjPartType *const types[] = {&pad, NULL};

DJ_PLUGIN(.label = "Pad", .types = types);
