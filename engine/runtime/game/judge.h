/* What the files that judge a build share. */
#pragma once

#include "game/rules.h"

/* A level's build zones. With none, a player may build anywhere. */
typedef DJ_ARRAY(DjBox) DjZones;

DjZones dj_rules_zones(const DjLevel *level);
bool dj_zones_contain(const DjZones *zones, DjVec at);

/* Reports a part that reaches out of the zones, or a plate that carries a point beyond itself. */
void dj_judge_extent(DjActor actor, const DjZones *zones);

/* Whether the property has a <range>, and the part's effective value lies in it. */
bool dj_range_admits(DjActor actor, const DjProperty *property);
/* Whether it has one, and the value lies outside. An absent value is spared if an allowed tool
 * presets the property: the range is then that tool's, as a stiffness is a spring's. */
bool dj_range_excludes(DjActor actor, const DjProperty *property);

/* How a player came by a part. */
typedef enum { DJ_REFUSED, DJ_BOUGHT, DJ_AN_END, DJ_STAMPED } DjOrigin;

/* dj_build_check() without the overlaps. `origins`, which may be NULL, is filled by slot. */
DjProblems *dj_build_judge(const DjLevel *build, int first_slot, double *cost, DjOrigin *origins);
/* How often each tool or stamp has been used, by its name. */
DjTable dj_build_count_uses(const DjLevel *build, int first_slot);
