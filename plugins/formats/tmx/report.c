#include "report.h"

#include <glib/gi18n-lib.h>

static void report_tiles(const Omissions *omitted, const Library *library)
{
    DjJob *job = library->drawing->job;
    if (omitted->n_tiles > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE, "%d tile object was left out.",
                              "%d tile objects were left out.", omitted->n_tiles),
                    omitted->n_tiles);
    if (omitted->n_boxed_tiles == 0)
        return;
    dj_job_note(job,
                dngettext(GETTEXT_PACKAGE,
                          "%d tile object became a box, as its tile has no collision shapes.",
                          "%d tile objects became boxes, as their tiles have no collision shapes.",
                          omitted->n_boxed_tiles),
                omitted->n_boxed_tiles);
    if (library->n_unsized_tiles > 0)
        dj_job_note(
            job,
            dngettext(GETTEXT_PACKAGE,
                      "%d tile object has no size, and was given that of the map’s tiles.",
                      "%d tile objects have no size, and were given that of the map’s tiles.",
                      library->n_unsized_tiles),
            library->n_unsized_tiles);
    if (library->n_missing_tilesets > 0)
        dj_job_note(
            job,
            dngettext(
                GETTEXT_PACKAGE,
                "%d tileset is missing, so its tiles are taken to have the usual alignment.",
                "%d tilesets are missing, so their tiles are taken to have the usual alignment.",
                library->n_missing_tilesets),
            library->n_missing_tilesets);
}

void report_omissions(const Omissions *omitted, const Library *library, const XmlElement *map)
{
    DjJob *job = library->drawing->job;
    const char *orientation = xml_get(map, "orientation");
    if (orientation && !g_str_equal(orientation, "orthogonal")) {
        g_autofree char *name = import_name(orientation);
        dj_job_note(job,
                    _("The map is %s, not orthogonal. Its objects are laid flat, as they look on "
                      "the screen."),
                    name);
    }
    drawing_note_hidden(library->drawing, omitted->n_hidden);
    report_tiles(omitted, library);
    if (omitted->n_texts > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE, "%d text object was left out.",
                              "%d text objects were left out.", omitted->n_texts),
                    omitted->n_texts);
    if (omitted->n_tile_layers > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE, "%d tile layer was left out.",
                              "%d tile layers were left out.", omitted->n_tile_layers),
                    omitted->n_tile_layers);
    if (omitted->n_image_layers > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE, "%d image layer was left out.",
                              "%d image layers were left out.", omitted->n_image_layers),
                    omitted->n_image_layers);
    if (omitted->n_parallax_layers > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE, "The parallax of %d layer was ignored.",
                              "The parallax of %d layers was ignored.", omitted->n_parallax_layers),
                    omitted->n_parallax_layers);
    remarks_report(&library->remarks, job);
}
