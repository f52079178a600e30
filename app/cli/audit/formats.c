#include <glib/gi18n-lib.h>

#include "audit.h"
#include "convert/convert.h"

/* A format may refuse a level, as long as it says why. */
static GBytes *write_once(DjAudit *audit, const DjFormat *format, const DjPack *pack)
{
    g_autoptr(DjPart) options = dj_part_new_options(format->properties, format->n_properties);
    g_auto(DjJob) job = {format, options, .output = format->name};
    g_autoptr(GError) error = NULL;
    GBytes *bytes = format->write(&job, pack, &error);

    if (!bytes && !error)
        dj_audit_fail(audit, DJ_AUDIT_EXPORT, _("it failed without setting an error"));
    return bytes;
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
}
