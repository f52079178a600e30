/* A level that keeps every part of the solver busy. */
#include <dejeweled/trig.h>

#include "doll.h"
#include "scenes.h"

enum { N_PARTICLES = 200 };

typedef struct {
    DjLevel *level;
    DjVec origin;
    int n_particles;
} Site;

static const char *particle(Site *site, double x, double y, const char *presets)
{
    site->n_particles++;
    return dj_level_add_particle(site->level, dj_vec_add(site->origin, dj_vec(x, y)), "%s",
                                 presets);
}

static void rod(Site *site, const char *first, const char *second, const char *presets)
{
    dj_level_add_part(site->level, "rod", DJ_ON(first, second), "%s", presets);
}

static void add_bowl(Site *site)
{
    static const DjVec corners[] = {{-8, 14}, {-8, 3}, {-2, 0}, {2, 0}, {8, 3}, {8, 14}};
    const char *previous = NULL;

    for (int i = 0; i < DJ_COUNT(corners); i++) {
        const char *corner = particle(site, corners[i].x, corners[i].y, "fixed=true");

        if (previous)
            dj_level_add_part(site->level, "wall", DJ_ON(previous, corner), "thickness=0.1");
        previous = corner;
    }
}

static void add_paddle(Site *site)
{
    const char *axle = particle(site, 0, 1.6, "fixed=true");
    const char *mark = particle(site, 1, 1.6, "fixed=true;solid=false");
    const char *tip = particle(site, 1.2, 1.6, "mass=5");

    rod(site, axle, tip, "solid=true");
    dj_level_add_part(site->level, "motor", DJ_ON(axle, mark, tip), "speed=120;torque=400");
}

static void add_wrecking_ball(Site *site)
{
    const char *previous = particle(site, -3, 8, "fixed=true");

    for (int i = 1; i <= 16; i++) {
        const char *next =
            particle(site, -3 - 0.25 * i, 8, i < 16 ? "mass=1" : "mass=50;radius=0.3");

        rod(site, previous, next, "solid=false");
        previous = next;
    }
}

/* The last plank is weak. */
static void add_bridge(Site *site)
{
    const char *previous = particle(site, 2, 4, "fixed=true");

    for (int i = 1; i <= 10; i++) {
        const char *next = particle(site, 2 + 0.5 * i, 4, i < 10 ? "mass=1" : "fixed=true");

        rod(site, previous, next,
            i < 10 ? "solid=true;stiffness=20000;damping=20" : "solid=true;strength=2500");
        previous = next;
    }
}

static void add_crate(Site *site, double x, double y)
{
    const char *corners[] = {
        particle(site, x, y, "mass=1"),
        particle(site, x + 0.5, y, "mass=1"),
        particle(site, x + 0.5, y + 0.5, "mass=1"),
        particle(site, x, y + 0.5, "mass=1"),
    };

    for (int i = 0; i < 4; i++)
        rod(site, corners[i], corners[(i + 1) % 4], "solid=true");
    rod(site, corners[0], corners[2], "solid=false");
    dj_level_add_part(site->level, "pin",
                      DJ_ON(particle(site, x + 0.25, y + 0.25, "mass=1"), corners[1], corners[3]),
                      NULL);
}

/* Its elbows and knees have stops. */
static void add_doll(Site *site, double x, double y, int number)
{
    g_autofree char *family = g_strdup_printf("solid=true;family=doll%d", number);
    const char *joints[DOLL_JOINTS];

    for (int i = 0; i < DOLL_JOINTS; i++) {
        int parent = doll_joints[i].parent;

        joints[i] = particle(site, x + doll_joints[i].at.x, y + doll_joints[i].at.y, family);
        if (parent >= 0)
            rod(site, joints[parent], joints[i], family);
        if (parent > 1)
            dj_level_add_part(site->level, "door",
                              DJ_ON(joints[parent], joints[doll_joints[parent].parent], joints[i]),
                              "min=90;max=270");
    }
}

DjLevel *scene_contraption(const DjRegistry *registry, DjVec origin)
{
    Site site = {scene_empty_level(registry), origin, 0};

    add_bowl(&site);
    add_paddle(&site);
    add_wrecking_ball(&site);
    add_bridge(&site);
    for (int i = 0; i < 8; i++)
        add_crate(&site, -6 + 0.9 * i, 3.5 + 0.2 * i);
    for (int i = 0; i < 4; i++)
        add_doll(&site, 1.5 + 1.4 * i, 6 + 0.3 * i, i);
    for (int i = 0; site.n_particles < N_PARTICLES; i++) {
        int row = i / 20;

        particle(&site, -2 + 0.4 * (i % 20) + 0.1 * row, 9 + 0.4 * row,
                 i % 2 ? "radius=0.12" : "radius=0.08;bounce=0.5");
    }
    return site.level;
}
