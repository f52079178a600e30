/* What a world allocates, counted by standing in for the allocator's functions. A sanitizer has its
 * own allocator, and is asked instead. */
#include <malloc.h>

#include "body-scenes.h"
#include "measuring.h"
#include "scenes.h"

static long allocations;

#if defined(__has_feature)
#define HAS_FEATURE(name) __has_feature(name)
#else
#define HAS_FEATURE(name) 0
#endif

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || \
    HAS_FEATURE(address_sanitizer) || HAS_FEATURE(thread_sanitizer)

void __sanitizer_malloc_hook(const void *memory, size_t size);
size_t __sanitizer_get_current_allocated_bytes(void);

void __sanitizer_malloc_hook(const void *memory, size_t size)
{
    allocations++;
}

static size_t bytes_in_use(void)
{
    return __sanitizer_get_current_allocated_bytes();
}

#else

#define COUNTED(name, inner, parameters, arguments) \
    void *inner parameters; \
    void *name parameters \
    { \
        allocations++; \
        return inner arguments; \
    }

COUNTED(malloc, __libc_malloc, (size_t size), (size))
COUNTED(calloc, __libc_calloc, (size_t count, size_t size), (count, size))
COUNTED(realloc, __libc_realloc, (void *memory, size_t size), (memory, size))
COUNTED(aligned_alloc, __libc_memalign, (size_t alignment, size_t size), (alignment, size))

static size_t bytes_in_use(void)
{
    struct mallinfo2 info = mallinfo2();

    return info.uordblks + info.hblkhd;
}

#endif
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* The second time through, every array has already grown to the size that it needs. So even frames
 * that find new contacts or break a rod must allocate nothing. */
static void assert_steady(DjLevel *taken)
{
    g_autoptr(DjLevel) level = taken;
    g_autoptr(DjWorld) world = test_world_of(level);
    g_autoptr(GBytes) start = dj_world_snapshot(world);
    long before = allocations;

    test_run(world, 4);
    g_assert_cmpint(allocations, >, before);
    dj_world_restore(world, start);
    before = allocations;
    test_run(world, 4);
    g_assert_cmpint(allocations, ==, before);
}

static void test_steady_frames(void)
{
    assert_steady(scene_contraption(test_registry(), dj_vec(0, 0)));
}

static void test_steady_bodies(void)
{
    g_autoptr(BodyScene) scene = body_scene_spinner(70);

    assert_steady(body_scene_level(scene, test_registry()));
}

static double bytes_per_particle(int columns, int rows)
{
    g_autoptr(Scene) scene = scene_pile(columns, rows);
    g_autoptr(DjLevel) level = scene_level(scene, test_registry(), "rod");
    size_t before = bytes_in_use();
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 1.5);
    return (double)(bytes_in_use() - before) / scene->n_points;
}

static void test_pile(void)
{
    double large = bytes_per_particle(100, 100);

    g_assert_cmpfloat(large, <, 1024);
    g_assert_cmpfloat(10 * large, <=, 12 * bytes_per_particle(10, 100));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/memory/steady-frames", test_steady_frames);
    g_test_add_func("/memory/steady-bodies", test_steady_bodies);
    g_test_add_func("/memory/pile", test_pile);
    return g_test_run();
}
