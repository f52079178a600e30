/* The jigsaw kit: a puzzle from any picture. */
#include "puzzle.h"

#define PICTURES "png jpg jpeg"

static const DjProperty properties[] = {
    {.name = "picture-file",
     .kind = DJ_ASSET,
     .label = N_("Picture"),
     .help = DJ_HELP("A PNG or JPEG file."),
     .extensions = PICTURES},
    {.name = "pieces",
     .kind = DJ_INTEGER,
     .label = N_("Pieces"),
     .help = DJ_HELP("How many square pieces the picture is cut into. It is cropped to fit them."),
     .fallback.number = 24,
     .min = FEWEST_PIECES,
     .max = MOST_PIECES},
    {.name = "seed",
     .kind = DJ_INTEGER,
     .label = N_("Seed"),
     .help = DJ_HELP("Each number gives another cut, and scatters the pieces another way."),
     .max = 1e9},
    {.name = "borders",
     .kind = DJ_FLAG,
     .label = N_("Border pieces"),
     .help = DJ_HELP("Without them no piece has a straight edge, which is harder."),
     .fallback.flag = true},
    {.name = "missing",
     .kind = DJ_INTEGER,
     .label = N_("Missing pieces"),
     .help = DJ_HELP("How many are left out of the box, up to half."),
     .max = MOST_PIECES / 2.0},
    {.name = "decoys",
     .kind = DJ_INTEGER,
     .label = N_("Decoys"),
     .help = DJ_HELP("How many pieces of a second picture are mixed in. They fit nothing."),
     .max = MOST_PIECES},
    {.name = "decoy-file",
     .kind = DJ_ASSET,
     .label = N_("Decoy picture"),
     .help = DJ_HELP("The PNG or JPEG file that decoys are cut from."),
     .extensions = PICTURES},
    {.name = "lid",
     .kind = DJ_FLAG,
     .label = N_("Show the lid"),
     .help = DJ_HELP("Players see the finished picture beside the table."),
     .fallback.flag = true},
    {.name = "at",
     .kind = DJ_VECTOR,
     .label = N_("Position"),
     .help = DJ_HELP("The middle of the board."),
     .unit = "m",
     .flags = DJ_POSITION},
    {.name = "width",
     .kind = DJ_NUMBER,
     .label = N_("Width"),
     .help = DJ_HELP("Of the board: the table and what stands beside it."),
     .unit = "m",
     .fallback.number = 6,
     .min = 0.1,
     .max = 1000,
     .flags = DJ_LENGTH},
};

static void build(DjActor self)
{
    Design design = design_read(self);

    puzzle_deal(dj_actor_reserve_state(self, puzzle_size(&design)), &design);
}

static void input(DjActor self, const DjInput *input)
{
    Puzzle *puzzle = dj_actor_state(self);
    int n_joins = puzzle->n_joins;

    puzzle_play(puzzle, input);
    if (puzzle->n_joins == n_joins)
        return;
    dj_actor_emit(self, "snap", N_("Pieces joined"), DJ_BLUE, puzzle->n_joins);
    if (puzzle_is_done(puzzle))
        dj_actor_decide(self, DJ_WON);
}

static DjProgress progress(DjActor self)
{
    const Puzzle *puzzle = dj_actor_state(self);
    Design design = puzzle ? puzzle->design : design_read(self);

    return (DjProgress){N_("Joins"), puzzle ? puzzle->n_joins : 0, design_n_wanted(&design) - 1};
}

static const DjTool tools[] = {
    {.name = "jigsaw",
     .label = N_("Jigsaw"),
     .hint = N_("Choose a picture and click where the puzzle goes, or drop one on the canvas."),
     .order = 600,
     .gesture = DJ_GESTURE_FILE,
     .icon = DJ_FOR_DESIGNERS(jigsaw_icon)},
};

static const DjPartType jigsaw_type = {
    .name = "jigsaw",
    .label = N_("Jigsaw"),
    .help = DJ_HELP("A picture cut into pieces. It is a goal, met when they are all joined."),
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    DJ_ACTIONS(puzzle_actions),
    .flags = DJ_IS_GOAL | DJ_TAKES_POINTER | DJ_NEEDS_NO_MOVES,
    .depth = DJ_DEPTH_BACKDROP,
    .check = design_check,
    .build = build,
    .input = input,
    .is_pending = dj_never_pending,
    .paint = jigsaw_paint,
    .progress = progress,
    .solve = jigsaw_solve,
};

static const DjPartType *const types[] = {&jigsaw_type, NULL};

DJ_PLUGIN(.label = N_("Jigsaw"), .types = types);
