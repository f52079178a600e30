/* Shared by the tests of the bundled parts. */
#pragma once

#include "edit/edit.h"
#include "proof/check.h"
#include "support.h"

#define GRAVITY 9.81
#define WEIGHTLESS "<physics gravity='0 0' sleep='false'/>"
#define FLOOR \
    "<particle id='west' at='-5 0' fixed='true'/><particle id='east' at='5 0' fixed='true'/>" \
    "<wall id='floor' on='west east' endless='true'/>"

#define MIRROR ((DjTransform){{-1, 0}, {0, 1}, {0, 0}})

#define assert_within_percent(value, expected, percent) \
    assert_near(value, expected, fabs((double)(expected)) * (percent) / 100)

/* Degrees, from the arm hinge -> a to the arm hinge -> b. */
static inline double test_angle(DjWorld *world, const char *hinge, const char *a, const char *b)
{
    DjVec origin = test_position(world, hinge);
    DjVec from = dj_vec_sub(test_position(world, a), origin);
    DjVec to = dj_vec_sub(test_position(world, b), origin);

    return atan2(dj_vec_cross(from, to), dj_vec_dot(from, to)) / DJ_DEGREE;
}

static inline void test_key(DjWorld *world, const char *action, bool is_down)
{
    dj_world_add_input(
        world, &(DjInput){.frame = dj_world_frame(world), .action = action, .value = is_down});
}

/* A snapshot taken after so long, and loaded into a fresh world and into its own, gives the same
 * bits in each of the coming frames. */
static inline void assert_restores(const DjLevel *level, double seconds, int n_frames)
{
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, seconds);

    g_autoptr(GBytes) snapshot = dj_world_snapshot(world);
    g_autofree uint64_t *hashes = g_new(uint64_t, n_frames);
    g_autoptr(DjWorld) fresh = test_world_of(level);
    DjWorld *const worlds[] = {fresh, world};

    for (int frame = 0; frame < n_frames; frame++) {
        g_assert_true(dj_world_step(world, NULL));
        hashes[frame] = dj_world_hash(world);
    }
    for (int i = 0; i < DJ_COUNT(worlds); i++) {
        dj_world_restore(worlds[i], snapshot);
        for (int frame = 0; frame < n_frames; frame++) {
            g_assert_true(dj_world_step(worlds[i], NULL));
            g_assert_cmpuint(dj_world_hash(worlds[i]), ==, hashes[frame]);
        }
    }
}

/* Transforms every part from this slot on. */
static inline void test_transform(DjLevel *level, int first_slot, DjTransform map)
{
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(int));

    for (int slot = first_slot; slot < dj_level_n_slots(level); slot++)
        g_array_append_val(slots, slot);
    dj_edit_transform_only(level, &g_array_index(slots, int, 0), (int)slots->len, &map);
}

/* What `check` says of a level, which this takes: one problem to a line. */
static inline char *test_problems(DjLevel *level)
{
    g_autoptr(GPtrArray) problems = dj_level_check(level);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < problems->len; i++) {
        const DjProblem *problem = problems->pdata[i];

        g_string_append_printf(text, "%s: %s\n", problem->is_error ? "error" : "warning",
                               problem->message);
    }
    dj_level_free(level);
    return g_string_free(text, FALSE);
}

#define assert_reported(level, part) \
    G_STMT_START \
    { \
        g_autofree char *problems = test_problems(level); \
        assert_contains(problems, part); \
    } \
    G_STMT_END

#define assert_clean(level) \
    G_STMT_START \
    { \
        g_autofree char *problems = test_problems(level); \
        g_assert_cmpstr(problems, ==, ""); \
    } \
    G_STMT_END
