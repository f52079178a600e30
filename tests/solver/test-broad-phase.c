/* The broad phase finds just the pairs that trying them all does. */
#include <glib.h>

#include "solver/path.h"

enum { MOST_BOXES = 600 };

static void note_pair(void *data, int first, int second)
{
    bool(*found)[MOST_BOXES] = data;

    found[MIN(first, second)][MAX(first, second)] = true;
}

/* Mostly small, with some long, some tall and some far away. */
static Box random_box(GRand *random, int id)
{
    float x = (float)g_rand_double_range(random, -5, 5);
    float y = (float)g_rand_double_range(random, -5, 5) * (id % 37 ? 1.0F : 1e6F);
    float width = (float)g_rand_double_range(random, 0, id % 23 ? 0.5 : 50);
    float height = (float)g_rand_double_range(random, 0, id % 29 ? 0.5 : 500);
    bool moving = id % 4 > 0;

    return (Box){x,       x + width, y, y + height, id, id % 3, !moving + (id % 5 ? 0 : 2),
                 !moving, moving};
}

static bool is_pair(const Box *a, const Box *b)
{
    int shared =
        a->cluster == b->cluster ? a->shuns_kin & b->shuns_kin : a->shuns_others & b->shuns_others;

    return !shared && a->min_x <= b->max_x && b->min_x <= a->max_x && a->min_y <= b->max_y &&
           b->min_y <= a->max_y;
}

static void test_against_every_pair(const void *data)
{
    const Path *path = data;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int count = 0; count <= MOST_BOXES; count += 20) {
        g_autofree bool(*found)[MOST_BOXES] = g_malloc0_n(MOST_BOXES, sizeof *found);
        BroadPhase phase = {0};
        Box boxes[MOST_BOXES];

        for (int i = 0; i < count; i++)
            ARRAY_PUSH(phase.boxes) = boxes[i] = random_box(random, i);
        g_assert_true(dj_broad_phase_search(&phase, path->sweep_strip, note_pair, found));
        for (int i = 0; i < count; i++) {
            for (int j = i + 1; j < count; j++)
                g_assert_cmpint(found[i][j], ==, is_pair(&boxes[i], &boxes[j]));
        }
        dj_broad_phase_clear(&phase);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/broad-phase/scalar", &dj_path_1, test_against_every_pair);
    g_test_add_data_func("/broad-phase/vector", &dj_path_4, test_against_every_pair);
    return g_test_run();
}
