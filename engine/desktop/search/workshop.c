#include "search/workshop.h"

#include "game/plates.h"
#include "game/share.h"
#include "level/pack-private.h"

/* A tool is led to this point of a line, which is not where the lines of a truss cross. */
#define ALONG_THE_LINE 0.37

static int count_dials(const DjLevel *level, const DjPartType *type)
{
    int count = 0;

    for (int i = 0; type && i < type->n_properties; i++)
        if (dj_rules_range(level, type->name, type->properties[i].name))
            count += type->properties[i].kind == DJ_VECTOR ? 2 : 1;
    return MIN(count, DJ_MOST_DIALS);
}

/* ---- Building ---- */

/* A copy of the game for one thread. It shares the offers, which building only reads. */
static DjGame borrow_game(const DjWorkshop *shop)
{
    const DjGame *game = shop->game;

    return (DjGame){
        .build = {game->build.bare, dj_level_copy(shop->level), game->build.first_slot},
        .offers = game->offers,
        .view = game->view,
    };
}

/* Gives the build. */
static DjLevel *return_game(DjGame *game)
{
    dj_game_select(game, -1);
    free(game->settings.items);
    free(game->hand.spots.items);
    return game->build.level;
}

static void take_spots(const DjGame *game, const DjWorkshopTool *tool, DjPiece *piece)
{
    const DjHand *hand = &game->hand;
    const DjLevel *level = game->build.level;

    for (int i = 0; i < piece->n_points; i++)
        piece->points[i] = i < hand->spots.count ? hand->spots.items[i].at : hand->spot.at;
    for (int end = 0; tool->method == DJ_BY_ATTACHING && end < 2; end++)
        piece->points[1 + end] = dj_end_at(level, dj_level_get(level, hand->spot.line), end);
}

static bool make_piece(DjGame *game, const DjWorkshopTool *tool, DjPiece *piece)
{
    const DjVec *at = piece->points;
    const DjVec attaching[] = {at[0], dj_vec_lerp(at[1], at[2], ALONG_THE_LINE)};
    g_autoptr(DjLevel) before = game->build.level;
    DjLevel *after = dj_level_copy(before);

    game->tool = tool->offer;
    bool is_made = tool->method == DJ_BY_ATTACHING
                       ? dj_making_replay(game, attaching, DJ_COUNT(attaching), after)
                       : dj_making_replay(game, at, piece->n_points, after);
    if (is_made)
        take_spots(game, tool, piece);
    game->build.level = after;
    return is_made && dj_level_n_slots(after) > dj_level_n_slots(before);
}

static void turn_dials(DjGame *game, int slot, const DjDials dials)
{
    DjLevel *level = game->build.level;

    if (slot < game->build.first_slot || dj_dials_are_clear(dials))
        return;
    game->build.selected = slot;
    for (int i = 0; i < DJ_MOST_DIALS; i++) {
        if (isnan(dials[i]))
            continue;
        /* Afresh each time, since a flag may bring other settings with it. */
        dj_game_list_settings(game);
        if (i >= game->settings.count)
            return;

        const DjGameSetting *setting = &game->settings.items[i];
        DjPart *part = dj_part_copy(dj_level_get(level, slot));
        dj_setting_apply(part, setting,
                         setting->shown.min + dials[i] * (setting->shown.max - setting->shown.min));
        dj_level_put(level, slot, part);
    }
}

static int find_last_end(const DjGame *game, const DjPiece *piece)
{
    int slot = -1;

    for (int i = piece->n_points - 1; i >= 0 && slot < 0; i--)
        slot = dj_find_new_particle_at(game->build.level, game->build.first_slot, piece->points[i]);
    return slot;
}

static bool are_own_parts_unchanged(const DjWorkshop *shop, const DjLevel *build)
{
    dj_level_foreach(shop->level, slot)
        if (dj_level_get(build, slot) != dj_level_get(shop->level, slot))
            return false;
    return true;
}

/* A piece may take the place of an end, but the game expects no empty slots in a build. */
static void close_gaps(DjGame *game, const DjWorkshop *shop)
{
    g_autoptr(DjLevel) gapped = game->build.level;

    game->build.level = dj_level_copy(shop->level);
    for (int slot = game->build.first_slot - 1; (slot = dj_level_next(gapped, slot)) >= 0;)
        dj_level_add(game->build.level, dj_part_ref(dj_level_get(gapped, slot)));
}

static bool has_gaps(const DjBuild *build)
{
    for (int slot = build->first_slot; slot < dj_level_n_slots(build->level); slot++)
        if (!dj_level_get(build->level, slot))
            return true;
    return false;
}

static bool add_piece(DjGame *game, const DjWorkshop *shop, DjPiece *piece)
{
    int first = dj_level_n_slots(game->build.level);

    if (!make_piece(game, &shop->tools.items[piece->tool], piece))
        return false;
    for (int slot = first - 1; (slot = dj_level_next(game->build.level, slot)) >= 0;)
        if (!dj_part_is_particle(dj_level_get(game->build.level, slot)))
            turn_dials(game, slot, piece->dials);
    if (!dj_dials_are_clear(piece->end_dials))
        turn_dials(game, find_last_end(game, piece), piece->end_dials);
    if (!has_gaps(&game->build))
        return true;

    bool is_fair = are_own_parts_unchanged(shop, game->build.level);
    close_gaps(game, shop);
    return is_fair;
}

DjLevel *dj_workshop_build(const DjWorkshop *shop, DjPlan *plan, double ceiling, double *cost)
{
    DjGame game = borrow_game(shop);
    int first_slot = game.build.first_slot, n_made = 0;

    while (n_made < plan->n_pieces && add_piece(&game, shop, &plan->pieces[n_made]))
        n_made++;

    g_autoptr(DjLevel) build = return_game(&game);
    if (n_made < plan->n_pieces || !are_own_parts_unchanged(shop, build) ||
        dj_level_n_slots(build) - first_slot > DJ_MOST_BUILD_PARTS)
        return NULL;
    dj_build_fit_ranges(build, first_slot, first_slot);

    DJ_AUTO(DjProblems) faults = dj_build_check(build, first_slot, cost);
    return faults->count == 0 && *cost <= ceiling ? g_steal_pointer(&build) : NULL;
}

/* ---- Places ---- */

int dj_workshop_anchor_at(const DjWorkshop *shop, DjVec at)
{
    for (int i = 0; i < shop->anchors.count; i++)
        if (dj_is_same_joint(shop->anchors.items[i], at))
            return i;
    return -1;
}

static DjVec clamp_to(DjBox box, DjVec at)
{
    return dj_vec(CLAMP(at.x, box.min.x, box.max.x), CLAMP(at.y, box.min.y, box.max.y));
}

int dj_workshop_zone_near(const DjWorkshop *shop, DjVec at)
{
    double least = INFINITY;
    int nearest = 0;

    for (int i = 0; i < shop->zones.count; i++) {
        double gap = dj_vec_distance(clamp_to(shop->zones.items[i], at), at);
        if (gap < least) {
            least = gap;
            nearest = i;
        }
    }
    return nearest;
}

DjVec dj_workshop_confine(const DjWorkshop *shop, DjVec at)
{
    return dj_round_to_millimetre(clamp_to(shop->zones.items[dj_workshop_zone_near(shop, at)], at));
}

void dj_workshop_list_joints(const DjWorkshop *shop, const DjPiece *piece, DjPoints *joints)
{
    const DjWorkshopTool *tool = &shop->tools.items[piece->tool];

    DJ_ARRAY_EACH(offset, tool->joints)
        DJ_ARRAY_PUSH(*joints) = dj_vec_add(piece->points[0], *offset);
    for (int i = 0; i < piece->n_points; i++)
        DJ_ARRAY_PUSH(*joints) = piece->points[i];
}

/* ---- Taking stock ---- */

static void find_room(DjWorkshop *shop)
{
    DjCamera camera = dj_camera_for_level(shop->level, NULL, 1600, 1000);
    DJ_AUTOFREE DjZones zones = dj_rules_zones(shop->level);

    shop->view = dj_camera_box(&camera);
    shop->reach = dj_box_empty();
    DJ_ARRAY_EACH(zone, zones)
        if (!dj_box_is_empty(*zone))
            DJ_ARRAY_PUSH(shop->zones) = *zone;
    if (shop->zones.count == 0)
        DJ_ARRAY_PUSH(shop->zones) = shop->view;
    DJ_ARRAY_EACH(zone, shop->zones)
        shop->reach = dj_box_union(shop->reach, *zone);
}

static void survey_part(DjWorkshop *shop, const DjPart *part)
{
    const DjLevel *level = shop->level;
    const DjPartType *type = dj_part_type(part);

    if (type && (type->flags & DJ_IS_GOAL)) {
        shop->has_distance |= type->distance != NULL;
        shop->is_graded |= type->distance || type->progress;
    }
    if (dj_part_is_particle(part) && dj_rules_is_anchor(level, dj_part_id(part))) {
        DJ_ARRAY_PUSH(shop->anchors) = dj_part_vector(part, "at");
        DJ_ARRAY_PUSH(shop->anchor_ids) = dj_part_id(part);
        shop->reach = dj_box_include(shop->reach, dj_part_vector(part, "at"));
    } else if (dj_part_is_line(part) && dj_rules_is_anchor(level, dj_part_on(part, 0)) &&
               dj_rules_is_anchor(level, dj_part_on(part, 1))) {
        DJ_ARRAY_PUSH(shop->lines) =
            (DjSegment){{dj_end_at(level, part, 0), dj_end_at(level, part, 1)}};
    }
}

/* Places one, to see what it is made of. */
static void sample_group(const DjWorkshop *shop, DjWorkshopTool *tool)
{
    DjGame game = borrow_game(shop);
    DjVec at = dj_round_to_millimetre(dj_box_centre(shop->zones.items[0]));

    make_piece(&game, tool, &(DjPiece){.n_points = 1, .points = {at}});

    g_autoptr(DjLevel) build = return_game(&game);
    for (int slot = game.build.first_slot - 1; (slot = dj_level_next(build, slot)) >= 0;) {
        const DjPart *part = dj_level_get(build, slot);
        if (dj_part_is_particle(part))
            DJ_ARRAY_PUSH(tool->joints) = dj_vec_sub(dj_part_vector(part, "at"), at);
        else
            tool->n_dials = MAX(tool->n_dials, count_dials(build, dj_part_type(part)));
    }
}

static void count_points(DjWorkshopTool *tool, DjTypedTool with)
{
    static const int fixed[] = {[DJ_BY_CLICK] = 1, [DJ_BY_BOX] = 2, [DJ_BY_ATTACHING] = 3};

    if (tool->method == DJ_BY_STROKE) {
        bool makes_links = dj_stroke_makes_links(with.type, with.tool);
        tool->least_points = makes_links ? 2 : MAX(with.type->min_particles, 2);
        tool->most_points = makes_links ? DJ_MOST_PIECE_POINTS : with.type->max_particles;
    } else if (tool->method == DJ_BY_POINTS) {
        bool chains = dj_tool_chains(with.type, with.tool);
        tool->least_points = dj_tool_least_points(with.type, with.tool);
        tool->most_points = chains ? 2 : dj_tool_most_points(with.type, with.tool);
    } else {
        tool->least_points = tool->most_points = fixed[tool->method];
    }
    tool->most_points = MIN(tool->most_points, DJ_MOST_PIECE_POINTS);
}

static void add_tool(DjWorkshop *shop, int index)
{
    const DjGameOffer *offer = &shop->game->offers.items[index];
    DjTypedTool with = offer->with;
    DjWorkshopTool tool = {offer->status.label,
                           index,
                           DJ_BY_CLICK,
                           1,
                           1,
                           .longest = dj_vec_length(dj_box_size(shop->reach))};
    double budget = dj_part_number(dj_game_rules(shop->game), "budget");

    if (with.tool) {
        tool.method = dj_tool_method(with.type, with.tool);
        count_points(&tool, with);
        tool.is_link = tool.method == DJ_BY_POINTS && tool.least_points == 2;
        tool.longest = dj_min(tool.longest, dj_tool_longest(with));
        tool.is_outline = with.tool->gesture == DJ_GESTURE_OUTLINE;
        tool.is_particle = dj_text_equal(with.type->name, "particle");
        tool.n_dials = tool.is_particle ? 0 : count_dials(shop->level, with.type);
    } else {
        sample_group(shop, &tool);
    }
    if (offer->status.is_priced_by_length && offer->status.price > 0)
        tool.longest = dj_min(tool.longest, budget / offer->status.price);
    if (tool.least_points <= tool.most_points)
        DJ_ARRAY_PUSH(shop->tools) = tool;
}

/* A game of this one level, with no solution, zoomed in as far as a player can. */
static DjGame *start_game(const DjLevel *level)
{
    g_autoptr(DjLevel) unsolved = dj_level_copy(level);
    DjPack *pack = dj_pack_new();

    dj_level_put(unsolved, DJ_SLOT_SOLUTION, dj_record_new("solution"));
    dj_pack_add(pack, unsolved);

    DjGame *game = dj_game_new(pack);
    dj_game_set_viewport(game, 1600, 1000, dj_box_empty());
    dj_game_begin_level(game, 0, false);
    dj_game_zoom(game, INFINITY, dj_vec(0, 0));
    return game;
}

DjWorkshop *dj_workshop_new(const DjLevel *level)
{
    DjWorkshop *shop = g_new0(DjWorkshop, 1);

    shop->game = start_game(level);
    shop->level = level = shop->game->build.bare;
    shop->script = dj_level_solution_input(level);
    shop->n_end_dials =
        count_dials(level, dj_registry_find_type(dj_level_registry(level), "particle"));
    find_room(shop);
    dj_level_foreach(level, slot)
        survey_part(shop, dj_level_get(level, slot));
    for (int i = 0; i < shop->game->offers.count; i++) {
        DjOfferKind kind = shop->game->offers.items[i].kind;
        if (kind != DJ_OFFER_MOVE && kind != DJ_OFFER_ERASE)
            add_tool(shop, i);
    }
    return shop;
}

void dj_workshop_free(DjWorkshop *shop)
{
    DJ_ARRAY_EACH(tool, shop->tools)
        free(tool->joints.items);
    free(shop->tools.items);
    free(shop->zones.items);
    free(shop->anchors.items);
    free(shop->anchor_ids.items);
    free(shop->lines.items);
    free(shop->script.items);
    dj_game_free(shop->game);
    g_free(shop);
}
