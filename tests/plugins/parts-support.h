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

static inline double test_force(DjWorld *world, const char *id)
{
    return dj_actor_force(test_actor(world, id));
}

static inline DjVec test_velocity(DjWorld *world, const char *id)
{
    return dj_actor_velocity(test_actor(world, id), 0);
}

static inline double test_distance(DjWorld *world, const char *a, const char *b)
{
    return dj_vec_distance(test_position(world, a), test_position(world, b));
}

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
