/* Prints the input that wins a level which is played by hand, as lines of "action x y value". */
#include <stdio.h>

#include "support.h"

static void print_input(const DjInput *input, void *data)
{
    printf("%s %.17g %.17g %g\n", input->action, input->at.x, input->at.y, input->value);
}

int main(int argc, char **argv)
{
    g_autoptr(DjRegistry) registry = dj_registry_new();
    g_autoptr(DjLevel) level = argc == 2 ? dj_level_load(registry, argv[1], NULL) : NULL;
    g_autoptr(DjWorld) world = level ? dj_world_new(level, NULL) : NULL;

    if (!world)
        return 1;
    dj_level_foreach(level, slot) {
        const DjPartType *type = dj_part_type(dj_level_get(level, slot));

        if (type->solve)
            type->solve(dj_world_actor(world, slot), print_input, NULL);
    }
    return 0;
}
