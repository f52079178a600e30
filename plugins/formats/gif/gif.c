/* A run or a solution, as an animated GIF. The level is run twice: once to find the length, the
 * framing and the colours, and again to draw. Memory so stays the same for any length. */
#include <cgif.h>
#include <glib/gi18n-lib.h>

#include "palette.h"
#include "picture.h"

#define USUAL_WIDTH 640
#define USUAL_SECONDS 5
#define LONGEST_SOLUTION_SECONDS 60
#define SECONDS_AFTER_OUTCOME 1
#define MOST_SAMPLES 16
#define REHEARSAL_SHARE 0.2 /* Of the progress. */

static const DjProperty options[] = {
    PICTURE_TIME_OPTION(N_("Start"), N_("The moment of the run at which the animation starts.")),
    {.name = "seconds",
     .kind = DJ_NUMBER,
     .label = N_("Length"),
     .help = N_("How much of the run to show. Left out, it is 5 seconds, or until a second after "
                "a solution has won or lost."),
     .unit = "s",
     .max = 600,
     .flags = DJ_ABOVE_MIN,
     .absent = N_("Automatic")},
    {.name = "fps",
     .kind = DJ_INTEGER,
     .label = N_("Pictures a second"),
     .help = N_("Browsers play no more than 50."),
     .fallback = {.number = 25},
     .min = 1,
     .max = 50},
    {.name = "speed",
     .kind = DJ_NUMBER,
     .label = N_("Speed"),
     .help = N_("Below 1 is slow motion."),
     .fallback = {.number = 1},
     .min = 0.05,
     .max = 20},
    {.name = "loop",
     .kind = DJ_FLAG,
     .label = N_("Loop"),
     .help = N_("Start again after the last picture."),
     .fallback = {.flag = true}},
    PICTURE_OPTIONS(4096),
};

typedef struct {
    DjJob *job;
    Picture picture;
    DjWorld *world;
    Palette *palette;
    int first, last; /* Frames of the run. */
} Film;

static void film_clear(Film *film)
{
    picture_clear(&film->picture);
    g_clear_pointer(&film->world, dj_world_free);
    g_clear_pointer(&film->palette, palette_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Film, film_clear)

/* Keeps evenly spaced frames of a run of unknown length, by dropping every other when full. */
static void keep_sample(GPtrArray *samples, int *spacing, int index, const DjFrame *frame)
{
    if (index % *spacing != 0)
        return;
    g_ptr_array_add(samples, dj_frame_ref(frame));
    if (samples->len <= MOST_SAMPLES)
        return;
    for (guint i = 1; i < samples->len; i++)
        g_ptr_array_remove_index(samples, i);
    *spacing *= 2;
}

static void sample_colors(Film *film, const GPtrArray *samples)
{
    for (guint i = 0; i < samples->len; i++) {
        picture_show(&film->picture, dj_frame_ref(samples->pdata[i]));
        cairo_surface_t *image = picture_to_image(&film->picture);
        palette_sample(film->palette, image);
        cairo_surface_destroy(image);
    }
}

/* Whether the run's outcome will set the length. */
static bool choose_length(Film *film)
{
    const DjPart *values = dj_job_options(film->job);
    double seconds = dj_part_number(values, "seconds");
    bool until_decided = seconds == 0 && dj_part_flag(values, "solution");

    if (until_decided)
        seconds = LONGEST_SOLUTION_SECONDS;
    else if (seconds == 0)
        seconds = USUAL_SECONDS;
    film->last = film->first + (int)ceil(seconds * DJ_FRAME_RATE - 1e-6);
    return until_decided;
}

static bool rehearse(Film *film, GError **error)
{
    g_autoptr(GBytes) start = dj_world_snapshot(film->world);
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func((GDestroyNotify)dj_frame_unref);
    bool until_decided = choose_length(film);
    int spacing = 1, planned = MAX(film->last - film->first, 1);

    for (int index = 0; film->first + index <= film->last; index++) {
        double progress = REHEARSAL_SHARE * (1 + (double)index / planned) / 2;

        if (!picture_run(film->job, film->world, film->first + index, progress, progress, error))
            return false;
        g_autoptr(DjFrame) frame = dj_frame_capture(film->world);
        picture_take_in(&film->picture, frame);
        keep_sample(samples, &spacing, index, frame);
        if (until_decided && dj_frame_outcome(frame) != DJ_UNDECIDED) {
            film->last =
                MIN(film->last, film->first + index + SECONDS_AFTER_OUTCOME * DJ_FRAME_RATE);
            until_decided = false;
        }
    }
    if (until_decided) {
        film->last = film->first + USUAL_SECONDS * DJ_FRAME_RATE;
        dj_job_note(film->job, _("The solution neither wins nor loses within a minute, so only its "
                                 "first five seconds are shown."));
    }
    sample_colors(film, samples);
    dj_world_restore(film->world, start);
    return true;
}

/* Shows the run at a frame that need not be whole. `before` keeps the frame before the world's. */
static bool show_moment(Film *film, double moment, DjFrame **before, double progress,
                        GError **error)
{
    int next = (int)ceil(moment - 1e-6);

    if (next > dj_world_frame(film->world)) {
        if (!picture_run(film->job, film->world, next - 1, progress, progress, error))
            return false;
        dj_frame_unref(*before);
        *before = dj_frame_capture(film->world);
        if (!dj_world_step(film->world, error))
            return false;
    }
    g_autoptr(DjFrame) after = dj_frame_capture(film->world);
    picture_show(&film->picture, next - moment > 1e-6
                                     ? dj_frame_blend(*before, after, 1 - (next - moment))
                                     : dj_frame_ref(after));
    return dj_job_progress(film->job, progress, error);
}

static bool fail_to_encode(GError **error)
{
    g_set_error_literal(error, DJ_ERROR, DJ_ERROR_UNSUPPORTED,
                        _("The animation could not be encoded"));
    return false;
}

static bool add_picture(Film *film, CGIF *gif, int delay, GError **error)
{
    g_autofree guint8 *indices = g_malloc_n(film->picture.width, film->picture.height);
    cairo_surface_t *image = picture_to_image(&film->picture);
    bool drawn = cairo_surface_status(image) == CAIRO_STATUS_SUCCESS;
    CGIF_FrameConfig config = {
        .pImageData = indices,
        .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = delay,
    };

    palette_map(film->palette, image, indices);
    cairo_surface_destroy(image);
    return (drawn && cgif_addframe(gif, &config) == CGIF_OK) || fail_to_encode(error);
}

static bool add_pictures(Film *film, CGIF *gif, GError **error)
{
    double rate = dj_part_number(dj_job_options(film->job), "fps");
    double stride = dj_part_number(dj_job_options(film->job), "speed") * DJ_FRAME_RATE / rate;
    int count = MAX((int)lround((film->last - film->first) / stride), 1);
    g_autoptr(DjFrame) before = dj_frame_capture(film->world);

    for (int i = 0; i < count; i++) {
        double progress = REHEARSAL_SHARE + (1 - REHEARSAL_SHARE) * i / count;
        /* Delays are whole hundredths of a second. Rounding the moments keeps the total true. */
        int delay = (int)(lround(100 * (i + 1) / rate) - lround(100 * i / rate));

        if (!show_moment(film, film->first + i * stride, &before, progress, error) ||
            !add_picture(film, gif, delay, error))
            return false;
    }
    return true;
}

static int append(void *data, const uint8_t *bytes, size_t count)
{
    g_string_append_len(data, (const char *)bytes, (gssize)count);
    return 0;
}

static GBytes *encode(Film *film, GError **error)
{
    g_autoptr(GString) file = g_string_new(NULL);
    int n_colors;
    guint8 *colors = palette_choose(film->palette, &n_colors);
    bool loops = dj_part_flag(dj_job_options(film->job), "loop");
    CGIF *gif = cgif_newgif(&(CGIF_Config){
        .pGlobalPalette = colors,
        .numGlobalPaletteEntries = n_colors,
        .attrFlags = CGIF_ATTR_IS_ANIMATED | (loops ? 0 : CGIF_ATTR_NO_LOOP),
        .width = film->picture.width,
        .height = film->picture.height,
        .pWriteFn = append,
        .pContext = file,
    });
    bool done = gif ? add_pictures(film, gif, error) : fail_to_encode(error);

    if (gif && cgif_close(gif) != CGIF_OK && done)
        done = fail_to_encode(error);
    return done ? g_string_free_to_bytes(g_steal_pointer(&file)) : NULL;
}

static GBytes *write_gif(DjJob *job, const DjPack *pack, GError **error)
{
    g_auto(Film) film = {
        .job = job,
        .palette = palette_new(),
        .first = (int)lround(dj_part_number(dj_job_options(job), "time") * DJ_FRAME_RATE),
    };

    picture_init_for_job(&film.picture, job, dj_pack_level(pack, 0), USUAL_WIDTH);
    film.world = picture_start_run(&film.picture, job, error);
    if (!film.world || !picture_run(job, film.world, film.first, 0, REHEARSAL_SHARE / 2, error) ||
        !rehearse(&film, error))
        return NULL;
    dj_job_note(job, _("An animation holds none of the level's physics, no sound and at most 255 "
                       "colours."));
    return encode(&film, error);
}

static const DjFormat gif_format = {
    .name = "gif",
    .label = N_("Animated GIF"),
    .extensions = "gif",
    DJ_PROPERTIES(options),
    .write = write_gif,
};

static const DjFormat *const formats[] = {&gif_format, NULL};

DJ_PLUGIN(.label = N_("Animated GIFs"), .formats = formats);
