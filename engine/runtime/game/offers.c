/* The tools that a level offers its player. */
#include "base/i18n.h"
#include "game/game-struct.h"

static void paint_move_icon(DjPainter *painter)
{
    static const DjStyle pen = {.stroke = DJ_INK, .pixels = 2};
    DjVec way = {1, 0};

    for (int i = 0; i < 4; i++, way = dj_vec_left(way)) {
        DjVec neck = dj_vec_scale(way, 8), side = dj_vec_left(way);
        DjVec head[] = {dj_vec_add_scaled(neck, side, 3.5), dj_vec_scale(way, 12),
                        dj_vec_add_scaled(neck, side, -3.5)};

        dj_paint_line(painter, dj_vec(0, 0), head[1], &pen);
        dj_paint_polyline(painter, head, DJ_COUNT(head), &pen);
    }
}

static void paint_erase_icon(DjPainter *painter)
{
    static const DjVec block[] = {{-12, -3}, {3, 12}, {12, 3}, {-1, -10}, {-5, -10}};
    static const DjVec sleeve[] = {{-6, 3}, {3, 12}, {12, 3}, {3, -6}};
    static const DjStyle pen = {.stroke = DJ_INK, .pixels = 2};

    dj_paint_polygon(painter, sleeve, DJ_COUNT(sleeve), &(DjStyle){.fill = DJ_RED});
    dj_paint_polygon(painter, block, DJ_COUNT(block), &pen);
    dj_paint_line(painter, block[3], dj_vec(11, -10), &pen);
}

/* A tool that takes any number of points is finished by other means here than in the editor. */
static const char *hint_for(const DjRegistry *registry, const DjGameOffer *offer)
{
    DjTypedTool with = offer->with;

    if (with.tool && dj_tool_chains(with.type, with.tool))
        return _("Drag from one end to the other, or choose each end in turn.");
    if (with.tool && dj_tool_method(with.type, with.tool) == DJ_BY_POINTS &&
        dj_tool_most_points(with.type, with.tool) > dj_tool_least_points(with.type, with.tool))
        return _("Choose each point in turn, and the last one again to finish.");
    return dj_registry_translate(registry, offer->status.hint);
}

/* What a designer has named is chosen by its initial, unless that is Move's or Erase's. */
static char key_for(const char *name)
{
    char key = (char)(*name | ('a' - 'A'));

    return (char)(key >= 'a' && key <= 'z' && key != 'v' && key != 'e' ? key : 0);
}

/* A player can neither choose a file nor see wiring, so those tools are not offered. */
static void add_offer(DjGame *game, const DjAllowance *allowance)
{
    const DjRegistry *registry = dj_level_registry(game->build.bare);
    const DjPartType *type = allowance->with.type;
    const DjTool *tool = allowance->with.tool;
    const DjStamp *stamp = allowance->stamp;
    DjGameOffer offer = {tool ? DJ_OFFER_TOOL : DJ_OFFER_STAMP, .with = allowance->with,
                         .allow = allowance->record};
    DjToolStatus *status = &offer.status;

    if (tool && (dj_tool_asset(type, tool) || (type->flags & DJ_IS_WIRING)))
        return;
    if (tool) {
        *status = (DjToolStatus){tool->name,
                                 tool->label ?: type->label,
                                 tool->hint,
                                 tool->key,
                                 tool->icon,
                                 .is_priced_by_length = dj_tool_is_priced_by_length(offer.with),
                                 .is_priced_by_area = dj_tool_is_priced_by_area(offer.with)};
    } else if (stamp) {
        *status = (DjToolStatus){stamp->name, stamp->label, stamp->hint, stamp->key, stamp->icon};
    } else {
        status->hint = N_("Choose where to put it.");
    }
    status->label = status->label ? dj_registry_translate(registry, status->label) : status->name;
    if (allowance->with.material || allowance->is_pattern) {
        status->name = status->label = allowance->name;
        status->key = key_for(allowance->name);
    }
    status->hint = hint_for(registry, &offer);
    status->price = dj_part_number(allowance->record, "cost");
    DJ_ARRAY_PUSH(game->offers) = offer;
}

static void add_own_offers(DjGame *game)
{
    DJ_ARRAY_PUSH(game->offers) = (DjGameOffer){
        DJ_OFFER_MOVE,
        {DJ_TOOL_MOVE, _("Move"), _("Drag one of your parts, or one of its ends."), 'v',
         paint_move_icon, .n_left = -1},
    };
    DJ_ARRAY_PUSH(game->offers) = (DjGameOffer){
        DJ_OFFER_ERASE,
        {DJ_TOOL_ERASE, _("Erase"), _("Choose one of your parts to take it away."), 'e',
         paint_erase_icon, .n_left = -1},
    };
}

const DjGameOffer *dj_game_find_offer(const DjGame *game, const char *name)
{
    DJ_ARRAY_EACH(offer, game->offers)
        if (dj_text_equal(offer->status.name, name))
            return offer;
    return NULL;
}

void dj_game_list_offers(DjGame *game)
{
    const DjPart *rules = dj_game_rules(game);
    DJ_AUTOFREE DjAllowances allowances = dj_rules_allowances(game->build.bare);
    bool is_taken[UINT8_MAX + 1] = {false};

    game->offers.count = 0;
    DJ_ARRAY_EACH(allowance, allowances)
        add_offer(game, allowance);
    if (game->offers.count > 0)
        add_own_offers(game);
    DJ_ARRAY_EACH(offer, game->offers) {
        uint8_t key = offer->status.key;
        offer->status.key = (char)(is_taken[key] ? 0 : key);
        is_taken[key] = true;
    }

    const DjGameOffer *shown = dj_game_find_offer(game, dj_part_text(rules, "demo-tool"));
    game->tool = shown ? (int)(shown - game->offers.items) : game->offers.count > 0 ? 0 : -1;
}

void dj_game_count_offers(DjGame *game)
{
    DJ_AUTOFREE DjTable uses = dj_build_count_uses(game->build.level, game->build.first_slot);

    DJ_ARRAY_EACH(offer, game->offers) {
        if (offer->kind != DJ_OFFER_TOOL && offer->kind != DJ_OFFER_STAMP)
            continue;
        const DjTableCell *used = dj_table_find(&uses, offer->status.name);
        double most = dj_part_number(offer->allow, "most");
        offer->status.n_left =
            most > INT32_MAX ? -1 : (int)dj_max(most - (used ? used->number : 0), 0);
    }
}

static int find_twin(const DjLevel *level, const DjPart *part, int except)
{
    dj_level_foreach(level, slot)
        if (dj_part_n_on(part) > 0 &&
            dj_part_type(dj_level_get(level, slot)) == dj_part_type(part) &&
            dj_part_repeats(part, dj_level_get(level, slot)))
            return slot;
    return -1;
}

DjMaker dj_game_maker(const DjGame *game, DjLevel *level)
{
    DjMaker maker = {level, game->build.level, dj_game_offer(game)->with, .find_twin = find_twin};

    DJ_ARRAY_EACH(offer, game->offers)
        if (offer->with.tool && offer->status.n_left != 0)
            dj_maker_offer(&maker, offer->with);
    return maker;
}

int dj_game_n_tools(const DjGame *game)
{
    return game->offers.count;
}

DjToolStatus dj_game_tool(const DjGame *game, int index)
{
    DJ_REQUIRE(index >= 0 && index < game->offers.count, (DjToolStatus){"", "", ""});
    return game->offers.items[index].status;
}

void dj_game_choose_tool(DjGame *game, int index)
{
    if (index < 0 || index >= game->offers.count || index == game->tool)
        return;
    dj_game_drop_gesture(game);
    dj_text_replace(&game->notice, NULL);
    dj_game_play_sound(game, DJ_SOUND_BUTTON, 0.6, 1);
    game->tool = index;
    game->revision++;
}
