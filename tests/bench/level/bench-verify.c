/* What verifying a pack costs, beside the time that it simulates. */
#include <dejeweled/registry.h>
#include <time.h>

#include "proof/verify.h"

int main(int argc, char **argv)
{
    g_autoptr(DjRegistry) registry = dj_registry_new();

    g_print("%-24s %12s %8s %8s %16s\n", "pack", "simulated s", "CPU s", "wall s",
            "simulated / CPU");
    for (int i = 1; i < argc; i++) {
        g_autoptr(GTimer) wall = g_timer_new();
        clock_t start = clock();
        g_autoptr(DjPack) pack = dj_pack_load(registry, argv[i], NULL);
        g_autoptr(GPtrArray) verdicts = dj_verify(pack, true, NULL, NULL, NULL, NULL);
        double cpu = (double)(clock() - start) / CLOCKS_PER_SEC;
        double simulated = 0;

        for (guint k = 0; k < verdicts->len; k++)
            simulated += ((const DjVerdict *)verdicts->pdata[k])->simulated_seconds;
        g_print("%-24s %12.0f %8.1f %8.1f %16.0f\n", dj_part_text(dj_pack_settings(pack), "title"),
                simulated, cpu, g_timer_elapsed(wall, NULL), simulated / cpu);
    }
    return 0;
}
