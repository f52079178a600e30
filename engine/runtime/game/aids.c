/* Lines to aim by while building: the last run's trail, and what parts trace ahead. */
#include "game/game-struct.h"
#include "world/calls.h"
#include "world/world-struct.h"

#define TRAIL_COLOR 0x7b879480U
#define TRACE_OPACITY 0.45
#define TRACE_TOLERANCE 0.004 /* m */
#define TRAIL_SPACING_PIXELS 5.0

enum { MOST_TRACKS = 24, MOST_TRACK_POINTS = 1200 };

void dj_game_clear_trail(DjGame *game)
{
    DJ_ARRAY_EACH(track, game->trail)
        free(track->points.items);
    game->trail.count = 0;
}

static void add_track(DjGame *game, int slot)
{
    DjActor actor = dj_world_actor(game->run.world, slot);
    int body = dj_actor_body(actor).slot;

    if (game->trail.count < MOST_TRACKS && dj_actor_exists(actor) && !dj_actor_is_fixed(actor) &&
        (body < 0 || body == slot))
        DJ_ARRAY_PUSH(game->trail) = (DjTrack){slot};
}

/* It follows what is seen as one thing: a body, a particle that no part hides, or a part on one
 * particle. The player's parts, which come last, are taken first. */
void dj_game_start_trail(DjGame *game)
{
    DjWorld *world = game->run.world;
    const DjPartTable *table = world->table;

    dj_game_clear_trail(game);
    for (int slot = table->n_slots - 1; slot >= DJ_FIRST_SLOT; slot--) {
        const DjLivePart *live = &table->parts[slot];

        if (live->particle >= 0 ? !live->is_hidden : live->plate >= 0)
            add_track(game, slot);
        else if (live->part && dj_part_n_on(live->part) == 1 &&
                 table->parts[table->ends.items[live->first_end]].is_hidden)
            add_track(game, table->ends.items[live->first_end]);
    }
}

void dj_game_extend_trail(DjGame *game)
{
    double spacing = TRAIL_SPACING_PIXELS / game->view.fitted.scale;

    DJ_ARRAY_EACH(track, game->trail) {
        DjPoints *points = &track->points;
        DjVec at = dj_actor_centre(dj_frame_actor(game->run.latest, track->slot));

        if (points->count == 0 || (points->count < MOST_TRACK_POINTS &&
                                   dj_vec_distance(at, points->items[points->count - 1]) > spacing))
            DJ_ARRAY_PUSH(*points) = at;
    }
}

static void add_trace(const DjVec *points, int count, DjColor color, void *data)
{
    DjLines *traces = data;

    if (count < 2)
        return;

    DJ_AUTOFREE DjPoints corners = dj_points_simplify(points, count, TRACE_TOLERANCE);
    DJ_ARRAY_EACH(corner, corners)
        DJ_ARRAY_PUSH(traces->points) = *corner;
    DJ_ARRAY_PUSH(traces->lines) = (struct DjLineEnd){traces->points.count, color};
}

static void find_traces(DjLines *traces, const DjLevel *level)
{
    DJ_AUTO(DjWorld) world = NULL;

    traces->points.count = traces->lines.count = 0;
    dj_level_foreach(level, slot) {
        const DjPartType *type = dj_part_type(dj_level_get(level, slot));
        if (!type || !type->trace)
            continue;
        if (!world && !((world = dj_world_create(level, NULL)) && dj_world_advance(world, NULL)))
            return;
        if (dj_actor_exists(dj_world_actor(world, slot)))
            DJ_CALL(dj_world_actor(world, slot), "trace",
                    type->trace(dj_world_actor(world, slot), add_trace, traces));
    }
}

void dj_game_paint_aids(DjGame *game, DjPainter *painter)
{
    static const DjStyle trail = {.stroke = TRAIL_COLOR, .pixels = 1.5, .flags = DJ_DASHED};
    const DjDraft *draft = &game->draft;
    int start = 0;

    if (game->are_traces_stale)
        find_traces(&game->traces,
                    draft->level && !draft->objection ? draft->level : game->build.level);
    game->are_traces_stale = false;
    DJ_ARRAY_EACH(track, game->trail)
        if (track->points.count > 2)
            dj_paint_polyline(painter, track->points.items, track->points.count, &trail);
    DJ_ARRAY_EACH(line, game->traces.lines) {
        dj_paint_polyline(
            painter, &game->traces.points.items[start], line->end - start,
            &(DjStyle){.stroke = dj_color_fade(line->color, TRACE_OPACITY), .pixels = 1.5});
        start = line->end;
    }
}
