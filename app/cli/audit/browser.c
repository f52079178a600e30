/* Exports levels as a page, has Node.js run the page's runtime, and compares each frame's hash. */
#include <dejeweled/world.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "audit.h"
#include "convert/convert.h"

#define N_FRAMES 240
#define MOST_SECONDS 120

static void limit_time(void *unused)
{
    alarm(MOST_SECONDS);
}

/* A line for each level, of its hash at each frame; or NULL. */
static char *replay_page(const char *node, const char *page, GError **error)
{
    g_autofree char *data = dj_install_folder(DJ_FOLDER_DATA);
    g_autofree char *script = g_build_filename(data, "replay-page.js", NULL);
    const char *command[] = {node, script, page, G_STRINGIFY(N_FRAMES), NULL};
    g_autofree char *hashes = NULL, *complaint = NULL;
    int status;

    if (!g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_DEFAULT, limit_time, NULL, &hashes,
                      &complaint, &status, error))
        return NULL;
    if (status == 0)
        return g_steal_pointer(&hashes);
    dj_fail_at(error, "node", 0, "%s", *g_strstrip(complaint) ? complaint : _("it did not finish"));
    return NULL;
}

static char *run_in_page(const DjFormat *format, const char *node, const DjPack *levels,
                         GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("dejeweled-XXXXXX", error);

    if (!folder)
        return NULL;

    g_autofree char *page = g_build_filename(folder, "levels.html", NULL);
    g_autoptr(DjPart) options = dj_part_new_options(format->properties, format->n_properties);
    g_auto(DjJob) job = {format, options, .unverified = true};

    dj_part_set_flag(options, "solutions", true);
    char *hashes = dj_export(&job, levels, page, error) ? replay_page(node, page, error) : NULL;
    g_unlink(page);
    g_rmdir(folder);
    return hashes;
}

/* The first frame at which the run here has another hash, or -1. */
static int find_parting(const DjLevel *level, const char *line)
{
    g_auto(GStrv) hashes = g_strsplit(line, " ", -1);
    g_autoptr(DjWorld) world = dj_world_create_solved(level, NULL);

    for (int frame = 0; world && frame <= N_FRAMES; frame++) {
        if (!hashes[frame] || g_ascii_strtoull(hashes[frame], NULL, 16) != dj_world_hash(world))
            return frame;
        if (!dj_world_advance(world, NULL))
            break;
    }
    return -1;
}

void dj_audit_browser(DjAudit *audit, const DjModule *module, const DjPack *levels)
{
    if (module->is_bundled || dj_pack_n_levels(levels) == 0)
        return;

    const DjRegistry *registry = dj_level_registry(dj_pack_level(levels, 0));
    const DjFormat *format = dj_registry_find_format(registry, "html");
    g_autofree char *stem = g_strndup(module->path, strlen(module->path) - strlen(".so"));
    g_autofree char *object = g_strconcat(stem, ".wasm.o", NULL);
    g_autofree char *node = g_find_program_in_path("node");
    g_autoptr(GError) error = NULL;

    audit->excuse[DJ_AUDIT_BROWSER] = !g_file_test(object, G_FILE_TEST_EXISTS)
                                          ? _("there is no NAME.wasm.o beside the module")
                                      : !format ? _("this Dejeweled cannot export web pages")
                                      : !node   ? _("it takes Node.js")
                                                : NULL;
    if (audit->excuse[DJ_AUDIT_BROWSER] || !format)
        return;

    g_autofree char *hashes = run_in_page(format, node, levels, &error);
    g_auto(GStrv) lines = g_strsplit(hashes ?: "", "\n", -1);

    audit->ran[DJ_AUDIT_BROWSER] = true;
    if (!hashes)
        dj_audit_fail(audit, DJ_AUDIT_BROWSER, "%s", error->message);
    for (int i = 0; hashes && i < dj_pack_n_levels(levels); i++) {
        int frame =
            find_parting(dj_pack_level(levels, i), i < (int)g_strv_length(lines) ? lines[i] : "");

        if (frame >= 0)
            dj_audit_fail(audit, DJ_AUDIT_BROWSER,
                          _("the bits differ from frame %d on; use dj_sin() and its kin, keep "
                            "pointers, long and size_t out of the state, and build both from one "
                            "source"),
                          frame);
    }
}
