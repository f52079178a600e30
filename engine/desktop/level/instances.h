/* The links from a level's parts to prefabs.
 *
 * A level holds all of an instance's parts as its own, so it runs without the prefab's file. Each
 * has a link to its model. A <prefab> record has the file, and a copy of its parts as they were
 * when the instances last followed them. Whatever differs from that copy is an override. */
#pragma once

#include "level/level-private.h"
#include "parts/prefab-link.h"

#define DJ_PREFAB "prefab"
#define DJ_PREFAB_SOURCE "source-file"

typedef struct {
    char *prefab;  /* "cart" */
    char *key;     /* "cart/2" */
    GArray *slots; /* In rising order. */
} DjInstance;

/* DjInstance, in the order of their first parts. */
GPtrArray *dj_level_instances(const DjLevel *level);
/* Only those that have a part among these. */
DJ_PRIVATE GPtrArray *dj_level_instances_among(const DjLevel *level, const int *slots, int count);

bool dj_part_is_prefab_record(const DjPart *part);
/* The <prefab> records by name. The table borrows from the level's present <level>. */
GHashTable *dj_level_prefab_records(const DjLevel *level);
/* The absolute path of the instance's prefab, or NULL if the level does not declare it. */
DJ_PRIVATE char *dj_instance_path(const DjLevel *level, const DjInstance *instance);

DJ_PRIVATE void dj_instances_unlink(DjLevel *level, const GPtrArray *instances);
/* Leaves no link and no <prefab>. */
DJ_PRIVATE void dj_level_unlink_all(DjLevel *level);
void dj_level_drop_unused_prefabs(DjLevel *level);

/* Gives `extract` the prefabs of the instances that it holds whole, and unlinks the other parts. */
void dj_instances_extract(DjLevel *extract, const DjLevel *level);
/* Before `source`, which has the same folder, is pasted: moves its <prefab> records into `level`,
 * and gives its instances numbers that are free there. */
DJ_PRIVATE void dj_instances_renumber(DjLevel *source, DjLevel *level);
