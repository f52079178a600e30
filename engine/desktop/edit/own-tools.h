/* The tools that a designer makes for players: materials, and patterns that they place copies of.
 * These keep the promise of edit.h. */
#pragma once

#include "edit/select.h"
#include "parts/materials.h"

/* The `kind` of a pattern, beside DJ_MATERIAL: it is the <allow> that has its name. */
#define DJ_ALLOW "allow"

/* Adds copies of a <material> and of the <allow> that gives it to players, under its name or one
 * like that. Returns the name, to be freed. */
char *dj_material_add(DjLevel *level, const DjPart *material, const DjPart *allow);
/* Takes `material`, which replaces the one of its name. */
void dj_material_put(DjLevel *level, DjPart *material);
/* Its parts keep the values that it gave them, and their particles its weight. Fails if it weighs
 * on a body, if the stored solution uses it, or if a locked part would change. */
bool dj_material_remove(DjLevel *level, const char *name, GError **error);

/* Parts, rules and the stored solution follow. Fails if the new name is empty or taken. */
bool dj_own_tool_rename(DjLevel *level, const char *kind, const char *name, const char *new_name,
                        GError **error);

/* Makes what dj_select_copied() gives a pattern, with its wires and keys, and allows it. Fails if
 * that would take other particles out of the run too. Returns the tool's name, to be freed. */
char *dj_rules_give_parts(DjLevel *level, const int *slots, int count, GError **error);
/* The same for a clip, which is pasted beside the level's parts and its view. */
char *dj_rules_give_clip(DjLevel *level, const DjLevel *clip, GError **error);
