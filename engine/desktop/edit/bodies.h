/* Edits of rigid bodies. They keep the promise of edit.h. */
#pragma once

#include "edit/select.h"
#include "game/maker.h"
#include "game/plates.h"

/* ---- bodies.c ---- */

/* The plates among these parts. */
GArray *dj_select_plates(const DjLevel *level, const int *slots, int count);
/* These parts, the plates that dj_plates_follow() adds, and all parts between those plates' points.
 */
GArray *dj_select_following(const DjLevel *level, const int *slots, int count, bool with_hinged);
/* Fails if the plate's outline is one that no body can have. */
bool dj_check_outline(const DjLevel *level, int plate, GError **error);
/* The slot of a plate whose outline has become such since `before`, with `error` set; or -1. */
int dj_find_spoiled_plate(DjLevel *level, const DjLevel *before, GError **error);
/* A sentence for the user, to be freed, if since `before` a particle with a mass or size of its own
 * has become a point of a body. */
char *dj_explain_new_point(const DjLevel *level, const DjLevel *before, int particle);
/* The index of the corner from which the polygon's nearest edge runs to the next. */
int dj_find_nearest_edge(const DjLevel *level, int polygon, DjVec at);
/* Puts a new corner into that edge, and returns its slot. Gives -1 if the polygon has no room. */
int dj_edit_add_corner(DjLevel *level, int polygon, int edge, DjVec at, GError **error);
/* Takes a particle out of the polygon's outline, and leaves it in the level. */
void dj_edit_drop_corner(DjLevel *level, int polygon, const char *id);
/* After its points have been merged: names each once. */
void dj_edit_drop_repeated_points(DjLevel *level, int plate);

/* ---- joints.c ---- */

/* The plates that a joint at the spot would hold: one for each of the two topmost bodies there,
 * those of which the spot's particle is a point first. Returns how many there are. */
int dj_find_plates_to_join(const DjLevel *level, DjSpot spot, int plates[2]);
/* Hinges those two bodies, or nails a single one to the world. A particle that is there already
 * becomes the hinge, and one that was no body's is only attached. Returns its slot, or -1. */
int dj_edit_hinge(DjLevel *level, DjSpot spot, GError **error);
/* Makes those two bodies one, or a single one scenery. */
bool dj_edit_weld_bodies(DjLevel *level, DjSpot spot, GError **error);
/* Whether the maker's tool holds an angle, and the spot is one at which it would turn a body. */
bool dj_edit_can_drive(const DjMaker *maker, DjSpot spot);
/* Adds that part: on the hinge at the spot, the only one of the body, the hub of a sprung wheel, or
 * else a new hinge. */
bool dj_edit_drive(const DjMaker *maker, DjSpot spot, GError **error);

/* ---- combine.c. Each returns the slots of the resulting plates, or NULL. ---- */

/* Makes one body of these plates, which keeps their values, points and references. */
GArray *dj_edit_unite(DjLevel *level, const int *plates, int count, GError **error);
/* Cuts the topmost of these plates, with those that are welded to it, out of the others, and
 * deletes it. Pieces that fall apart become bodies of their own. */
GArray *dj_edit_subtract(DjLevel *level, const int *plates, int count, GError **error);
