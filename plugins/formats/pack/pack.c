/* The pack that players get: a zip of pack.xml, levels/, thumbnails/ and assets/. */
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <string.h>

#include "picture.h"
#include "zip.h"

#define THUMBNAIL_WIDTH 480
#define THUMBNAIL_HEIGHT 270

typedef struct {
    DjJob *job;
    Zip *zip;
    GHashTable *assets; /* From a checksum and an extension to the path from levels/. */
    const DjLevel *level;
    GHashTable *moved; /* From this level's asset paths to the same. */
} Packer;

/* A file that several levels use, under whatever name, is stored once. */
static const char *store_asset(Packer *packer, const char *asset, GBytes *contents)
{
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, contents);
    g_autofree char *name = dj_job_name_asset(packer->job, packer->level, asset, contents);
    g_autofree char *key = g_strconcat(sum, strrchr(name, '.'), NULL);
    char *path = g_hash_table_lookup(packer->assets, key);

    if (!path) {
        path = g_strconcat("../", zip_add(packer->zip, "assets/", name, contents), NULL);
        g_hash_table_insert(packer->assets, g_steal_pointer(&key), path);
    }
    return path;
}

static const char *pack_asset(Packer *packer, const char *asset, GError **error)
{
    const char *path = g_hash_table_lookup(packer->moved, asset);
    g_autoptr(GError) fault = NULL;

    if (path)
        return path;
    g_autoptr(GBytes) contents = dj_job_read_asset(packer->job, packer->level, asset, &fault);
    if (!contents) {
        dj_fail_at(error, dj_level_name(packer->level), 0, _("“%s” cannot be packed: %s"), asset,
                   fault->message);
        return NULL;
    }
    path = store_asset(packer, asset, contents);
    g_hash_table_insert(packer->moved, g_strdup(asset), (char *)path);
    return path;
}

/* A copy whose assets, and its children's, lie in the pack. */
// NOLINTNEXTLINE(misc-no-recursion): the reader limits how deeply elements nest.
static DjPart *pack_part(Packer *packer, const DjPart *part, GError **error)
{
    g_autoptr(DjPart) copy = dj_part_copy(part);

    for (int i = 0; i < dj_part_n_set(part); i++) {
        const DjProperty *property = dj_part_nth_set(part, i);

        if (property->kind != DJ_ASSET || !*dj_part_text(part, property->name))
            continue;
        const char *path = pack_asset(packer, dj_part_text(part, property->name), error);
        if (!path)
            return NULL;
        dj_part_set_text(copy, property->name, path);
    }
    for (int i = 0; i < dj_part_n_children(part); i++) {
        DjPart *child = pack_part(packer, dj_part_child(part, i), error);

        if (!child)
            return NULL;
        dj_part_put_child(copy, i, child);
    }
    return g_steal_pointer(&copy);
}

static GBytes *pack_level(Packer *packer, const DjLevel *level, GError **error)
{
    g_autoptr(DjLevel) copy = dj_level_copy(level);

    packer->level = level;
    g_hash_table_remove_all(packer->moved);
    for (int slot = 0; slot < dj_level_n_slots(level); slot++) {
        if (!dj_level_get(level, slot))
            continue;
        DjPart *part = pack_part(packer, dj_level_get(level, slot), error);
        if (!part)
            return NULL;
        dj_level_put(copy, slot, part);
    }
    return dj_level_to_xml(copy);
}

/* The level as a player first meets it. */
static GBytes *draw_thumbnail(DjJob *job, const DjLevel *level, GError **error)
{
    g_auto(Picture) picture = {0};
    g_autoptr(GError) fault = NULL;
    g_autoptr(DjWorld) world = dj_world_new(level, &fault);

    if (!world)
        dj_job_note(job, _("A level is packed that cannot run here: %s"), fault->message);

    /* Parts paint labels, and a pack's bytes must not depend on its author's language. GLib
     * settles on its first lookup whether to translate at all, so that must come beforehand. */
    (void)g_dgettext(GETTEXT_PACKAGE, "");
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), own = uselocale(plain);
    picture_init(&picture, level, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
    if (world)
        picture_show(&picture, dj_frame_capture(world));
    GBytes *png = picture_to_png(&picture, error);
    freelocale(uselocale(own));
    return png;
}

/* Returns the level's entry in the manifest. */
static DjPart *add_level(Packer *packer, const DjPack *pack, int index, GError **error)
{
    const DjLevel *level = dj_pack_level(pack, index);
    g_autoptr(GBytes) xml = pack_level(packer, level, error);
    g_autoptr(GBytes) thumbnail = xml ? draw_thumbnail(packer->job, level, error) : NULL;

    if (!thumbnail)
        return NULL;
    DjPart *entry = dj_part_copy(dj_pack_entry(pack, index));
    const char *source = dj_part_text(entry, "file");
    g_autofree char *name = dj_packed_name(*source ? source : dj_level_name(level), ".djlevel");
    const char *file = zip_add(packer->zip, "levels/", name, xml);
    g_autofree char *picture = dj_packed_name(file, ".png");

    dj_part_set_text(entry, "file", file);
    dj_part_set_text(entry, "thumbnail", zip_add(packer->zip, "thumbnails/", picture, thumbnail));
    return entry;
}

static GBytes *write_pack(DjJob *job, const DjPack *pack, GError **error)
{
    g_autoptr(Zip) zip = zip_new();
    g_autoptr(GHashTable) assets = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) moved = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func((GDestroyNotify)dj_part_unref);
    Packer packer = {.job = job, .zip = zip, .assets = assets, .moved = moved};
    int count = dj_pack_n_levels(pack);

    for (int i = 0; i < count; i++) {
        if (!dj_job_progress(job, (double)i / count, error))
            return NULL;
        DjPart *entry = add_level(&packer, pack, i, error);
        if (!entry)
            return NULL;
        g_ptr_array_add(entries, entry);
    }
    g_autoptr(GBytes) manifest = dj_pack_manifest(pack, (const DjPart *const *)entries->pdata);
    zip_add(zip, "", "pack.xml", manifest);
    return zip_finish(zip, error);
}

static const DjFormat pack_format = {
    .name = "pack",
    .label = N_("Dejeweled pack"),
    .extensions = "djpack",
    .flags = DJ_HOLDS_PACK | DJ_SHIPS,
    .write = write_pack,
};

static const DjFormat *const formats[] = {&pack_format, NULL};

DJ_PLUGIN(.label = N_("Packs"), .formats = formats);
