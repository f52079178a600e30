#include "level/pictures.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "level/host.h"
#include "level/shipment.h"

#define MOST_MEGAPIXELS 64 /* A larger picture is refused, before it is decoded. */
#define MOST_SIDE 4096     /* A longer one is scaled down. */
/* Only decoding shows whether a file is whole. JPEG does that much sooner at this scale. */
#define JPEG_TRIAL_SCALE 0.125
/* A JPEG that lacks only its end marker is whole, though its last blocks come late. */
#define LATE_ROWS 2

typedef struct {
    bool is_trial;     /* The pixels are not wanted. */
    bool is_full_size; /* It is not scaled down. */
    DjVec size;        /* In the file. */
    int rows_wanted, rows_read;
} Decoding;

typedef struct {
    gint64 stamp;
    DjVec size;
    GError *error;
} Finding;

struct DjPictureSizes {
    GMutex lock;
    GHashTable *by_key; /* Finding; NULL until one is asked for. */
};

static bool is_oversized(DjVec size)
{
    return size.x * size.y > MOST_MEGAPIXELS * 1e6;
}

static void choose_size(GdkPixbufLoader *loader, int width, int height, Decoding *decoding)
{
    g_autofree char *format = gdk_pixbuf_format_get_name(gdk_pixbuf_loader_get_format(loader));
    double shrink = decoding->is_full_size ? 1 : (double)MOST_SIDE / MAX(width, height);

    if (decoding->is_trial)
        shrink = g_str_equal(format, "jpeg") ? JPEG_TRIAL_SCALE : 1;
    decoding->size = dj_vec(width, height);
    if (is_oversized(decoding->size))
        gdk_pixbuf_loader_set_size(loader, 0, 0);
    else if (shrink < 1)
        gdk_pixbuf_loader_set_size(loader, (int)ceil(width * shrink), (int)ceil(height * shrink));
}

static void expect_rows(GdkPixbufLoader *loader, Decoding *decoding)
{
    decoding->rows_wanted = gdk_pixbuf_get_height(gdk_pixbuf_loader_get_pixbuf(loader));
}

static void count_rows(GdkPixbufLoader *loader, int x, int y, int width, int height,
                       Decoding *decoding)
{
    decoding->rows_read = MAX(decoding->rows_read, y + height);
}

static bool is_whole(const Decoding *decoding)
{
    return decoding->rows_read + LATE_ROWS >= decoding->rows_wanted;
}

static bool feed(GdkPixbufLoader *loader, GBytes *bytes, Decoding *decoding, GError **error)
{
    g_signal_connect(loader, "size-prepared", G_CALLBACK(choose_size), decoding);
    g_signal_connect(loader, "area-prepared", G_CALLBACK(expect_rows), decoding);
    g_signal_connect(loader, "area-updated", G_CALLBACK(count_rows), decoding);
    /* A loader that fails to write has closed itself. */
    if (!gdk_pixbuf_loader_write_bytes(loader, bytes, error))
        return false;

    /* Closing says nothing of a file that is cut short, and makes up the rest of a JPEG. But a very
     * small file is not read until then. */
    bool was_whole = is_whole(decoding);
    return gdk_pixbuf_loader_close(loader, error) && was_whole && is_whole(decoding);
}

/* As it is stored, with its orientation still to be applied. `bytes` may be NULL. */
static GdkPixbuf *decode(GBytes *bytes, const char *asset, Decoding *decoding, GError **error)
{
    g_autoptr(GError) cause = NULL;

    if (!bytes)
        return NULL;
    if (g_bytes_get_size(bytes) == 0) {
        dj_fail_at(error, asset, 0, _("the file is empty"));
        return NULL;
    }

    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
    if (feed(loader, bytes, decoding, &cause) && gdk_pixbuf_loader_get_pixbuf(loader))
        return g_object_ref(gdk_pixbuf_loader_get_pixbuf(loader));

    if (is_oversized(decoding->size))
        dj_fail_at(error, asset, 0,
                   _("the picture is %.0f × %.0f pixels; scale it down to %d megapixels or fewer"),
                   decoding->size.x, decoding->size.y, MOST_MEGAPIXELS);
    else if (g_error_matches(cause, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_UNKNOWN_TYPE))
        dj_fail_at(error, asset, 0, _("this is not a picture that can be read; use PNG or JPEG"));
    else
        dj_fail_at(error, asset, 0, _("the picture is damaged or cut short"));
    return NULL;
}

GdkPixbuf *dj_picture_decode(const DjLevel *level, const char *asset)
{
    g_autoptr(GBytes) bytes = dj_level_read_stored(level, asset, NULL);
    g_autoptr(GdkPixbuf) stored = decode(bytes, asset, &(Decoding){0}, NULL);

    if (!stored ||
        (level->host->shipment && !dj_shipment_admits(level->host->shipment, level, asset)))
        return NULL;
    return gdk_pixbuf_apply_embedded_orientation(stored);
}

GdkPixbuf *dj_picture_decode_whole(GBytes *file)
{
    g_autoptr(GdkPixbuf) stored = decode(file, "", &(Decoding){.is_full_size = true}, NULL);

    return stored ? gdk_pixbuf_apply_embedded_orientation(stored) : NULL;
}

static int orientation_of(GdkPixbuf *stored)
{
    const char *tag = stored ? gdk_pixbuf_get_option(stored, "orientation") : NULL;
    gint64 orientation = tag ? g_ascii_strtoll(tag, NULL, 10) : 1;

    return orientation >= 1 && orientation <= 8 ? (int)orientation : 1;
}

bool dj_picture_check(GBytes *file, const char *name, int *orientation, GError **error)
{
    g_autoptr(GdkPixbuf) stored = decode(file, name, &(Decoding){.is_trial = true}, error);

    *orientation = orientation_of(stored);
    return stored != NULL;
}

char *dj_picture_key(const DjLevel *level, const char *asset)
{
    return level->host->packed ? g_strconcat(dj_level_name(level), "\n", asset, NULL)
                               : g_canonicalize_filename(asset, level->host->folder);
}

gint64 dj_picture_stamp(const DjLevel *level, const char *key)
{
    GStatBuf status;

    if (level->host->packed || g_stat(key, &status) != 0)
        return 0;
    return (gint64)status.st_mtime * 1000003 + status.st_mtim.tv_nsec + status.st_size +
           (gint64)status.st_ino;
}

static Finding *measure(const DjLevel *level, const char *asset, gint64 stamp)
{
    Finding *finding = g_new0(Finding, 1);
    Decoding decoding = {.is_trial = true};
    g_autoptr(GBytes) bytes = dj_level_read_stored(level, asset, &finding->error);
    g_autoptr(GdkPixbuf) stored = decode(bytes, asset, &decoding, &finding->error);
    /* Exif's orientations from 5 to 8 swap the axes. */
    bool is_sideways = orientation_of(stored) >= 5;

    finding->stamp = stamp;
    finding->size = is_sideways ? dj_vec(decoding.size.y, decoding.size.x) : decoding.size;
    return finding;
}

static void finding_free(void *finding)
{
    g_clear_error(&((Finding *)finding)->error);
    g_free(finding);
}

bool dj_level_picture_size(const DjLevel *level, const char *asset, DjVec *size, GError **error)
{
    DjPictureSizes *sizes = level->host->picture_sizes;
    g_autofree char *key = dj_picture_key(level, asset);
    gint64 stamp = dj_picture_stamp(level, key);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&sizes->lock);

    if (!sizes->by_key)
        sizes->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, finding_free);

    Finding *finding = g_hash_table_lookup(sizes->by_key, key);
    if (!finding || finding->stamp != stamp) {
        finding = measure(level, asset, stamp);
        g_hash_table_replace(sizes->by_key, g_steal_pointer(&key), finding);
    }
    if (finding->error)
        g_propagate_error(error, g_error_copy(finding->error));
    else
        *size = finding->size;
    return !finding->error;
}

DjPictureSizes *dj_picture_sizes_new(void)
{
    DjPictureSizes *sizes = g_atomic_rc_box_new0(DjPictureSizes);

    g_mutex_init(&sizes->lock);
    return sizes;
}

DjPictureSizes *dj_picture_sizes_ref(DjPictureSizes *sizes)
{
    return g_atomic_rc_box_acquire(sizes);
}

static void picture_sizes_clear(void *data)
{
    DjPictureSizes *sizes = data;

    g_mutex_clear(&sizes->lock);
    g_clear_pointer(&sizes->by_key, g_hash_table_unref);
}

void dj_picture_sizes_unref(DjPictureSizes *sizes)
{
    g_atomic_rc_box_release_full(sizes, picture_sizes_clear);
}
