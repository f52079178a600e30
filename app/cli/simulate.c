#include <dejeweled/world.h>
#include <glib/gi18n-lib.h>
#include <inttypes.h>

#include "cli.h"
#include "level/prefab.h"
#include "parts/values.h"
#include "world/stage.h"

typedef struct {
    int frames;
    int every; /* 0 for the last frame only. */
    gboolean forces, hash, solution;
} Request;

static void append_field(GString *row, double number)
{
    char buffer[DJ_NUMBER_SIZE];

    g_string_append_c(row, ',');
    g_string_append(row, dj_format_number(buffer, number));
}

static void print_rows(DjWorld *world, const Request *request)
{
    g_autoptr(GString) row = g_string_new(NULL);
    char time[DJ_NUMBER_SIZE];

    dj_format_number(time, (double)dj_world_frame(world) / DJ_FRAME_RATE);
    dj_level_foreach(dj_world_level(world), slot) {
        DjActor actor = dj_world_actor(world, slot);
        if (!dj_actor_exists(actor) ||
            (request->forces ? !dj_actor_has_force(actor)
                             : !dj_part_is_particle(dj_actor_part(actor))))
            continue;
        const char *id = dj_part_id(dj_actor_part(actor));
        /* Of the signs that start a formula in a spreadsheet, an id can only have the minus. */
        g_string_printf(row, "%s,%s%s", time, id[0] == '-' ? "'" : "", id);
        if (request->forces) {
            append_field(row, dj_actor_force(actor));
            append_field(row, dj_actor_is_broken(actor));
        } else {
            append_field(row, dj_actor_position(actor, 0).x);
            append_field(row, dj_actor_position(actor, 0).y);
            append_field(row, dj_actor_velocity(actor, 0).x);
            append_field(row, dj_actor_velocity(actor, 0).y);
        }
        dj_cli_print("%s", row->str);
    }
}

static bool simulate(const DjLevel *level, const Request *request, GError **error)
{
    g_autoptr(DjWorld) world =
        request->solution ? dj_world_new_solved(level, error) : dj_world_new(level, error);

    if (!world)
        return false;
    if (!request->hash)
        dj_cli_print("%s", request->forces ? "time,id,force,broken" : "time,id,x,y,vx,vy");
    for (int frame = 0; frame <= request->frames; frame++) {
        if (frame > 0 && !dj_world_step(world, error))
            return false;
        if (!request->hash &&
            (request->every ? frame % request->every == 0 : frame == request->frames))
            print_rows(world, request);
    }
    if (request->hash)
        dj_cli_print("%016" PRIx64, dj_world_hash(world));
    return true;
}

/* As in a level file, so that a script means the same in every locale. */
static bool parse_numbers(Request *request, const char *seconds, const char *every, GError **error)
{
    enum { MOST_SECONDS = INT32_MAX / DJ_FRAME_RATE };
    static const DjProperty seconds_option = {"--seconds", DJ_NUMBER, .max = MOST_SECONDS};
    static const DjProperty every_option = {"--every", DJ_INTEGER, .min = 1, .max = INFINITY};
    DjFault fault;
    DjValue duration;
    DjValue stride = {.number = 0};

    if (!dj_value_parse(&seconds_option, seconds, &duration, &fault) ||
        (every && !dj_value_parse(&every_option, every, &stride, &fault)))
        return dj_fail_with(error, NULL, &fault);
    request->frames = (int)lround(duration.number * DJ_FRAME_RATE);
    request->every = (int)stride.number;
    return true;
}

static DjExit run(const DjCliCommand *command, char **argv)
{
    g_autofree char *seconds = NULL;
    g_autofree char *every = NULL;
    int number = 0;
    Request request = {0};
    const GOptionEntry options[] = {
        {"seconds", 's', 0, G_OPTION_ARG_STRING, &seconds, N_("How long to run"), "S"},
        {"every", 0, 0, G_OPTION_ARG_STRING, &every, N_("Print every Nth frame, from frame 0"),
         "N"},
        {"forces", 0, 0, G_OPTION_ARG_NONE, &request.forces,
         N_("Print time,id,force,broken for each constraint")},
        {"hash", 0, 0, G_OPTION_ARG_NONE, &request.hash,
         N_("Print only a hash of the final state")},
        {"solution", 0, 0, G_OPTION_ARG_NONE, &request.solution, N_("Add the level's solution")},
        {"level", 0, 0, G_OPTION_ARG_INT, &number, N_("Which level of a pack, from 1"), "N"},
        {NULL},
    };
    g_auto(GStrv) files = dj_cli_parse(command, argv, options, 1, 1);
    g_autoptr(GError) error = NULL;

    if (!files)
        return DJ_EXIT_USAGE;
    if (!seconds)
        return dj_cli_misused(command, _("say how long to run with --seconds"));
    if (!parse_numbers(&request, seconds, every, &error))
        return dj_cli_misused(command, "%s", error->message);

    g_autoptr(DjRegistry) registry = dj_cli_registry();
    g_autoptr(DjPack) pack = dj_cli_open(registry, files[0], &error);
    const DjLevel *level = pack ? dj_cli_pick_level(pack, number, &error) : NULL;
    return level && dj_level_check_prefabs(level, NULL, &error) && simulate(level, &request, &error)
               ? DJ_EXIT_OK
               : dj_cli_failed(error);
}

const DjCliCommand dj_cli_simulate = {
    "simulate",
    N_("FILE --seconds S"),
    N_("Runs a level and prints where its particles are"),
    N_("Prints CSV, time,id,x,y,vx,vy, for each particle at the last frame, in metres and "
       "seconds.\n"
       "There are 60 frames a second. A rod in tension has a positive force.\n\n"
       "Example: dejeweled-cli simulate swing.djlevel --seconds 2 --every 6"),
    run,
};
