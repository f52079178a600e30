/* Groups and layers. A part names its own in its `group` and `layer`. A <group> or <layer> child
 * of the level declares one, so that it can be empty, hidden or locked. In each function `kind`
 * is DJ_GROUP or DJ_LAYER. The caller opens the undo step. */
#pragma once

#include "edit/select.h"

#define DJ_GROUP "group"
#define DJ_LAYER "layer"

/* The declared names, then those that only parts use. Free it with g_strfreev(). */
char **dj_collection_names(const DjLevel *level, const char *kind);
/* `wanted` if it is free, or else "wanted 2" and so on. */
char *dj_collection_fresh_name(const DjLevel *level, const char *kind, const char *wanted);
/* Declares one, unless it is declared already. */
void dj_collection_add(DjLevel *level, const char *kind, const char *name);
/* Fails if the new name is empty or taken. */
bool dj_collection_rename(DjLevel *level, const char *kind, const char *name, const char *new_name,
                          GError **error);
/* Its parts stay, and are then in none. */
void dj_collection_remove(DjLevel *level, const char *kind, const char *name);
/* Puts just these parts into it; "" takes them out of the one that they are in. */
void dj_collection_assign(DjLevel *level, const char *kind, const char *name, const int *slots,
                          int count);

/* `flag` is "hidden" or "locked". */
bool dj_layer_get_flag(const DjLevel *level, const char *name, const char *flag);
void dj_layer_set_flag(DjLevel *level, const char *name, const char *flag, bool value);

/* Makes a new group of these parts and their particles, named after `wanted`. */
void dj_edit_group(DjLevel *level, const int *slots, int count, const char *wanted);
/* Removes each group that any of these parts is in. One that has properties of its own stays
 * declared, and is then empty. */
void dj_edit_ungroup(DjLevel *level, const int *slots, int count);
