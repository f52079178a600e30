#include "editor/tools/making.h"

#include <glib/gi18n-lib.h>

#include "edit/edit.h"

void dj_making_start(DjBoard *board, const DjBehaviour *gesture, void *state)
{
    /* Translators: %s is the name of a tool, such as "Rod". */
    g_autofree char *label = g_strdup_printf(_("Add %s"), dj_board_tool(board)->label);

    dj_board_start(board, gesture, state, label);
}

/* The inspector should show what the tool is for, rather than the particles that came with it. */
static void select_tools_parts(DjBoard *board, int first)
{
    g_autoptr(GArray) wanted = dj_slots_new(NULL, 0);

    for (int slot = first; slot < dj_level_n_slots(dj_board_level(board)); slot++) {
        const DjPart *part = dj_level_get(dj_board_level(board), slot);
        if (part && dj_part_type(part) == dj_board_tool(board)->type)
            g_array_append_val(wanted, slot);
    }
    if (wanted->len > 0)
        dj_board_select(board, g_steal_pointer(&wanted));
}

/* The one selected part's DJ_PATTERN property, and its slot; or NULL. */
static const DjProperty *selected_pattern(DjDocument *document, int *slot)
{
    int count;
    const int *selection = dj_document_selection(document, &count);

    if (count != 1)
        return NULL;
    *slot = selection[0];

    const DjProperty *properties =
        dj_part_properties(dj_level_get(dj_document_level(document), *slot), &count);
    for (int i = 0; i < count; i++)
        if (properties[i].flags & DJ_PATTERN)
            return &properties[i];
    return NULL;
}

static void on_pattern_picked(const GArray *slots, void *document)
{
    int owner;
    const DjProperty *property = slots ? selected_pattern(document, &owner) : NULL;

    if (!property)
        return;

    DjLevel *level = dj_document_begin(document, _("Choose Pattern"), NULL);
    DjPart *part = dj_part_copy(dj_level_get(level, owner));
    g_autofree const char **ids = g_new0(const char *, slots->len + 1);
    int count = 0;

    for (guint i = 0; i < slots->len; i++)
        if (g_array_index(slots, int, i) != owner)
            ids[count++] = dj_part_id(dj_level_get(level, g_array_index(slots, int, i)));
    dj_part_set(part, property->name, (DjValue){.refs = ids, .count = count});
    dj_level_put(level, owner, part);
    dj_document_commit(document);
}

/* A part that makes copies is of no use until it has something to copy. */
static void ask_for_pattern(DjDocument *document)
{
    int owner;

    if (!selected_pattern(document, &owner))
        return;
    dj_document_start_picking(document,
                              _("Click the prefab or the parts to make copies of, and press Enter. "
                                "Escape leaves it for later."),
                              NULL, 0, on_pattern_picked, document);
    dj_document_tell(document, _("Click what it is to make copies of, then press Enter."));
}

void dj_making_commit(DjBoard *board)
{
    DjLevel *level = dj_document_rewind(dj_board_document(board));
    int first = dj_level_n_slots(level);

    dj_board_preview(board, dj_board_gesture(board));
    if (dj_board_objection(board)) {
        dj_document_tell(dj_board_document(board), "%s", dj_board_objection(board));
        if (!dj_board_gesture(board)->finish)
            dj_board_cancel(board);
        return;
    }
    dj_board_gesture(board)->make(board, level);
    if (dj_board_commit_new(board, first) && dj_board_tool(board)->type) {
        select_tools_parts(board, first);
        ask_for_pattern(dj_board_document(board));
    }
}

void dj_making_click(DjBoard *board)
{
    /* The second half of a double click would make a duplicate of the first. */
    if (dj_board_pointer(board)->clicks > 1)
        return;
    dj_making_start(board, dj_board_tool(board)->behaviour, NULL);
    dj_making_commit(board);
}

void dj_making_draw_spot(DjBoard *board, cairo_t *cr)
{
    dj_draw_spot(board, cr, dj_board_spot(board));
}

static bool are_joined(const DjLevel *level, int first, int second)
{
    g_autoptr(GArray) joined = dj_select_connected(level, &first, 1);

    return dj_slots_contain(joined, second);
}

DjMaker dj_making_maker(const DjBoard *board, DjLevel *level)
{
    const DjToolEntry *chosen = dj_board_tool(board);
    DjMaker maker = {level,
                     dj_board_level(board),
                     {chosen->type, chosen->tool},
                     .is_designer = true,
                     .find_twin = dj_find_twin_of,
                     .are_joined = are_joined};

    for (guint i = 0; i < dj_board_toolbox(board)->len; i++) {
        const DjToolEntry *entry = dj_board_toolbox(board)->pdata[i];
        if (entry->tool)
            dj_maker_offer(&maker, (DjTypedTool){entry->type, entry->tool});
    }
    return maker;
}
