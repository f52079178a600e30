/* A jigsaw on the canvas, and in play. */
#include <stdio.h>

#include "chance.h"
#include "puzzle.h"

#define TABLE_COLOR 0xeef2f6ffU
#define OTHER_TABLE_COLOR 0xf7f1e6ffU
#define LABEL_PIXELS 12
/* Smaller pieces have no shadow, and on smaller ones still a line would hide the picture. */
#define SHADOW_PIXELS 18
#define LINE_PIXELS 6

typedef struct {
    DjActor self;
    DjPainter *painter;
    const Design *design;
    DjTransform to_world; /* From the board, or from the table in the minimap. */
} Easel;

static Easel set_up(DjActor self, DjPainter *painter, const Design *design)
{
    return (Easel){self, painter, design, design->to_world};
}

static double pixels_a_piece(const Easel *easel)
{
    return easel->to_world.x_axis.x / dj_painter_pixel(easel->painter);
}

static DjBox map_box(const DjTransform *map, DjBox box)
{
    return dj_box(dj_transform_point(map, box.min), dj_transform_point(map, box.max));
}

static void paint_picture(const Easel *easel, bool is_decoy, const DjTransform *from_cut,
                          const DjPath *clip)
{
    const char *asset = dj_actor_text(easel->self, is_decoy ? "decoy-file" : "picture-file");
    DjBox box = is_decoy ? easel->design->decoy_picture : easel->design->picture;
    DjVec size = dj_box_size(box);
    DjTransform place =
        dj_transform_then((DjTransform){{size.x, 0}, {0, size.y}, box.min}, *from_cut);

    if (*asset)
        dj_paint_image(easel->painter, asset, &place, clip);
    else
        dj_paint_path(easel->painter, clip, &(DjStyle){.fill = DJ_WHITE});
}

/* ---- The board ---- */

/* The part of the cut that is kept of the picture. */
static DjBox crop_of(Grid grid)
{
    return dj_box_grow((DjBox){{0, 0}, {grid.columns, grid.rows}}, grid.rim);
}

static void paint_crop(const Easel *easel, const DjTransform *from_cut)
{
    static const DjVerb verbs[] = {DJ_MOVE_TO, DJ_LINE_TO, DJ_LINE_TO, DJ_LINE_TO, DJ_CLOSE};
    DjBox box = map_box(from_cut, crop_of(easel->design->grid));
    DjVec corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};

    paint_picture(easel, false, from_cut, &(DjPath){verbs, DJ_COUNT(verbs), corners});
}

static void paint_lid(const Easel *easel)
{
    DjBox lid = easel->design->board.lid, crop = crop_of(easel->design->grid);
    DjTransform to_lid = fit_box(crop, lid);

    to_lid.origin.y += lid.max.y - dj_transform_point(&to_lid, crop.max).y;
    to_lid = dj_transform_then(to_lid, easel->to_world);
    paint_crop(easel, &to_lid);
}

static void paint_table(const Easel *easel, DjBox box, int table)
{
    dj_paint_box(easel->painter, map_box(&easel->to_world, box),
                 &(DjStyle){.fill = table ? OTHER_TABLE_COLOR : TABLE_COLOR,
                            .stroke = dj_color_fade(DJ_GREY, 0.45),
                            .pixels = 1});
}

static int count_letters(const char *utf8)
{
    int count = 0;

    for (; *utf8; utf8++)
        count += (*utf8 & 0xc0) != 0x80;
    return count;
}

/* Above the minimap. Text keeps its size on screen, so it is left out where it would not fit. */
static void paint_label(const Easel *easel, const char *text)
{
    DjBox minimap = map_box(&easel->to_world, easel->design->board.minimap);
    double pixel = dj_painter_pixel(easel->painter);

    if (dj_box_size(minimap).x > 0.6 * LABEL_PIXELS * pixel * count_letters(text))
        dj_paint_text(easel->painter, dj_vec(minimap.min.x, minimap.max.y + 4 * pixel),
                      dj_vec(0, 0), text, LABEL_PIXELS, DJ_GREY);
}

static void paint_board(const Easel *easel, int table)
{
    paint_table(easel, easel->design->board.table, table);
    paint_table(easel, easel->design->board.minimap, !table);
    if (dj_actor_flag(easel->self, "lid"))
        paint_lid(easel);
}

/* ---- On the canvas ---- */

static void paint_outline(DjPainter *painter, Outline *outline, const DjTransform *map,
                          const DjStyle *style)
{
    outline_transform(outline, map);

    DjPath path = outline_path(outline);
    dj_paint_path(painter, &path, style);
}

static void paint_gaps(const Easel *easel, const DjTransform *from_cut)
{
    const Design *design = easel->design;
    DJ_AUTOFREE bool *is_gap = design_find_gaps(design);
    Outline outline;

    for (int cell = 0; cell < grid_n_cells(design->grid); cell++) {
        if (!is_gap[cell])
            continue;
        cut_piece(&outline, design->grid, stir(design->seed, FOR_EDGES), cell);
        paint_outline(easel->painter, &outline, from_cut,
                      &(DjStyle){.fill = dj_color_fade(TABLE_COLOR, 0.85), .flags = DJ_DECORATION});
    }
}

/* Each edge is painted once, or a laser would burn it twice. The outside comes last, so that the
 * sheet holds the pieces still until then. */
static void paint_edges(const Easel *easel, const DjTransform *from_cut, bool outside)
{
    const Design *design = easel->design;
    DjStyle pen = {.stroke = dj_color_fade(DJ_INK, 0.7),
                   .pixels = DJ_CLAMP(pixels_a_piece(easel) / 20, 0.2, 1.25),
                   .flags = DJ_CUT | DJ_DECORATION};
    Outline outline;

    for (int cell = 0; cell < grid_n_cells(design->grid); cell++) {
        for (Side side = 0; side < N_SIDES; side++) {
            int next = grid_neighbour(design->grid, cell, side);

            if (outside ? next >= 0 : next < cell)
                continue;
            cut_edge(&outline, design->grid, stir(design->seed, FOR_EDGES), cell, side);
            paint_outline(easel->painter, &outline, from_cut, &pen);
        }
    }
}

/* The finished picture, drawn large enough to fill the table. */
static void paint_design(DjActor self, DjPainter *painter)
{
    Design design = design_read(self);
    Easel easel = set_up(self, painter, &design);
    DjBox room = dj_box_grow(design.board.table, -0.04 * design.board.table.max.y);
    DjTransform from_cut = dj_transform_then(fit_box(crop_of(design.grid), room), design.to_world);
    char label[32];
    (void)snprintf(label, sizeof label, "%d × %d", design.grid.columns, design.grid.rows);

    /* Unseen, so that a view that fits the level leaves room below for the hints about keys. */
    dj_paint_line(painter, design.to_world.origin,
                  dj_transform_point(&design.to_world, dj_vec(0, -0.1 * design.board.table.max.y)),
                  &(DjStyle){0});
    paint_board(&easel, 0);
    paint_crop(&easel, &from_cut);
    if (design.n_missing > 0)
        paint_gaps(&easel, &from_cut);
    paint_edges(&easel, &from_cut, false);
    paint_edges(&easel, &from_cut, true);
    if (dj_painter_is_design(painter))
        paint_label(&easel, label);
}

/* ---- In play ---- */

typedef enum { JOINED = 1 << 0, LOOSE = 1 << 1, HELD = 1 << 2 } Kinds;

static int compare_pieces(const void *a, const void *b, void *puzzle)
{
    return group_compare(piece_group(puzzle, *(const int *)a),
                         piece_group(puzzle, *(const int *)b));
}

/* From the bottom up. The sort is stable, so the pieces of a group stay in order. */
static DjInts list_pieces(const Puzzle *puzzle, int table, Kinds kinds)
{
    DjInts pieces = {0};

    for (int piece = 0; piece < puzzle_n_pieces(&puzzle->design); piece++) {
        if (!piece_is_on(puzzle, piece, table))
            continue;
        Kinds resting = piece_group(puzzle, piece)->size > 1 ? JOINED : LOOSE;

        if (kinds & (puzzle->pieces[piece].leader == puzzle->held ? HELD : resting))
            DJ_ARRAY_PUSH(pieces) = piece;
    }
    DJ_ARRAY_SORT(pieces, compare_pieces, (void *)puzzle);
    return pieces;
}

static void paint_piece(const Easel *easel, const Puzzle *puzzle, int piece,
                        const DjTransform *from_cut)
{
    double pixels = pixels_a_piece(easel);
    bool is_joined = piece_group(puzzle, piece)->size > 1;
    Outline outline;

    piece_outline(puzzle, piece, &outline);
    outline_transform(&outline, from_cut);

    DjPath path = outline_path(&outline);
    paint_picture(easel, piece_is_decoy(puzzle, piece), from_cut, &path);
    if (pixels >= LINE_PIXELS)
        dj_paint_path(easel->painter, &path,
                      &(DjStyle){.stroke = dj_color_fade(DJ_INK, is_joined ? 0.4 : 0.6),
                                 .pixels = dj_min(pixels / 30, 1)});
}

/* `height` is how far its shadow falls. */
static void paint_group(const Easel *easel, const Puzzle *puzzle, const int *pieces, int count,
                        double height)
{
    DjTransform from_cut =
        dj_transform_then(group_map(piece_group(puzzle, *pieces)), easel->to_world);
    DjTransform shadow = from_cut;
    Outline outline;

    shadow.origin = dj_vec_add(shadow.origin,
                               dj_transform_vector(&easel->to_world, dj_vec(height / 2, -height)));
    for (int i = 0; i < count && pixels_a_piece(easel) >= SHADOW_PIXELS; i++) {
        piece_outline(puzzle, pieces[i], &outline);
        paint_outline(easel->painter, &outline, &shadow,
                      &(DjStyle){.fill = dj_color_fade(DJ_INK, 0.28), .flags = DJ_DECORATION});
    }
    for (int i = 0; i < count; i++)
        paint_piece(easel, puzzle, pieces[i], &from_cut);
}

static void paint_pieces(const Easel *easel, const Puzzle *puzzle, int table, Kinds kinds)
{
    DJ_AUTOFREE DjInts pieces = list_pieces(puzzle, table, kinds);

    for (int i = 0; i < pieces.count;) {
        const int *first = &pieces.items[i];
        int count = piece_group(puzzle, *first)->size;

        paint_group(easel, puzzle, first, count, kinds == HELD ? 0.09 : 0.035);
        i += count;
    }
}

static void paint_underneath(DjActor self, DjPainter *painter)
{
    const Puzzle *puzzle = dj_actor_state(self);
    const Board *board = &puzzle->design.board;
    Easel easel = set_up(self, painter, &puzzle->design), small = easel;

    small.to_world = dj_transform_then(fit_box(board->table, board->minimap), easel.to_world);
    paint_board(&easel, puzzle->table);
    paint_label(&easel, puzzle->table ? dj_translate(NULL, N_("Table 1"))
                                      : dj_translate(NULL, N_("Table 2")));
    paint_pieces(&small, puzzle, !puzzle->table, JOINED | LOOSE);
    paint_pieces(&easel, puzzle, puzzle->table, JOINED);
}

static void paint_loose(DjActor self, DjPainter *painter)
{
    const Puzzle *puzzle = dj_actor_state(self);
    Easel easel = set_up(self, painter, &puzzle->design);

    paint_pieces(&easel, puzzle, puzzle->table, LOOSE);
}

static DjVec carried_by(const Puzzle *puzzle)
{
    return dj_transform_vector(&puzzle->design.to_world, dj_vec_sub(puzzle->hand, puzzle->grip));
}

static void paint_held(DjActor self, DjPainter *painter)
{
    const Puzzle *puzzle = dj_actor_state(self);
    Easel easel = set_up(self, painter, &puzzle->design);

    easel.to_world.origin = dj_vec_add(easel.to_world.origin, carried_by(puzzle));
    paint_pieces(&easel, puzzle, puzzle->table, HELD);
}

/* Nothing changes during a drag but where the hand is, so the engine can keep all the pixels. Even
 * a group that is being carried passes under the loose pieces. */
void jigsaw_paint(DjActor self, DjPainter *painter)
{
    const Puzzle *puzzle = dj_actor_state(self);
    const DjVec still = {0, 0};

    if (!puzzle || dj_painter_is_design(painter)) {
        paint_design(self, painter);
        return;
    }

    const Design *design = &puzzle->design;
    int n_held = puzzle->held == NONE ? 0 : piece_group(puzzle, puzzle->held)->size;

    dj_paint_kept(painter, self, paint_underneath, puzzle->history, still);
    if (n_held > 1)
        dj_paint_kept(painter, self, paint_held, puzzle->history, carried_by(puzzle));
    dj_paint_kept(painter, self, paint_loose, puzzle->history, still);
    if (n_held == 1)
        paint_held(self, painter);
    if (n_held > 0 && dj_box_contains(design->board.minimap, puzzle->hand))
        dj_paint_box(painter, map_box(&design->to_world, design->board.minimap),
                     &(DjStyle){.stroke = DJ_BLUE, .pixels = 2.5});
}

void jigsaw_icon(DjPainter *painter)
{
    Outline outline;

    cut_piece(&outline, (Grid){1, 1, TAB_REACH}, 3, 0);
    paint_outline(painter, &outline, &(DjTransform){{15, 0}, {0, 15}, {-7.5, -7.5}},
                  &(DjStyle){.stroke = DJ_INK, .fill = dj_color_fade(DJ_BLUE, 0.5), .pixels = 1.5});
}
