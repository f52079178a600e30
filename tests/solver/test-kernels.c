/* Every kind of kernel, with every force law. */
#include "building.h"

DJ_INLINE void distance_with_gradients(const DjPose *pose, DjRow *row)
{
    measure_distance(pose, row);
    row->gradient[1] = dj_vecf_unit(pose->at[1]);
    row->gradient[0] = dj_vecf_scale(row->gradient[1], -1);
}
DJ_KERNEL(gradients_kernel, distance_with_gradients, 2, 1, DJ_KERNEL_GRADIENTS);
DJ_KERNEL(value_kernel, measure_distance, 2, 1, 0);

/* Of a polyline through all the particles. */
static float path_length(const DjVecF *at, int count, const float *parameter, DjVecF *gradient)
{
    float length = 0;

    for (int i = 1; i < count; i++)
        length += dj_vecf_length(dj_vecf_sub(at[i], at[i - 1]));
    return length - parameter[0];
}
DJ_KERNEL_OF_MANY(many_kernel, path_length, 0);

/* Keeps the first particle at the centre of the other three. */
DJ_INLINE void keep_centred(const DjPose *pose, DjRow *row)
{
    row[0].value = (pose->at[1].x + pose->at[2].x + pose->at[3].x) / 3;
    row[1].value = (pose->at[1].y + pose->at[2].y + pose->at[3].y) / 3;
}
DJ_KERNEL(centre_kernel, keep_centred, 4, 2, 0);

enum { HOOK, BOB };

/* A bob of 2 kg at `at`, on this constraint from the origin. */
static DjSolver *hang(DjConstraintDef def, DjVec at)
{
    DjSolver *solver = solver_new(G);

    add_disc(solver, 0, 0, 0);
    add_disc(solver, at.x, at.y, 2);
    add_link(solver, def, HOOK, BOB);
    dj_solver_prepare(solver);
    return solver;
}

/* Released level, a pendulum of 1 m takes K(1 / sqrt 2) / sqrt g to reach the bottom. */
static void test_swing(const void *kernel)
{
    g_autoptr(DjSolver) solver = hang(length_def(kernel, 1), dj_vec(1, 0));
    double late = 3 - 5 * 1.8540746773 / sqrt(G);

    run(solver, 3);
    assert_near(dj_solver_position(solver, BOB).x, -sin(sqrt(2 * G) * late), 3e-3);
    assert_near(dj_vec_length(dj_solver_position(solver, BOB)), 1, 1e-5);
}

static void test_spring(const void *kernel)
{
    for (int power = 2; power <= 12; power += 2) {
        DjConstraintDef def = length_def(kernel, 1);

        def.stiffness = pow(10, power);
        def.damping = 2 * sqrt(2 * def.stiffness);

        g_autoptr(DjSolver) solver = hang(def, dj_vec(0, -1));

        run(solver, 3);
        assert_near(dj_solver_position(solver, BOB).y, -1 - 2 * G / def.stiffness,
                    1e-6 + 0.5 / def.stiffness);
        assert_near(dj_solver_force(solver, 0), 2 * G, 0.1);
    }
}

static void test_rope(const void *kernel)
{
    DjConstraintDef def = length_def(kernel, 3);

    def.min_force = 0;
    def.stiffness = 1e5;
    def.damping = 1000;

    g_autoptr(DjSolver) solver = hang(def, dj_vec(0, -1));

    run(solver, 0.5);
    assert_near(dj_solver_velocity(solver, BOB).y, -G / 2, 1e-3);
    run(solver, 2);
    assert_near(dj_solver_position(solver, BOB).y, -3, 1e-3);
}

static void test_play(const void *kernel)
{
    DjConstraintDef def = length_def(kernel, 2);

    def.play = 0.5;
    for (int sense = -1; sense <= 1; sense += 2) {
        g_autoptr(DjSolver) solver = hang(def, dj_vec(0, 2 * sense));

        run(solver, 0.5);
        assert_near(dj_solver_position(solver, BOB).y, 2 * sense - 0.5, 1e-5);
        assert_near(dj_solver_force(solver, 0), -2 * G * sense, 0.1);
    }
}

static void test_force_cap(const void *kernel)
{
    DjConstraintDef def = length_def(kernel, 1);

    def.max_force = 10;

    g_autoptr(DjSolver) solver = hang(def, dj_vec(0, -1));

    run(solver, 1);
    assert_near(dj_solver_velocity(solver, BOB).y, 5 - G, 1e-3);
    assert_near(dj_solver_force(solver, 0), 10, 1e-3);
}

static void test_two_rows_of_four_particles(void)
{
    g_autoptr(DjSolver) solver = solver_new(G);
    DjConstraintDef def = dj_constraint_def(&centre_kernel);
    int particles[] = {add_disc(solver, 0, 0, 0), add_disc(solver, -1, -1, 1),
                       add_disc(solver, 1, -1, 1), add_disc(solver, 0, 2, 1)};

    dj_solver_add_constraint(solver, &def, particles, DJ_COUNT(particles));
    dj_solver_prepare(solver);
    dj_solver_set_velocity(solver, particles[3], dj_vec(3, 0));
    run(solver, 0.5);
    assert_near(dj_solver_velocity(solver, particles[3]).x, 2, 1e-3);
    assert_near(dj_solver_velocity(solver, particles[1]).x, -1, 1e-3);
    assert_near(dj_solver_force(solver, 0), 3 * G, 0.1);
}

/* More constraints meet at one particle than there are colours. */
static void test_hub(void)
{
    g_autoptr(DjSolver) solver = solver_new(G);
    int hub = add_disc(solver, 0, 0, 100);
    double lift = 0;

    for (int i = 0; i < 100; i++) {
        DjVec hook = dj_vec(0.2 * i - 9.9, 10);

        add_link(solver, length_def(&gradients_kernel, dj_vec_length(hook)),
                 add_disc(solver, hook.x, hook.y, 0), hub);
    }
    dj_solver_prepare(solver);
    run(solver, 0.5);
    for (int i = 0; i < 100; i++)
        lift += dj_solver_force(solver, i) * dj_vec_unit(dj_vec(0.2 * i - 9.9, 10)).y;
    assert_near(lift, 100 * G, G);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        const DjKernel *kernel;
    } kernels[] = {{"distance", &rod_kernel},
                   {"gradients", &gradients_kernel},
                   {"value", &value_kernel},
                   {"many", &many_kernel}};
    static const struct {
        const char *name;
        GTestDataFunc run;
    } force_laws[] = {{"swing", test_swing},
                      {"spring", test_spring},
                      {"rope", test_rope},
                      {"play", test_play},
                      {"force-cap", test_force_cap}};

    g_test_init(&argc, &argv, NULL);
    for (int i = 0; i < DJ_COUNT(kernels); i++) {
        for (int j = 0; j < DJ_COUNT(force_laws); j++) {
            g_autofree char *path = g_strdup_printf("/%s/%s", kernels[i].name, force_laws[j].name);

            g_test_add_data_func(path, kernels[i].kernel, force_laws[j].run);
        }
    }
    g_test_add_func("/rows/two-of-four-particles", test_two_rows_of_four_particles);
    g_test_add_func("/rows/hub", test_hub);
    return g_test_run();
}
