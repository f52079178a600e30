#include "play/convert.h"

#include <glib/gi18n-lib.h>

#include "level/level-private.h"
#include "play/verify.h"

void dj_job_clear(DjJob *job)
{
    g_clear_pointer(&job->notes, g_ptr_array_unref);
    g_free(job->question.path);
    g_free(job->question.excerpt);
    job->question = (DjQuestion){0};
}

const DjPart *dj_job_options(const DjJob *job)
{
    return job->options;
}

void dj_job_note(DjJob *job, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    if (!job->notes)
        job->notes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(job->notes, g_utf8_make_valid(note, -1));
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
    if (job->progress)
        job->progress(fraction, job->progress_data);
    return !g_cancellable_set_error_if_cancelled(job->cancellable, error);
}

/* A stranger's format may fail without a word. */
static bool format_failed(const DjJob *job, const char *path, GError **error)
{
    if (error && !*error)
        dj_fail_at(error, path, 0, _("the format “%s” failed"), job->format->name);
    return false;
}

static bool read_file(DjJob *job, const char *path, DjLevel *level, GError **error)
{
    const DjPart *shared = job->options;

    if (job->answers && g_hash_table_contains(job->answers, path))
        job->options = g_hash_table_lookup(job->answers, path);
    job->question.option = NULL;
    bool is_read = job->format->read(job, path, level, error);
    job->options = shared;
    g_free(job->question.path);
    job->question.path = g_strdup(path);
    return is_read;
}

bool dj_import(DjJob *job, const char *const *paths, DjLevel *level, GError **error)
{
    g_return_val_if_fail(job->format->read, false);
    g_autoptr(DjLevel) edited = dj_level_copy(level);

    for (int i = 0; paths[i]; i++) {
        if (!read_file(job, paths[i], edited, error))
            return format_failed(job, paths[i], error);
        if (dj_level_n_parts(edited) > DJ_MAX_PARTS)
            return dj_fail_at(error, paths[i], 0, _("there are more than %d parts"), DJ_MAX_PARTS);
    }
    dj_level_adopt(level, edited);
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

bool dj_export(DjJob *job, const DjPack *pack, const char *path, GError **error)
{
    g_return_val_if_fail(job->format->write, false);

    if (!(job->format->flags & DJ_HOLDS_PACK) && dj_pack_n_levels(pack) != 1) {
        g_set_error(error, DJ_ERROR, DJ_ERROR_USAGE,
                    _("the format “%s” holds one level, but there are %d"), job->format->name,
                    dj_pack_n_levels(pack));
        return false;
    }
    if ((job->format->flags & DJ_SHIPS) && !job->unverified && !is_proven(job, pack, error))
        return false;

    g_autoptr(DjPack) rebased = dj_pack_copy(pack);
    g_autofree char *folder = g_path_get_dirname(path);
    if (job->format->flags & DJ_SHIPS)
        dj_pack_set_verified(rebased, !job->unverified);
    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        g_autoptr(DjLevel) level = dj_level_rebase(dj_pack_level(pack, i), folder);
        dj_pack_replace(rebased, i, level);
    }

    g_autoptr(GBytes) bytes = job->format->write(job, rebased, error);
    if (!bytes)
        return format_failed(job, path, error);
    return dj_job_progress(job, 1, error) && dj_write_file(path, bytes, error);
}

DjLevel *dj_level_open(const DjRegistry *registry, const char *path, GPtrArray *notes,
                       GError **error)
{
    const DjFormat *format = dj_registry_format_for_path(registry, path, false);
    const DjFormat *writer = dj_registry_format_for_path(registry, path, true);

    if (!format && writer) {
        dj_fail_at(error, path, 0, _("the format “%s” can be exported, but not imported"),
                   writer->name);
        return NULL;
    }
    if (!format)
        return dj_level_load(registry, path, error);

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
