/* An export format for Dejeweled, which lists a level's particles. Make it your own. */
#include <dejeweled/format.h>

/* Each gives a row in the Export dialog, and a key for `convert --set`. */
static const DjProperty options[] = {
    {"scale", DJ_NUMBER, "Scale", "Units to a metre.", .fallback.number = 1, .max = 1e6},
};

/* The engine writes what this returns to the file, atomically. */
static GBytes *write_level(DjJob *job, const DjPack *pack, GError **error)
{
    const DjLevel *level = dj_pack_level(pack, 0);
    double scale = dj_part_number(dj_job_options(job), "scale");
    GString *text = g_string_new(NULL);
    int n_left_out = 0;

    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (!dj_part_is_particle(part)) {
            n_left_out++;
            continue;
        }
        /* Unlike printf(), dj_format_number() gives the same in every locale. */
        DjVec at = dj_vec_scale(dj_part_vector(part, "at"), scale);
        char x[DJ_NUMBER_SIZE];
        char y[DJ_NUMBER_SIZE];
        g_string_append_printf(text, "%s %s %s\n", dj_part_id(part), dj_format_number(x, at.x),
                               dj_format_number(y, at.y));
    }
    if (n_left_out > 0)
        dj_job_note(job, "Parts left out, since only particles are listed: %d", n_left_out);
    return g_string_free_to_bytes(text);
}

/* Add `.read` to import as well. */
static const DjFormat format = {"@NAME@", "@LABEL@", "@EXTENSION@", DJ_PROPERTIES(options),
                                .write = write_level};
static const DjFormat *const formats[] = {&format, NULL};

DJ_PLUGIN(.label = "@LABEL@", .formats = formats);
