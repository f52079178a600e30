#include "level/host.h"

#include "level/pictures.h"

DjLevelHost *dj_host_level_new(const DjLevelHost *original)
{
    DjLevelHost *host = g_new0(DjLevelHost, 1);

    if (!original) {
        host->picture_sizes = dj_picture_sizes_new();
        return host;
    }
    host->folder = g_strdup(original->folder);
    host->packed = original->packed ? g_hash_table_ref(original->packed) : NULL;
    host->picture_sizes = dj_picture_sizes_ref(original->picture_sizes);
    host->origin = dj_origin_copy(&original->origin);
    host->shipment = original->shipment;
    return host;
}

void dj_host_level_free(DjLevelHost *host)
{
    g_clear_pointer(&host->users, g_hash_table_unref);
    g_clear_pointer(&host->packed, g_hash_table_unref);
    dj_picture_sizes_unref(host->picture_sizes);
    dj_origin_clear(&host->origin);
    g_free(host->folder);
    g_free(host);
}

bool dj_host_measure_picture(const DjLevel *level, const char *asset, DjVec *size, DjFault *fault)
{
    g_autoptr(GError) error = NULL;

    return dj_level_picture_size(level, asset, size, &error) ||
           dj_fail(fault, DJ_ERROR_INVALID, "%s", error->message);
}
