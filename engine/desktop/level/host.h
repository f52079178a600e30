/* What the desktop library keeps with each level, for the files of this folder. */
#pragma once

#include "level/origin.h"
#include "parts/level-struct.h"

struct DjLevelHost {
    char *folder;
    GHashTable *packed; /* Path -> GBytes, for a level in a pack; `folder` is then inside it. */
    struct DjPictureSizes *picture_sizes;
    DjLevelOrigin origin;
    struct DjShipment *shipment; /* Borrowed, while a format exports the level; or NULL. */
    GHashTable *users;           /* Id -> GArray of slots; NULL until dj_level_index_users(). */
};

/* Calls back with each attribute that names an asset, in parts, settings and their children. */
typedef void (*DjAssetVisitor)(const DjAttribute *asset, void *data);
void dj_level_foreach_asset(const DjLevel *level, DjAssetVisitor visit, void *data);
/* The asset as it lies on disk or in the pack, even during an export. */
GBytes *dj_level_read_stored(const DjLevel *level, const char *asset, GError **error);
/* Gives a level that was read from `path` its folder and its origin. */
void dj_level_locate(DjLevel *level, const char *path);
/* dj_level_paste(). `root` gets the other's <level> record, with its references and asset paths
 * changed to suit, and without the groups that pasting has already brought. */
int dj_level_paste_with_root(DjLevel *level, const DjLevel *pasted, DjPart **root);
/* dj_level_to_xml(), but it fails if the result could not be read again. */
GBytes *dj_level_to_readable_xml(const DjLevel *level, const char *path, GError **error);

/* dj_level_parse(), adding the memory that the parts take to `weight`, which DJ_MAX_WEIGHT bounds.
 */
DjLevel *dj_level_parse_weighed(const DjRegistry *registry, GBytes *xml, const char *name,
                                size_t *weight, GError **error);
bool dj_size_is_within_limit(const char *name, uint64_t size, GError **error);
