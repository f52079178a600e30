#include "targets.h"

#include <archive.h>
#include <archive_entry.h>
#include <ftw.h>
#include <glib/gstdio.h>

#include "convert/convert.h"
#include "edit/clip.h"
#include "exercise.h"
#include "level/level-private.h"
#include "modules/modules.h"
#include "support.h"

/* Writing in place, GLib 2.74 leaves the end of a longer file behind. */
static void put_file(const char *path, const void *data, size_t size)
{
    g_remove(path);
    g_assert_true(g_file_set_contents_full(path, size ? data : "", (gssize)size,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

/* A refusal always says why, in text that a label can show. */
static bool is_accepted(const void *result, const GError *error)
{
    g_assert_true(!result != !error);
    g_assert_true(!error || (error->message[0] && g_utf8_validate(error->message, -1, NULL)));
    return result != NULL;
}

static bool read_level(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DjLevel) level = dj_level_open(test_registry(), path, NULL, &error);

    if (level)
        fuzz_exercise(level);
    return is_accepted(level, error);
}

/* Pasting twice makes every id and group name clash. */
static bool read_clipboard(const char *path)
{
    g_autofree char *text = test_read(path);
    g_autoptr(GError) error = NULL;
    g_autoptr(DjLevel) clip = dj_clip_from_text(test_registry(), text, "clipboard", &error);
    g_autoptr(DjLevel) level = dj_level_new(test_registry());

    if (!is_accepted(clip, error))
        return false;
    dj_clip_extent(clip);
    dj_edit_paste(level, clip, dj_vec(0, 0));
    dj_edit_paste(level, clip, dj_vec(3, 1));
    g_assert_cmpint(dj_level_n_parts(level), ==, 2 * (gint64)dj_level_n_parts(clip));

    g_autofree char *copied = dj_clip_to_text(level);
    g_autoptr(DjLevel) again = dj_clip_from_text(test_registry(), copied, "copied", &error);
    g_assert_no_error(error);
    g_assert_cmpint(dj_level_n_parts(again), ==, dj_level_n_parts(level));
    return true;
}

static bool read_project(const char *path)
{
    static const char level[] = "<level version='1'><particle id='a' at='0 0'/></level>";
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *listed = g_build_filename(folder, "a.djlevel", NULL);
    g_autoptr(GError) error = NULL;

    put_file(listed, level, strlen(level));
    g_autoptr(DjPack) pack = dj_pack_load(test_registry(), path, &error);
    if (!is_accepted(pack, error))
        return false;

    g_assert_true(dj_project_save(dj_pack_settings(pack), path, NULL));
    g_autoptr(DjPack) again = dj_pack_load(test_registry(), path, &error);
    g_assert_no_error(error);
    g_assert_cmpint(dj_pack_n_levels(again), ==, dj_pack_n_levels(pack));
    return true;
}

/* Checksums stop nearly every mutation of a zip. So input that is no zip is taken as a list of
 * members, and zipped: each is a name on a line and its contents, with form feeds between them. */
static void zip_members(const char *path, const char *list)
{
    g_auto(GStrv) members = g_strsplit(list, "\f", -1);
    struct archive *zip = archive_write_new();

    archive_write_set_format_zip(zip);
    archive_write_zip_set_compression_store(zip);
    g_assert_cmpint(archive_write_open_filename(zip, path), ==, ARCHIVE_OK);
    for (char **member = members; *member; member++) {
        g_auto(GStrv) halves = g_strsplit(*member, "\n", 2);
        if (g_strv_length(halves) < 2 || !halves[0][0])
            continue;
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, halves[0]);
        archive_entry_set_filetype(entry, AE_IFREG);
        if (archive_write_header(zip, entry) == ARCHIVE_OK)
            archive_write_data(zip, halves[1], strlen(halves[1]));
        archive_entry_free(entry);
    }
    archive_write_free(zip);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    return g_remove(path);
}

/* The folder around the project is left empty only if nothing was written outside the project. */
static void unpack(const DjPack *pack, const char *path)
{
    g_autofree char *around = g_strconcat(path, ".unpacked", NULL);
    g_autofree char *folder = g_build_filename(around, "project", NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *project = dj_pack_unpack(pack, folder, &error);

    is_accepted(project, error);
    g_assert_no_errno(nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS));
    g_assert_no_errno(g_rmdir(around));
}

static bool read_pack(const char *path)
{
    g_autofree char *text = test_read(path);
    g_autoptr(GError) error = NULL;

    if (!g_str_has_prefix(text, "PK"))
        zip_members(path, text);
    g_autoptr(DjPack) pack = dj_pack_load(test_registry(), path, &error);
    if (!is_accepted(pack, error))
        return false;
    if (dj_pack_n_levels(pack) > 0)
        fuzz_exercise(dj_pack_level(pack, 0));
    unpack(pack, path);
    return true;
}

static void answer(DjPart *options, const DjProperty *option, size_t pick)
{
    size_t n_choices = 0;

    while (option->choices && option->choices[n_choices].name)
        n_choices++;
    g_assert_true(dj_part_parse(
        options, option->name, n_choices ? option->choices[pick % n_choices].name : "44100", NULL));
}

/* The reader asks where a file is ambiguous. The input's length picks the answers. */
static bool read_cues(const char *path)
{
    const DjFormat *format = dj_registry_format_for_path(test_registry(), path, false);
    g_autoptr(DjPart) options = dj_part_new_options(format->properties, format->n_properties);
    g_autoptr(DjLevel) level = dj_level_new(test_registry());
    g_autofree char *text = test_read(path);

    for (int round = 0; round <= format->n_properties; round++) {
        g_auto(DjJob) job = {format, options};
        g_autoptr(GError) error = NULL;
        bool is_read = dj_import(&job, DJ_ON(path), level, &error);

        if (is_accepted(is_read ? level : NULL, error)) {
            fuzz_exercise(level);
            return true;
        }
        if (!job.question.option)
            break;
        answer(options, job.question.option, strlen(text) + round);
    }
    return false;
}

const FuzzTarget fuzz_targets[] = {
    {"level", "input.djlevel", read_level},
    {"project", "input.djproject", read_project},
    {"pack", "input.djpack", read_pack},
    {"baked", "input.djgame", fuzz_read_baked},
    {"progress", "input.txt", fuzz_read_progress},
    {"share", "input.txt", fuzz_read_share},
    {"clipboard", "input.txt", read_clipboard},
    {"xspringies", "input.xsp", read_level},
    {"svg", "input.svg", read_level},
    {"tmx", "input.tmx", read_level},
    {"tmj", "input.tmj", read_level},
    {"rube", "input.json", read_level},
    {"cues", "input.csv", read_cues},
    {NULL},
};

bool fuzz_run(const FuzzTarget *target, const char *folder, const void *data, size_t size)
{
    g_autofree char *path = g_build_filename(folder, target->file, NULL);

    put_file(path, data, size);
    return target->read(path);
}
