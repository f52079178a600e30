/* Some processors take a hundred times as long over a subnormal float, and the flag that flushes
 * them would change the bits. So the solver must make none. */
#include <fenv.h>

#include "props.h"

static const char *const simd_names[] = {"scalar", "sse2", "avx2"};

static void expect_no_underflow(Rig *rig, double seconds)
{
    g_autoptr(GError) error = NULL;
    int frames = 0;

    g_setenv("DEJEWELED_SIMD", simd_names[rig->seed % DJ_COUNT(simd_names)], TRUE);
    rig_start(rig);
    for (int frame = 0; frame < seconds * DJ_FRAME_RATE && !error; frame++) {
        feclearexcept(FE_UNDERFLOW);
        dj_world_step(rig->world, &error);
        frames += fetestexcept(FE_UNDERFLOW) != 0;
    }
    g_assert_no_error(error);
    expect_below(rig, "the number of frames that underflow", frames, 0);
}

/* With no jitter, a disturbance reaches each further row many times smaller. */
static void net(Rig *rig)
{
    enum { COLUMNS = 16, ROWS = 100 };
    const char *knots[ROWS][COLUMNS];

    rig->physics = "sleep='false'";
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            DjVec at = {0.1 * column, -0.1 * row};
            const char *knot = knots[row][column] =
                row ? rig_point(rig, at, "solid='false' velocity='%d 0'", rig->first)
                    : rig_anchor(rig, at);

            if (row > 0)
                rig_join(rig, "rod", DJ_ON(knots[row - 1][column], knot), NULL);
            if (row > 0 && column > 0)
                rig_join(rig, "rod", DJ_ON(knots[row][column - 1], knot), NULL);
        }
    }
    expect_no_underflow(rig, 1);
}

static void level_chain(Rig *rig)
{
    add_chain(rig, rig->first, dj_vec(0, 0), dj_vec(0.1, 0), 100, 1, true);
    expect_no_underflow(rig, 1);
}

static void straight_stack(Rig *rig)
{
    rig->physics = "sleep='false'";
    rig_floor(rig, 0.5);
    for (int i = 0; i < 10; i++)
        rig_thing(rig, (ThingDef){rig->first, {0, 0.25 + 0.5 * i}, .size = 0.25, .friction = 0.5});
    expect_no_underflow(rig, 3);
}

/* Drag takes a speed down by 1e-43 in 10 s. */
static void dragged_to_rest(Rig *rig)
{
    rig->gravity = 0;
    rig->physics = "drag='10' sleep='false'";
    rig_thing(rig, (ThingDef){rig->first, .velocity = {1, 1}, .spin = 1, .size = 0.25});
    expect_no_underflow(rig, 12);
}

int main(int argc, char **argv)
{
    laws_init(&argc, &argv);
    law_add(net, 3, 1, 0, "/subnormals/net/pushed");
    law_add(net, 3, 0, 0, "/subnormals/net/still");
    law_add_kinds(level_chain, 3, "/subnormals/chain", 1 << PARTICLE | 1 << BOX);
    law_add_kinds(straight_stack, 3, "/subnormals/stack", SOLIDS);
    law_add_kinds(dragged_to_rest, 3, "/subnormals/drag", SOLIDS);
    return g_test_run();
}
