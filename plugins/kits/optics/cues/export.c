/* Writes a level's cues as JSON, in the shape that data/cues.fbs describes. */
#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>

#include "../cue-list.h"
#include "common/importing.h"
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

static JsonObject *describe_track(const DjLevel *level, const DjPart *track)
{
    g_autoptr(GArray) cues = list_cues(level, track);
    JsonObject *object = json_object_new();
    JsonArray *list = json_array_new();

    for (guint i = 0; i < cues->len; i++)
        json_array_add_object_element(list, describe_cue(&g_array_index(cues, TimedCue, i)));
    json_object_set_string_member(object, "id", dj_part_id(track));
    json_object_set_array_member(object, "cues", list);
    return object;
}

static GBytes *write_cues(DjJob *job, const DjPack *pack, GError **error)
{
    const DjLevel *level = dj_pack_level(pack, 0);
    if (!import_needs_type(level, "cue-track", dj_level_name(level), error))
        return NULL;

    g_autoptr(JsonObject) root = json_object_new();
    JsonArray *tracks = json_array_new();

    json_object_set_string_member(root, "title", dj_level_title(level));
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (g_str_equal(dj_part_type_name(part), "cue-track"))
            json_array_add_object_element(tracks, describe_track(level, part));
        if (g_str_equal(dj_part_type_name(part), "music") && !json_object_has_member(root, "music"))
            json_object_set_string_member(root, "music", dj_part_text(part, "sound-file"));
    }
    json_object_set_array_member(root, "tracks", tracks);
    if (json_array_get_length(tracks) == 0)
        dj_job_note(job, _("The level has no cue tracks, so the file lists none."));

    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), root);
    g_autofree char *json = json_to_string(node, TRUE);
    return g_string_free_to_bytes(g_string_append_c(g_string_new(json), '\n'));
}

const DjFormat cue_json_format = {
    .name = "cues",
    .label = N_("Cues as JSON"),
    .extensions = "cues",
    .write = write_cues,
};
