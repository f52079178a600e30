/* What the manual shows a programmer, tried on the installed copy. Today's manual and release 1's
 * are held to the same results. */
#pragma once

#include "installed.h"

/* Builds the plugin in the folder of that name, which must pass check-plugin. Gives the output. */
const char *build_and_check(const char *name);
/* On the folders acme.tie, hopper and acme.dots, made from the constraint, part and format
 * templates. */
void assert_templates_work(void);
/* On the folder acme.shelf, whose source this replaces with the C in the page. */
void assert_tutorial_works(const char *page);
void assert_play_pack_works(const char *source);
