/* The list of a pack's levels, as a .djproject and as the pack.xml of an exported pack. */
#include <dejeweled/format.h>

#include "level/files.h"
#include "level/identity.h"
#include "level/pack-struct.h"
#include "level/xml.h"

static DjPart *make_child(const DjPart *parent, const char *element, const void *data)
{
    if (parent->type && g_str_equal(parent->type_name, "project") && g_str_equal(element, "level"))
        return dj_record_new("entry");
    return g_str_equal(element, "property") ? dj_record_new(element)
                                            : dj_part_alloc(NULL, element, false);
}

DjPart *dj_manifest_parse(GBytes *xml, const char *root, const char *name, GError **error)
{
    const DjXmlForm form = {root, "project", make_child};
    g_autoptr(DjPart) manifest = dj_xml_read(xml, name, &form, error);

    if (!manifest || !dj_manifest_check_ids(manifest, g_str_equal(root, "project"), name, error))
        return NULL;
    return g_steal_pointer(&manifest);
}

GBytes *dj_manifest_to_xml(const DjPart *manifest, const char *root)
{
    GString *xml = dj_xml_begin(root, manifest);

    for (int i = 0; i < manifest->n_children; i++)
        dj_xml_write(xml, manifest->children[i],
                     dj_part_is_entry(manifest->children[i]) ? "level" : NULL, false);
    return dj_xml_end(xml, root, manifest);
}

DjPart *dj_project_new(void)
{
    return dj_record_new("project");
}

DjPart *dj_project_load(const char *path, GError **error)
{
    g_autoptr(GBytes) xml = dj_read_file(path, error);
    g_autofree char *name = g_filename_display_name(path);

    return xml ? dj_manifest_parse(xml, "project", name, error) : NULL;
}

bool dj_project_save(const DjPart *project, const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autoptr(GBytes) xml = dj_manifest_to_xml(project, "project");
    g_autoptr(DjPart) again = dj_manifest_parse(xml, "project", name, error);

    if (again && dj_manifest_is_within_limit(again, name, error))
        return dj_write_file(path, xml, error);
    dj_explain_unreadable(error, path);
    return false;
}
