#include "trials.h"

static Scene *make_net(void)
{
    return scene_net(100, 100);
}

static Scene *make_chain(void)
{
    return scene_chain(100, 100);
}

static Scene *make_pile(void)
{
    return scene_pile(100, 100);
}

static Scene *make_ragdolls(void)
{
    return scene_ragdolls(20, 10, 1);
}

static BodyScene *make_pyramid(void)
{
    return body_scene_pyramid(100);
}

static BodyScene *make_tumbler(void)
{
    return body_scene_tumbler(45);
}

static BodyScene *make_joint_grid(void)
{
    return body_scene_joint_grid(100);
}

static BodyScene *make_spinner(void)
{
    return body_scene_spinner(6000);
}

const Trial trials[] = {
    /* Correcting positions hard sets the net shaking. */
    {"net",
     make_net,
     NULL,
     180,
     {{1, 16}, {4, 8, .position_iterations = 1}, {8, 8, .joint_correction = 0.1}}},
    {"chain", make_chain, NULL, 600, {{1, 128}, {64, 4}, {64, 4}}},
    {"pile", make_pile, NULL, 360, {{1, 32}, {3, 8}, {4, 8}}},
    {"ragdolls", make_ragdolls, NULL, 360, {{4, 4}, {2, 8}, {6, 8}}},
    {"pyramid", NULL, make_pyramid, 500, {{1, 21}}},
    {"tumbler", NULL, make_tumbler, 750, {{4, 6}}},
    {"joint-grid", NULL, make_joint_grid, 500, {{1, 22}}},
    {"spinner", NULL, make_spinner, 500, {{4, 8}}},
    {NULL},
};
