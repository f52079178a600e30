/* The files that one export carries. A format is given levels that belong to a shipment, and every
 * way of reading or painting their assets goes through it. Any thread may use it. */
#pragma once

#include "level/pack-private.h"

typedef struct DjShipment DjShipment;

/* `included` is NULL or the files and folders that the user admits. It refuses at once those of the
 * pack's level files that lie outside their project. */
DjShipment *dj_shipment_new(const DjPack *pack, const char *const *included);
void dj_shipment_free(DjShipment *shipment);
/* The shipment must outlast the level and its copies. */
void dj_shipment_take_level(DjShipment *shipment, DjLevel *level);

/* Whether the asset may leave this computer. If not, it is added to the refusals. */
bool dj_shipment_admits(DjShipment *shipment, const DjLevel *level, const char *asset);
/* Whether that has never been asked, as by a format that only names assets. */
bool dj_shipment_is_unused(DjShipment *shipment);
/* Asks that of each of the level's assets. */
void dj_shipment_vet(DjShipment *shipment, const DjLevel *level);
/* As dj_job_read_asset(). */
GBytes *dj_shipment_read(DjShipment *shipment, const DjLevel *level, const char *asset,
                         GError **error);
/* As dj_job_name_asset(). */
char *dj_shipment_name(const DjShipment *shipment, const DjLevel *level, const char *asset,
                       GBytes *contents);
/* Fails, listing each file that was refused and why, unless none was. Their real paths then go to
 * `paths`. */
bool dj_shipment_is_cleared(DjShipment *shipment, GStrv *paths, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjShipment, dj_shipment_free)
