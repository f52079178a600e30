/* A stranger's module from the time of release 1, with one of each thing that a module can offer.
 * It is compiled against the headers beside it. Neither may ever be edited. */
#include <dejeweled/format.h>
#include <dejeweled/kernel.h>

DJ_INLINE void keep_apart(const DjPose *pose, DjRow *row)
{
    DjVecF span = dj_vecf_sub(pose->at[1], pose->at[0]);

    row->value = dj_vecf_length(span) - pose->parameter[0];
    row->gradient[1] = dj_vecf_unit(span);
    row->gradient[0] = dj_vecf_scale(row->gradient[1], -1);
}
DJ_KERNEL(apart_kernel, keep_apart, 2, 1, DJ_KERNEL_GRADIENTS);

static double drawn_length(DjActor self)
{
    return dj_vec_distance(dj_actor_drawn(self, 0), dj_actor_drawn(self, 1));
}

static const DjChoice finishes[] = {{"plain", "Plain"}, {"dashed", "Dashed"}, {NULL}};

static const DjProperty tie_properties[] = {
    {"length", DJ_NUMBER, "Length", .unit = "m", .max = 1e6, .flags = DJ_LENGTH,
     .as_drawn = drawn_length},
    {"stiffness", DJ_NUMBER, "Stiffness", .unit = "N/m", .fallback.number = 100, .min = 1,
     .max = 1e6},
    {"finish", DJ_CHOICE, "Finish", .choices = finishes},
    {"color", DJ_COLOR, "Colour", .fallback.color = 0xff00ffffU},
};

static void build_tie(DjActor self)
{
    DjConstraintDef def = dj_constraint_def(&apart_kernel);

    def.parameters[0] = dj_actor_number(self, "length");
    def.stiffness = dj_actor_number(self, "stiffness");
    def.damping = 20;
    dj_actor_add_constraint(self, &def);
}

static void paint_tie(DjActor self, DjPainter *painter)
{
    DjStyle style = {.stroke = dj_actor_color(self, "color"), .width = 0.1};

    if (g_str_equal(dj_actor_text(self, "finish"), "dashed"))
        style.flags = DJ_DASHED;
    dj_paint_line(painter, dj_actor_position(self, 0), dj_actor_position(self, 1), &style);
}

static const DjTool tie_tools[] = {
    {"one.tie", "Tie", "Drag.", .gesture = DJ_GESTURE_DRAG},
    {"one.soft-tie", "Soft tie", "Drag.", .gesture = DJ_GESTURE_DRAG, .presets = "stiffness=10"},
};

static const DjPartType tie = {
    "one.tie",
    "Tie",
    .min_particles = 2,
    .max_particles = 2,
    DJ_PROPERTIES(tie_properties),
    DJ_TOOLS(tie_tools),
    .build = build_tie,
    .paint = paint_tie,
};

/* A surface, and a goal that is met by two knocks. */
static void build_shelf(DjActor self)
{
    DjColliderDef def = dj_collider_def();

    def.thickness = 0.5;
    dj_actor_add_collider(self, &def, 0, 1);
    dj_actor_reserve_state(self, sizeof(int));
}

static void knock(DjActor self, const DjInput *input)
{
    int *knocks = dj_actor_state(self);

    *knocks += input->value == 1;
}

static void judge_shelf(DjActor self)
{
    if (*(int *)dj_actor_state(self) >= 2)
        dj_actor_decide(self, DJ_WON);
}

static void solve_shelf(DjActor self, DjInputFunc add, void *data)
{
    add(&(DjInput){10, "knock", .value = 1}, data);
    add(&(DjInput){20, "knock", .value = 0}, data);
    add(&(DjInput){30, "knock", .value = 1}, data);
}

static const DjAction shelf_actions[] = {{"rest", "Rest", "j"}, {"knock", "Knock", "k"}};

static const DjPartType shelf = {
    "one.shelf",
    "Shelf",
    .min_particles = 2,
    .max_particles = 2,
    DJ_ACTIONS(shelf_actions),
    .flags = DJ_IS_GOAL,
    .build = build_shelf,
    .input = knock,
    .follow = judge_shelf,
    .solve = solve_shelf,
};

static const DjProperty plumb_options[] = {
    {"drop", DJ_NUMBER, "Drop", .unit = "m", .fallback.number = 2, .min = 0.1, .max = 10},
};

static void make_plumb(DjLevel *level, const DjPart *options)
{
    const char *top = dj_level_add_particle(level, dj_vec(0, 0), "fixed=true");
    const char *bob =
        dj_level_add_particle(level, dj_vec(0, -dj_part_number(options, "drop")), NULL);

    dj_level_add_part(level, "one.tie", DJ_ON(top, bob), NULL);
}

static const DjStamp plumb = {"one.plumb",        "Plumb line",
                              "Click.",           DJ_PROPERTIES(plumb_options),
                              .needs = "one.tie", .make = make_plumb};

/* A tally has one byte for each particle. */
static bool read_tally(DjJob *job, const char *path, DjLevel *level, GError **error)
{
    g_autoptr(GBytes) marks = dj_read_file(path, error);

    for (size_t i = 0; marks && i < g_bytes_get_size(marks); i++)
        dj_level_add_particle(level, dj_vec((double)i, 0), NULL);
    return marks != NULL;
}

static GBytes *write_tally(DjJob *job, const DjPack *pack, GError **error)
{
    const DjLevel *level = dj_pack_level(pack, 0);
    GString *marks = g_string_new(NULL);

    dj_level_foreach(level, slot)
        if (dj_part_is_particle(dj_level_get(level, slot)))
            g_string_append_c(marks, dj_part_flag(dj_job_options(job), "round") ? 'o' : '|');
    return g_string_free_to_bytes(marks);
}

static const DjProperty tally_options[] = {
    {"round", DJ_FLAG, "Round", .flags = DJ_EXPORT_ONLY},
};

static const DjFormat tally = {
    "one.tally",         "Tally", "tally", DJ_PROPERTIES(tally_options), .read = read_tally,
    .write = write_tally};

static const DjPartType *const types[] = {&tie, &shelf, NULL};
static const DjStamp *const stamps[] = {&plumb, NULL};
static const DjFormat *const formats[] = {&tally, NULL};

DJ_PLUGIN(.label = "Release 1", .types = types, .stamps = stamps, .formats = formats);
