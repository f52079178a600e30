/* What the files that judge a build share. */
#pragma once

#include "game/place.h"
#include "game/rules.h"

/* Metres by which a length that was drawn to a limit may pass it, as positions are rounded. */
#define DJ_DRAWN_WITHIN 1e-3

/* A level's build zones. With none, a player may build anywhere. */
typedef DJ_ARRAY(DjBox) DjZones;

DjZones dj_rules_zones(const DjLevel *level);
bool dj_zones_contain(const DjZones *zones, DjVec at);

/* Reports a part that reaches out of the zones. */
void dj_judge_extent(DjActor actor, const DjZones *zones);
/* Reports a plate that has a point beyond itself, among those from this index on. */
void dj_judge_carried(DjActor actor, int first);

/* The <range> for this property of the part, or NULL. None applies to what its material gives. */
const DjPart *dj_range_of(DjActor actor, const DjProperty *property);
/* Whether the property has a <range>, and the part's effective value lies in it. */
bool dj_range_admits(DjActor actor, const DjProperty *property);
/* Whether it has one, and the value lies outside. An absent value is spared if an allowed tool
 * presets the property: the range is then that tool's, as a stiffness is a spring's. */
bool dj_range_excludes(DjActor actor, const DjProperty *property);

/* How a player came by a part. */
typedef enum { DJ_REFUSED, DJ_BOUGHT, DJ_AN_END, DJ_STAMPED, DJ_COPIED, DJ_MISCOPIED } DjOrigin;

typedef struct {
    DjOrigin origin;
    DjTypedTool
        made_by; /* Of a part that was bought; for an end, even if refused, of a part on it. */
} DjRuling;

/* dj_build_check() without the overlaps. `rulings`, which may be NULL, is filled by slot. */
DjProblems *dj_build_judge(const DjLevel *build, int first_slot, double *cost, DjRuling *rulings);
/* Only those, for free(). */
DjRuling *dj_build_rulings(const DjLevel *build, int first_slot);
/* How often each tool or stamp has been used, by its name. */
DjTable dj_build_count_uses(const DjLevel *build, int first_slot);

/* Remakes each refused particle as the end of a part that is on it. */
void dj_build_mend_ends(DjLevel *build, int first_slot);
/* Remakes what a change to a material or a pattern has left against the rules, where it lies. */
void dj_build_follow_rules(DjLevel *build, int first_slot);
