/* An XSpringies file as it stands: pixels, y up, and the program's own unit of time. */
#pragma once

#include <dejeweled/format.h>

typedef struct {
    int line;
    int label;
    DjVec at, velocity;
    double mass; /* Negative when pinned. */
    double elasticity;
} Mass;

typedef struct {
    int line;
    int label;
    int ends[2]; /* Labels of masses. */
    double stiffness, damping, length;
} Spring;

/* Numbered as in the file. */
typedef enum {
    FORCE_GRAVITY,
    FORCE_CENTRE_OF_MASS,
    FORCE_ATTRACTION,
    FORCE_WALL_REPULSION,
    FORCE_COLLISIONS,
    N_FORCES,
} ForceKind;

typedef struct {
    int line;
    bool on;
    double value, second_value;
} Force;

typedef enum { SIDE_TOP, SIDE_LEFT, SIDE_RIGHT, SIDE_BOTTOM, N_SIDES } Side;

typedef struct {
    GArray *masses, *springs;
    Force forces[N_FORCES];
    bool walls[N_SIDES];
    double viscosity, stickiness;
    int viscosity_line;
    int centre; /* The label of the mass that is the centre. Without one it is the window's middle.
                 */
    int n_unknown_lines, first_unknown_line;
} Model;

bool model_read(Model *model, const char *path, GError **error);
void model_clear(Model *model);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)
