#include "editor/application.h"

#include "modules/modules.h"

int main(int argc, char **argv)
{
    dj_init_locale();
    /* The application is never freed, since its registries must outlive every level. */
    return g_application_run(G_APPLICATION(dj_application_new()), argc, argv);
}
