/* The level that the tests of playing share. */
#pragma once

#include "steps.h"

/* A ramp from the player sends the falling ball into the goal. */
#define RAMP_LEVEL \
    "<level version='1' title='Ramp &lt;b&gt;'><view from='-3 -2' to='3 4'/>" \
    "<rules budget='40' time-limit='3' hint='Draw a ramp. It has to begin under the ball, " \
    "slope down towards the goal, and be short enough for the budget to pay for it.'>" \
    "<allow name='wall' cost='10'/><allow name='spring'/>" \
    "<range name='wall.friction' min='0' max='0.8'/></rules>" \
    "<particle id='ball' at='-1 3' radius='0.15'/>" \
    "<goal id='goal' from='0.5 -1.5' to='3 1' parts-ref='ball'/>" \
    "<solution><particle id='a' at='-2 2.5' fixed='true'/>" \
    "<particle id='b' at='0.5 1' fixed='true'/><wall id='w' on='a b'/></solution></level>"

/* It is 2.92 m long, and so costs 30. */
static inline void build_ramp(void)
{
    gui_click(".tools > #wall");
    drag_in_scene(-2, 2.5, 0.5, 1);
}
