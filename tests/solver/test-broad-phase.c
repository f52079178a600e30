/* The broad phase finds just the boxes that trying them all does. */
#include <glib.h>

#include "solver/loops.h"

enum { MOST_BOXES = 600 };

/* Mostly small, with some long, some tall, some far away and some empty. */
static Box random_box(GRand *random, int id)
{
    float x = (float)g_rand_double_range(random, -5, 5);
    float y = (float)g_rand_double_range(random, -5, 5) * (id % 37 ? 1.0F : 1e6F);
    float width = (float)g_rand_double_range(random, 0, id % 23 ? 0.5 : 50);
    float height = (float)g_rand_double_range(random, 0, id % 29 ? 0.5 : 500);

    return g_rand_int_range(random, 0, 50) ? (Box){x, x + width, y, y + height} : EMPTY_BOX;
}

static void assert_finds_overlaps(const BroadPhase *phase, const SimdLoops *loops, Box box)
{
    DJ_AUTOFREE DjInts found = {0};
    int times_found[MOST_BOXES] = {0};

    loops->search_boxes(phase, box, &found);
    DJ_ARRAY_EACH(id, found)
        times_found[*id]++;
    for (int i = 0; i < phase->count; i++) {
        Box other = phase->boxes[i];

        g_assert_cmpint(times_found[i], ==,
                        box.min_x <= other.max_x && other.min_x <= box.max_x &&
                            box.min_y <= other.max_y && other.min_y <= box.max_y);
    }
}

/* All the boxes are set at first. Then few or many move, so the tree is refitted or rebuilt. */
static void test_against_every_pair(const void *loops)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int count = 0; count <= MOST_BOXES; count += 1 + count / 3) {
        BroadPhase phase;

        dj_broad_phase_init(&phase, count);
        for (int round = 0; round < 12; round++) {
            for (int i = 0; i < count; i += round % 3 ? 1 + count / 4 : 1)
                dj_broad_phase_set(&phase, i, random_box(random, i));
            dj_broad_phase_update(&phase);
            for (int i = 0; i < 40; i++)
                assert_finds_overlaps(&phase, loops, random_box(random, i));
        }
        dj_broad_phase_clear(&phase);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/broad-phase/scalar", &dj_loops_1, test_against_every_pair);
    g_test_add_data_func("/broad-phase/vector", &dj_loops_4, test_against_every_pair);
    return g_test_run();
}
