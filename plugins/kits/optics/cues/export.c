/* Writes a level's cues as JSON, in the shape that data/cues.fbs describes. */
#include <glib/gi18n-lib.h>

#include "../cue-list.h"
#include "common/importing.h"
#include "common/json-printer.h"
#include "cues.h"

static JsonObject *describe_cue(const TimedCue *cue)
{
    static const char *const numbers[] = {"duration", "level", "value"};
    JsonObject *object = json_object_new();

    json_object_set_double_member(object, "time", cue->time);
    for (int i = 0; i < DJ_COUNT(numbers); i++)
        json_object_set_double_member(object, numbers[i], dj_part_number(cue->part, numbers[i]));
    json_object_set_string_member(object, "label", dj_part_text(cue->part, "label"));
    return object;
}

static void put_track(Printer *out, const DjLevel *level, const DjPart *track)
{
    DJ_AUTOFREE TimedCues cues = list_cues(level, track);

    printer_begin(out, NULL, '{');
    printer_put_text(out, "id", dj_part_id(track));
    printer_begin(out, "cues", '[');
    for (int i = 0; i < cues.count; i++)
        printer_put_object(out, NULL, describe_cue(&cues.items[i]));
    printer_end(out, ']');
    printer_end(out, '}');
}

static const DjPart *first_of_type(const DjLevel *level, const char *type_name)
{
    dj_level_foreach(level, slot)
        if (g_str_equal(dj_part_type_name(dj_level_get(level, slot)), type_name))
            return dj_level_get(level, slot);
    return NULL;
}

static GBytes *write_cues(DjJob *job, const DjPack *pack, GError **error)
{
    const DjLevel *level = dj_pack_level(pack, 0);
    const DjPart *music = first_of_type(level, "music");

    if (!import_needs_type(level, "cue-track", dj_level_name(level), error))
        return NULL;
    if (!first_of_type(level, "cue-track"))
        dj_job_note(job, _("The level has no cue tracks, so the file lists none."));

    g_auto(Printer) out = printer_new();
    printer_begin(&out, NULL, '{');
    printer_put_text(&out, "title", dj_level_title(level));
    if (music)
        printer_put_text(&out, "music", dj_part_text(music, "sound-file"));
    printer_begin(&out, "tracks", '[');
    dj_level_foreach(level, slot)
        if (g_str_equal(dj_part_type_name(dj_level_get(level, slot)), "cue-track"))
            put_track(&out, level, dj_level_get(level, slot));
    printer_end(&out, ']');
    printer_end(&out, '}');
    return printer_finish(&out);
}

const DjFormat cue_json_format = {
    .name = "cues",
    .label = N_("Cues as JSON"),
    .extensions = "cues",
    .write = write_cues,
};
