#include "level/shipment.h"

#include <glib/gi18n-lib.h>

#include "base/text.h"
#include "level/files.h"
#include "level/host.h"
#include "level/strip.h"
#include "modules/modules.h"

#define PICTURES "png jpg jpeg jpe jfif gif tif tiff webp heic avif"
#define SOUNDS "ogg oga opus flac wav mp3"

/* What the properties that name a file say of it. With none of these, it is undeclared. */
enum { AS_DATA = 1 << 0, AS_SOUND = 1 << 1, AS_PICTURE = 1 << 2 };

struct DjShipment {
    GPtrArray *included; /* Real paths. */
    GHashTable *uses;    /* An asset's key -> the flags above. */
    GMutex lock;         /* For the rest. */
    GHashTable *bytes;   /* An asset's key -> its stripped bytes. */
    GPtrArray *refused;  /* Real paths, in the order of `reasons`. */
    GHashTable *refused_set;
    GString *reasons;
    gint is_asked; /* Atomic: whether any asset has been asked for. */
};

typedef struct {
    DjShipment *shipment;
    const DjLevel *level;
} Visit;

/* The real path, so that a link cannot lend its name to another file. A packed asset's path follows
 * the address of its pack. */
static char *key_of(const DjLevel *level, const char *asset)
{
    g_autofree char *path = g_canonicalize_filename(asset, level->host->folder);

    return level->host->packed ? g_strdup_printf("%p%s", (void *)level->host->packed, path)
                               : dj_real_path(path);
}

static bool are_all_among(const char *extensions, const char *kind)
{
    g_auto(GStrv) each = dj_words_split(extensions);

    for (int i = 0; each[i]; i++)
        if (!dj_words_contain(kind, each[i]))
            return false;
    return each[0] != NULL;
}

static unsigned use_of(const DjProperty *property, const char *path)
{
    if (dj_path_has_extension(path, property->extensions))
        return dj_path_has_extension(path, PICTURES) ? AS_PICTURE
               : dj_path_has_extension(path, SOUNDS) ? AS_SOUND
                                                     : AS_DATA;
    if (are_all_among(property->extensions, PICTURES))
        return AS_PICTURE;
    return property->flags & DJ_SOUNDTRACK || are_all_among(property->extensions, SOUNDS) ? AS_SOUND
                                                                                          : 0;
}

static unsigned uses_of(const DjShipment *shipment, const char *key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(shipment->uses, key));
}

static void note_use(const DjAttribute *asset, void *data)
{
    const Visit *visit = data;
    char *key = key_of(visit->level, asset->value.text);
    unsigned uses = uses_of(visit->shipment, key) | use_of(asset->property, key);

    g_hash_table_insert(visit->shipment->uses, key, GUINT_TO_POINTER(uses));
}

static bool is_within_any(const char *path, const GPtrArray *folders)
{
    for (guint i = 0; folders && i < folders->len; i++)
        if (dj_path_is_within(path, folders->pdata[i]))
            return true;
    return false;
}

static void refuse(DjShipment *shipment, const char *path, const char *reason)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shipment->lock);
    g_autofree char *name = g_filename_display_name(path);

    if (g_hash_table_contains(shipment->refused_set, path))
        return;
    char *copy = g_strdup(path);
    g_ptr_array_add(shipment->refused, copy);
    g_hash_table_add(shipment->refused_set, copy);
    /* A line break in a name could pass for another entry of the list. */
    g_string_append_printf(shipment->reasons, "\n• %s: %s", g_strdelimit(name, "\r\n", '?'),
                           reason);
}

static bool admits_path(DjShipment *shipment, const DjLevel *level, const char *path,
                        bool is_declared)
{
    bool is_inside = is_within_any(path, level->host->origin.homes);

    if ((is_inside && is_declared) || is_within_any(path, shipment->included))
        return true;
    refuse(shipment, path,
           is_inside ? _("no property declares a file of this kind")
                     : _("it is outside the folder of the project or level"));
    return false;
}

DjShipment *dj_shipment_new(const DjPack *pack, const char *const *included)
{
    DjShipment *shipment = g_new(DjShipment, 1);

    *shipment = (DjShipment){
        .included = g_ptr_array_new_with_free_func(g_free),
        .uses = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL),
        .bytes =
            g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
        .refused = g_ptr_array_new_with_free_func(g_free),
        .refused_set = g_hash_table_new(dj_text_hash, g_str_equal),
        .reasons = g_string_new(NULL),
    };
    g_mutex_init(&shipment->lock);
    for (; included && *included; included++)
        g_ptr_array_add(shipment->included, dj_real_path(*included));
    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        const DjLevel *level = dj_pack_level(pack, i);
        const GPtrArray *merged = level->host->origin.merged;

        dj_level_foreach_asset(level, note_use, &(Visit){shipment, level});
        if (level->host->origin.file)
            admits_path(shipment, level, level->host->origin.file, true);
        for (guint k = 0; merged && k < merged->len; k++)
            admits_path(shipment, level, merged->pdata[k], true);
    }
    return shipment;
}

void dj_shipment_free(DjShipment *shipment)
{
    g_ptr_array_unref(shipment->included);
    g_hash_table_unref(shipment->uses);
    g_hash_table_unref(shipment->bytes);
    g_hash_table_unref(shipment->refused_set);
    g_ptr_array_unref(shipment->refused);
    g_string_free(shipment->reasons, TRUE);
    g_mutex_clear(&shipment->lock);
    g_free(shipment);
}

void dj_shipment_take_level(DjShipment *shipment, DjLevel *level)
{
    level->host->shipment = shipment;
}

/* What a pack holds was exported before. A missing file is reported when it is read. */
bool dj_shipment_admits(DjShipment *shipment, const DjLevel *level, const char *asset)
{
    g_autofree char *key = key_of(level, asset);

    g_atomic_int_set(&shipment->is_asked, true);
    return level->host->packed || !g_file_test(key, G_FILE_TEST_EXISTS) ||
           admits_path(shipment, level, key, uses_of(shipment, key) != 0);
}

bool dj_shipment_is_unused(DjShipment *shipment)
{
    return !g_atomic_int_get(&shipment->is_asked);
}

static void vet_asset(const DjAttribute *asset, void *data)
{
    const Visit *visit = data;

    dj_shipment_admits(visit->shipment, visit->level, asset->value.text);
}

void dj_shipment_vet(DjShipment *shipment, const DjLevel *level)
{
    dj_level_foreach_asset(level, vet_asset, &(Visit){shipment, level});
}

static GBytes *strip(GBytes *stored, unsigned uses, const char *key, const char *asset,
                     GError **error)
{
    if (uses & AS_PICTURE)
        return dj_strip_picture(stored, asset, error);
    if (uses & AS_SOUND)
        return dj_strip_sound(stored, asset, error);

    /* The user has admitted an undeclared file, but not what it hides if it is a photo or a song.
     */
    GBytes *stripped = NULL;
    if (!uses && (dj_path_has_extension(key, PICTURES) || dj_is_jpeg(stored)))
        stripped = dj_strip_picture(stored, asset, NULL);
    else if (!uses && dj_path_has_extension(key, SOUNDS))
        stripped = dj_strip_sound(stored, asset, NULL);
    return stripped ? stripped : g_bytes_ref(stored);
}

GBytes *dj_shipment_read(DjShipment *shipment, const DjLevel *level, const char *asset,
                         GError **error)
{
    if (!dj_shipment_admits(shipment, level, asset)) {
        dj_fail_at(error, asset, 0, _("this file is not exported unless you include it"));
        return NULL;
    }

    g_autofree char *key = key_of(level, asset);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shipment->lock);
    GBytes *bytes = g_hash_table_lookup(shipment->bytes, key);
    if (!bytes) {
        g_autoptr(GBytes) stored = dj_level_read_stored(level, asset, error);
        bytes = stored ? strip(stored, uses_of(shipment, key), key, asset, error) : NULL;
        if (!bytes)
            return NULL;
        g_hash_table_insert(shipment->bytes, g_steal_pointer(&key), bytes);
    }
    return g_bytes_ref(bytes);
}

char *dj_shipment_name(const DjShipment *shipment, const DjLevel *level, const char *asset,
                       GBytes *contents)
{
    g_autofree char *key = key_of(level, asset);
    char *name = g_path_get_basename(asset);
    const char *extensions = dj_picture_extensions(contents);

    if (!(uses_of(shipment, key) & AS_PICTURE || dj_path_has_extension(key, PICTURES)) ||
        !extensions || dj_path_has_extension(name, extensions))
        return name;

    g_autofree char *stem = name;
    *(strrchr(stem, '.') ?: strchr(stem, '\0')) = '\0';
    return g_strdup_printf("%s.%.*s", stem, (int)strcspn(extensions, " "), extensions);
}

bool dj_shipment_is_cleared(DjShipment *shipment, GStrv *paths, GError **error)
{
    guint count = shipment->refused->len;

    if (count == 0)
        return true;
    *paths = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++)
        (*paths)[i] = g_strdup(shipment->refused->pdata[i]);
    g_set_error(error, DJ_ERROR, DJ_ERROR_INVALID, "%s%s",
                g_dngettext(GETTEXT_PACKAGE, "The export would carry a file that may be private:",
                            "The export would carry files that may be private:", count),
                shipment->reasons->str);
    return false;
}
