/* Sets of parts. Each function gives a new array of slots (int), in rising order, each once. */
#pragma once

#include "edit/links.h"

GArray *dj_slots_new(const int *slots, int count);
/* Restores the order of an array that has been appended to. */
void dj_slots_sort(GArray *slots);
bool dj_slots_contain(const GArray *slots, int slot);
/* Those from `first` on that hold a part. */
GArray *dj_slots_from(const DjLevel *level, int first);
/* An array as the two arguments that edits take. */
#define DJ_SLOTS(array) (const int *)(array)->data, (int)(array)->len

/* Whether the part's layer is neither hidden nor locked. */
bool dj_is_selectable(const DjLevel *level, int slot);
/* All that are selectable. */
GArray *dj_select_all(const DjLevel *level);
/* The particles among these parts. */
GArray *dj_select_particles(const DjLevel *level, const int *slots, int count);
/* These parts and the particles that they are on. */
GArray *dj_select_with_particles(const DjLevel *level, const int *slots, int count);
/* The same, and the particles that they carry. */
GArray *dj_select_with_points(const DjLevel *level, const int *slots, int count);
/* These parts, the particles that they are on, each other part that is on none but those, and what
 * rides on any of them. */
GArray *dj_select_spanned(const DjLevel *level, const int *slots, int count);
/* All that can be reached from these parts through shared particles and hosts. */
GArray *dj_select_connected(const DjLevel *level, const int *slots, int count);
/* The parts whose "group" or "layer", as `property` says, is `name`. */
GArray *dj_select_members(const DjLevel *level, const char *property, const char *name);
