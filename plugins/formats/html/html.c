/* A whole game as one web page, and that page in a zip for portals. */
#include "html.h"

#include "../pack/zip.h"

static const DjProperty options[] = {
    {"solutions", DJ_FLAG, N_("With solutions"),
     N_("Keeps the levels’ solutions, which anyone who has the file can then read.")},
};

static const char *title_of(const DjPack *pack)
{
    const char *title = dj_part_text(dj_pack_settings(pack), "title");

    if (!*title && dj_pack_n_levels(pack) == 1)
        title = dj_level_title(dj_pack_level(pack, 0));
    return *title ? title : "Dejeweled";
}

static GBytes *write_page(DjJob *job, const DjPack *pack, GError **error)
{
    g_autoptr(GBytes) game =
        dj_job_bake(job, pack, dj_part_flag(dj_job_options(job), "solutions"), error);
    g_autoptr(GBytes) runtime = game ? link_runtime(pack, error) : NULL;

    return runtime ? compose_page(title_of(pack), runtime, game) : NULL;
}

static GBytes *write_zip(DjJob *job, const DjPack *pack, GError **error)
{
    g_autoptr(GBytes) page = write_page(job, pack, error);
    g_autoptr(Zip) zip = zip_new();

    if (!page)
        return NULL;
    zip_add(zip, "", "index.html", page);
    return zip_finish(zip, error);
}

static const DjFormat page_format = {
    .name = "html",
    .label = N_("Web page"),
    .extensions = "html htm",
    DJ_PROPERTIES(options),
    .flags = DJ_HOLDS_PACK | DJ_SHIPS,
    .write = write_page,
};

static const DjFormat zip_format = {
    .name = "html-zip",
    .label = N_("Web page, zipped for a game portal"),
    .extensions = "zip",
    DJ_PROPERTIES(options),
    .flags = DJ_HOLDS_PACK | DJ_SHIPS,
    .write = write_zip,
};

static const DjFormat *const formats[] = {&page_format, &zip_format, NULL};

DJ_PLUGIN(.label = N_("Web pages"), .formats = formats);
