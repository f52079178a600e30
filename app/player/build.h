/* A player's build in the forms in which it travels: a <solution>, and that as text. */
#pragma once

#include "play/rules.h"

/* A level file that holds nothing but the solution. */
char *dj_solution_to_text(const DjRegistry *registry, const DjPart *solution);
/* The <solution> of any level's XML, or a bare one. `name` stands for the text in messages. */
DjPart *dj_solution_from_text(const DjRegistry *registry, const char *text, const char *name,
                              GError **error);

/* Whether the rules offer any tool or stamp. */
bool dj_rules_allow_building(const DjLevel *level);
/* What stands between the build and a win, as text: the rules that it breaks, its use of `locked`
 * tools (a list that ends with NULL), and input that no player could have given. */
GPtrArray *dj_build_faults(const DjLevel *build, int first_slot, const char *const *locked,
                           const GArray *input, double *cost);
