/* A stick figure, about its hips. Each joint but the first has a limb to an earlier one. */
#pragma once

#include <dejeweled/base.h>

enum { DOLL_JOINTS = 11 };

static const struct {
    DjVec at;
    int parent;
} doll_joints[DOLL_JOINTS] = {
    {{0, 0}, -1},       {{0, 0.55}, 0},    {{0, 0.8}, 1},     {{-0.28, 0.45}, 1},
    {{-0.55, 0.35}, 3}, {{0.28, 0.45}, 1}, {{0.55, 0.35}, 5}, {{-0.15, -0.4}, 0},
    {{-0.2, -0.8}, 7},  {{0.15, -0.4}, 0}, {{0.2, -0.8}, 9},
};
