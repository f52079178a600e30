/* Checks that a format writes the same bytes twice, and reads both those and what is no such file.
 */
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "audit.h"
#include "convert/convert.h"

/* A format may refuse a level, as long as it says why. */
static GBytes *write_once(DjAudit *audit, const DjFormat *format, const DjPack *pack)
{
    g_autoptr(DjPart) options = dj_part_new_options(format->properties, format->n_properties);
    g_auto(DjJob) job = {format, options, .output = format->name};
    g_autoptr(GError) error = NULL;
    GBytes *bytes = NULL;

    DJ_CALL_TABLE(dj_level_registry(dj_pack_level(pack, 0)), format, "write",
                  bytes = format->write(&job, pack, &error));
    if (!bytes && !error)
        dj_audit_fail(audit, DJ_AUDIT_EXPORT, _("it failed without setting an error"));
    return bytes;
}

/* It may refuse any file in the same way. */
static void read_once(DjAudit *audit, const DjFormat *format, const DjRegistry *registry,
                      const void *bytes, size_t size)
{
    g_autofree char *pattern = g_strdup_printf(
        "dejeweled-XXXXXX.%.*s", (int)strcspn(format->extensions, " "), format->extensions);
    g_autoptr(DjPart) options = dj_part_new_options(format->properties, format->n_properties);
    g_auto(DjJob) job = {format, options};
    g_autoptr(DjLevel) level = dj_level_new(registry);
    g_autoptr(GError) error = NULL;
    g_autofree char *path = NULL;
    int file = g_file_open_tmp(pattern, &path, NULL);
    bool is_read = false;

    if (file < 0)
        return;
    audit->ran[DJ_AUDIT_IMPORT] = write(file, bytes, size) == (ssize_t)size;
    close(file);
    job.question.path = g_strdup(path);

    g_autoptr(GBytes) start = g_bytes_new(bytes, size);
    if (format->recognises)
        DJ_CALL_TABLE(registry, format, "recognises", format->recognises(start));
    DJ_CALL_TABLE(registry, format, "read", is_read = format->read(&job, path, level, &error));
    if (!is_read && !error)
        dj_audit_fail(audit, DJ_AUDIT_IMPORT, _("it failed without setting an error"));
    g_unlink(path);
}

void dj_audit_format(DjAudit *audit, const DjFormat *format, const DjLevel *level)
{
    g_autoptr(DjPack) pack = dj_pack_new();

    dj_pack_add(pack, level);
    g_autoptr(GBytes) first = write_once(audit, format, pack);
    g_autoptr(GBytes) second = first ? write_once(audit, format, pack) : NULL;

    audit->ran[DJ_AUDIT_EXPORT] |= first != NULL;
    if (first && !(second && g_bytes_equal(first, second)))
        dj_audit_fail(audit, DJ_AUDIT_EXPORT, _("the same level gave different bytes"));
    if (!first || !format->read)
        return;

    size_t size;
    const void *bytes = g_bytes_get_data(first, &size);
    audit->stage = N_("on a file that it wrote");
    read_once(audit, format, dj_level_registry(level), bytes, size);
    audit->stage = N_("on a file that is cut short");
    read_once(audit, format, dj_level_registry(level), bytes, size / 2);
    audit->stage = NULL;
}

void dj_audit_bad_files(DjAudit *audit, const DjFormat *format, const DjRegistry *registry)
{
    static const char junk[] = "junk\n\xff\0<[{ 1 -";

    audit->stage = N_("on an empty file");
    read_once(audit, format, registry, junk, 0);
    audit->stage = N_("on a file of junk");
    read_once(audit, format, registry, junk, sizeof junk);
    audit->stage = NULL;
}
