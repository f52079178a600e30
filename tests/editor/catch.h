/* A level with a goal, for the tests of the checks list and the Pack panel. */
#pragma once

/* The ball must stay in the goal for 1.05 s. It gets there after falling 0.6 m, which takes
 * 0.35 s, and falls straight through unless something catches it. */
#define CATCH_THE_BALL \
    "<rules time-limit='2'><allow name='wall'/></rules>" \
    "<particle id='ball' at='0 2' radius='0.1'/>" \
    "<goal id='goal' from='-0.5 0.9' to='0.5 1.4' parts-ref='ball' stay='1.05'/>"

#define SHELF(id, y) \
    "<particle id='" id "-a' at='-1 " y "' fixed='true'/>" \
    "<particle id='" id "-b' at='1 " y "' fixed='true'/>" \
    "<wall id='" id "' on='" id "-a " id "-b'/>"

#define CAUGHT CATCH_THE_BALL "<solution>" SHELF("shelf", "1") "</solution>"
#define CAUGHT_WITH_SPARE \
    CATCH_THE_BALL "<solution>" SHELF("shelf", "1") SHELF("spare", "3") "</solution>"
#define DROPPED CATCH_THE_BALL "<solution>" SHELF("shelf", "0") "</solution>"
