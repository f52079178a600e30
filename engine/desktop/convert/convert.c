#include "convert/convert.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "base/text.h"
#include "level/files.h"
#include "level/host.h"
#include "level/merge.h"
#include "level/prefab.h"
#include "level/shipment.h"
#include "modules/error.h"
#include "modules/guard.h"
#include "proof/verify.h"

void dj_job_clear(DjJob *job)
{
    g_clear_pointer(&job->notes, g_ptr_array_unref);
    g_clear_pointer(&job->withheld, g_strfreev);
    g_free(job->question.path);
    g_free(job->question.excerpt);
    job->question = (DjQuestion){0};
}

const DjPart *dj_job_options(const DjJob *job)
{
    return job->options;
}

static GPtrArray *notes_of(DjJob *job)
{
    if (!job->notes)
        job->notes = g_ptr_array_new_with_free_func(g_free);
    return job->notes;
}

void dj_job_note(DjJob *job, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_ptr_array_add(notes_of(job), g_utf8_make_valid(note, -1));
}

void dj_job_ask(DjJob *job, const char *option, const char *excerpt)
{
    g_return_if_fail(dj_part_find_property(job->options, option));

    job->question.option = dj_part_find_property(job->options, option);
    g_free(job->question.excerpt);
    job->question.excerpt = g_utf8_make_valid(excerpt ? excerpt : "", -1);
}

bool dj_job_progress(DjJob *job, double fraction, GError **error)
{
    dj_guard_note_progress();
    if (job->progress)
        job->progress(fraction, job->progress_data);
    return !g_cancellable_set_error_if_cancelled(job->cancellable, error);
}

GBytes *dj_job_read_asset(DjJob *job, const DjLevel *level, const char *asset, GError **error)
{
    g_return_val_if_fail(job->shipment, NULL);
    return dj_shipment_read(job->shipment, level, asset, error);
}

char *dj_job_name_asset(DjJob *job, const DjLevel *level, const char *asset, GBytes *contents)
{
    g_return_val_if_fail(job->shipment, NULL);
    return dj_shipment_name(job->shipment, level, asset, contents);
}

void dj_job_merge(DjJob *job, DjLevel *level, const DjLevel *other)
{
    g_autoptr(DjLevel) named = dj_level_copy(other);

    if (!other->name)
        dj_level_set_name(named, job->question.path);
    dj_level_merge(level, named, notes_of(job));
}

/* A stranger's format may fail without a word. */
static bool format_failed(const DjJob *job, const char *path, GError **error)
{
    if (error && !*error)
        dj_fail_at(error, path, 0, _("the format “%s” failed"), job->format->name);
    return false;
}

/* Adds to `sources` the file and all others that the format reads for it. */
static bool read_file(DjJob *job, const char *path, DjLevel *level, GPtrArray *sources,
                      GError **error)
{
    const DjPart *shared = job->options;
    GPtrArray *outer = dj_record_reads(sources);
    g_autoptr(DjLevel) before = dj_level_n_parts(level) == 0 ? dj_level_copy(level) : NULL;

    if (job->answers && g_hash_table_contains(job->answers, path))
        job->options = g_hash_table_lookup(job->answers, path);
    job->question.option = NULL;
    g_free(job->question.path);
    job->question.path = g_strdup(path);
    g_ptr_array_add(sources, dj_real_path(path));

    bool is_read = false;
    DJ_CALL_TABLE(level->registry, job->format, "read",
                  is_read = job->format->read(job, path, level, error));
    is_read = dj_registry_is_sound(level->registry, error && !*error ? error : NULL) && is_read;
    job->options = shared;
    dj_record_reads(outer);
    if (is_read && before) {
        g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
        dj_level_keep_records(level, before, path, notes);
        for (guint i = 0; i < notes->len; i++)
            dj_job_note(job, "%s", (const char *)notes->pdata[i]);
    }
    return is_read;
}

bool dj_import(DjJob *job, const char *const *paths, DjLevel *level, GError **error)
{
    g_return_val_if_fail(job->format->read, false);
    g_autoptr(DjLevel) edited = dj_level_copy(level);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) homes = g_ptr_array_new_with_free_func(g_free);

    for (int i = 0; paths[i]; i++) {
        if (!read_file(job, paths[i], edited, sources, error))
            return format_failed(job, paths[i], error);
        if (dj_level_n_parts(edited) > DJ_MAX_PARTS)
            return dj_fail_at(error, paths[i], 0, _("there are more than %d parts"), DJ_MAX_PARTS);
        g_ptr_array_add(homes, dj_real_folder(paths[i]));
    }
    dj_level_adopt(level, edited);
    dj_paths_extend(&level->host->origin.sources, sources);
    dj_paths_extend(&level->host->origin.homes, homes);
    return true;
}

static bool is_proven(DjJob *job, const DjPack *pack, GError **error)
{
    g_autoptr(GPtrArray) verdicts =
        dj_verify(pack, false, job->cancellable, job->progress, job->progress_data, error);
    g_autoptr(GString) faults = g_string_new(NULL);

    for (guint i = 0; verdicts && i < verdicts->len; i++) {
        const GPtrArray *errors = ((const DjVerdict *)verdicts->pdata[i])->errors;
        for (guint k = 0; k < errors->len; k++)
            g_string_append_printf(faults, "%s%s", faults->len ? "\n" : "",
                                   (const char *)errors->pdata[k]);
    }
    if (faults->len > 0)
        g_set_error_literal(error, DJ_ERROR, DJ_ERROR_UNPROVEN, faults->str);
    return verdicts && faults->len == 0;
}

static bool spares_inputs(const DjPack *pack, const char *path, GError **error)
{
    int count = dj_pack_n_levels(pack);
    g_autofree const DjLevel **levels = g_new(const DjLevel *, count);

    for (int i = 0; i < count; i++)
        levels[i] = dj_pack_level(pack, i);
    return dj_levels_spare_inputs(levels, count, path, false, error);
}

/* Gives the format levels whose asset paths start from the output's folder, and whose assets can
 * only be read through the job's shipment. */
static GBytes *run_writer(DjJob *job, const DjPack *pack, const char *path, GError **error)
{
    const DjRegistry *registry =
        dj_pack_n_levels(pack) > 0 ? dj_level_registry(dj_pack_level(pack, 0)) : NULL;
    g_autoptr(DjPack) rebased = dj_pack_copy(pack);
    g_autofree char *folder = dj_real_folder(path);
    g_autoptr(GError) fault = NULL;

    if (job->format->flags & DJ_SHIPS)
        dj_pack_set_verified(rebased, !job->unverified);
    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        g_autoptr(DjLevel) level = dj_level_rebase(dj_pack_level(pack, i), folder);
        dj_shipment_take_level(job->shipment, level);
        dj_pack_replace(rebased, i, level);
    }

    g_autoptr(GBytes) bytes = NULL;
    DJ_CALL_TABLE(registry, job->format, "write", bytes = job->format->write(job, rebased, &fault));
    if (!dj_registry_is_sound(registry, error) ||
        !dj_shipment_is_cleared(job->shipment, &job->withheld, error))
        return NULL;
    if (!bytes && fault)
        g_propagate_error(error, g_steal_pointer(&fault));
    else if (!bytes)
        format_failed(job, path, error);
    return g_steal_pointer(&bytes);
}

/* The list of files comes before the proof, which is slow. */
static GBytes *make_bytes(DjJob *job, const DjPack *pack, const char *path, GError **error)
{
    g_autoptr(DjShipment) shipment = dj_shipment_new(pack, job->included);
    bool ships = job->format->flags & DJ_SHIPS;

    for (int i = 0; ships && i < dj_pack_n_levels(pack); i++)
        dj_shipment_vet(shipment, dj_pack_level(pack, i));
    if (ships && (!dj_shipment_is_cleared(shipment, &job->withheld, error) ||
                  (!job->unverified && !is_proven(job, pack, error))))
        return NULL;
    job->shipment = shipment;
    job->output = path;
    GBytes *bytes = run_writer(job, pack, path, error);
    for (int i = 0; dj_shipment_is_unused(shipment) && i < dj_pack_n_levels(pack); i++)
        if (dj_level_has_packed_assets(dj_pack_level(pack, i)))
            dj_job_note(
                job, _("%s: its assets stay in the pack; converting to a .djlevel brings them out"),
                dj_level_name(dj_pack_level(pack, i)));
    job->shipment = NULL;
    job->output = NULL;
    return bytes;
}

/* A format reads by path, so the bytes go to a hidden file beside the output, from where the paths
 * inside them hold. */
static bool reads_back(const DjJob *job, const DjRegistry *registry, GBytes *bytes,
                       const char *path, GError **error)
{
    g_autofree char *folder = dj_real_folder(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *trial =
        g_strdup_printf("%s/.%08x%08x-%s", folder, g_random_int(), g_random_int(), name);
    g_auto(DjJob) reading = {job->format, job->options, .cancellable = job->cancellable};
    g_autoptr(DjLevel) level = dj_level_new(registry);
    g_autoptr(GError) fault = NULL;

    bool is_written = dj_write_file(trial, bytes, &fault);
    bool is_read = is_written && dj_import(&reading, DJ_ON(trial), level, &fault);
    g_unlink(trial);
    if (is_read)
        return true;

    g_autofree char *hidden = g_filename_display_name(trial);
    g_autofree char *shown = g_filename_display_name(is_written ? name : path);
    GString *message = g_string_new(fault->message);
    g_string_replace(message, hidden, shown, 0);
    g_free(fault->message);
    fault->message = g_string_free(message, FALSE);
    if (is_written)
        dj_explain_unreadable(&fault, path);
    g_propagate_error(error, g_steal_pointer(&fault));
    return false;
}

static bool is_readable_pack(const DjRegistry *registry, GBytes *bytes, const char *path,
                             GError **error)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autoptr(DjPack) pack = dj_size_is_within_limit(name, g_bytes_get_size(bytes), error)
                                 ? dj_pack_parse(registry, bytes, name, error)
                                 : NULL;

    if (!pack)
        dj_explain_unreadable(error, path);
    return pack != NULL;
}

static bool is_readable(const DjJob *job, const DjPack *pack, GBytes *bytes, const char *path,
                        GError **error)
{
    if (dj_pack_n_levels(pack) == 0)
        return true;

    const DjRegistry *registry = dj_level_registry(dj_pack_level(pack, 0));
    if (job->format->read)
        return reads_back(job, registry, bytes, path, error);
    return !dj_words_contain(job->format->extensions, "djpack") ||
           is_readable_pack(registry, bytes, path, error);
}

/* An export is whole without the prefabs' files, and does not name them. */
static DjPack *unlink_prefabs(const DjPack *linked, GError **error)
{
    g_autoptr(DjPack) pack = dj_pack_copy(linked);

    for (int i = 0; i < dj_pack_n_levels(linked); i++) {
        g_autoptr(DjLevel) level = dj_level_copy(dj_pack_level(linked, i));

        if (!dj_level_follow_prefabs(level, NULL, error)) {
            g_prefix_error(error, "%s: ", dj_level_name(level));
            return NULL;
        }
        dj_level_unlink_all(level);
        dj_pack_replace(pack, i, level);
    }
    return g_steal_pointer(&pack);
}

bool dj_export(DjJob *job, const DjPack *linked, const char *path, GError **error)
{
    g_return_val_if_fail(job->format->write, false);

    g_clear_pointer(&job->withheld, g_strfreev);
    g_autoptr(DjPack) pack = unlink_prefabs(linked, error);
    if (!pack)
        return false;
    if (!(job->format->flags & DJ_HOLDS_PACK) && dj_pack_n_levels(pack) != 1)
        return dj_refuse(error, _("the format “%s” holds one level, but there are %d"),
                         job->format->name, dj_pack_n_levels(pack));
    if (!spares_inputs(pack, path, error))
        return false;

    g_autoptr(GBytes) bytes = make_bytes(job, pack, path, error);
    return bytes && is_readable(job, pack, bytes, path, error) && dj_job_progress(job, 1, error) &&
           dj_write_file(path, bytes, error);
}

DjLevel *dj_level_open(const DjRegistry *registry, const char *path, GPtrArray *notes,
                       GError **error)
{
    const DjFormat *format = dj_registry_format_for_path(registry, path, false);

    if (!format)
        return dj_level_load_unclaimed(registry, path, error);

    g_autoptr(DjPart) options = dj_part_new_options(format->properties, format->n_properties);
    g_auto(DjJob) job = {format, options};
    g_autoptr(DjLevel) level = dj_level_new(registry);

    dj_level_set_name(level, path);
    if (!dj_import(&job, (const char *const[]){path, NULL}, level, error))
        return NULL;
    if (notes && job.notes)
        g_ptr_array_extend_and_steal(notes, g_steal_pointer(&job.notes));
    return g_steal_pointer(&level);
}
