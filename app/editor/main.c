#include "editor/application.h"

#include "modules/modules.h"

int main(int argc, char **argv)
{
    dj_init_locale();
    /* The application is never freed. Its registry must outlive every level, and a cancelled
     * worker may hold one until the process ends. */
    return g_application_run(G_APPLICATION(dj_application_new()), argc, argv);
}
