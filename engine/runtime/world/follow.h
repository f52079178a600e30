/* The point that the view follows. It is in the world's memory, so the live pane, the players and
 * the exports all show the same, and scrubbing does too. The hash leaves it out. */
#pragma once

#include "world/stage.h"

/* Once when the world is made, and then after each frame. */
void dj_world_follow(DjWorld *world, bool is_first);
/* False if the view follows nothing. */
bool dj_frame_find_followed(const DjFrame *frame, DjVec *at);
