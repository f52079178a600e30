/* The program defines write(), fsync() and rename(), so GLib calls these in place of libc's. */
#include "faults.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/capability.h>
#include <sys/syscall.h>
#include <sys/wait.h>

typedef enum { NO_FAULT, FULL_DISK, READ_ONLY, KILL } Fault;
typedef enum { WRITTEN, REFUSED, KILLED } Ending;

/* A write, a flush and a rename. */
#define FEWEST_STEPS 3

static struct {
    Fault fault;
    const char *folder;
    int good_steps;
} plan;

static bool goes_wrong(const char *path)
{
    return (plan.fault == FULL_DISK || plan.fault == KILL) && path &&
           g_str_has_prefix(path, plan.folder) && plan.good_steps-- <= 0;
}

static bool goes_wrong_on(int descriptor)
{
    g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", descriptor);
    g_autofree char *path = g_file_read_link(link, NULL);

    return goes_wrong(path);
}

static int strike(void)
{
    if (plan.fault == KILL)
        (void)raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}

ssize_t write(int descriptor, const void *data, size_t size)
{
    if (!plan.fault || !goes_wrong_on(descriptor))
        return syscall(SYS_write, descriptor, data, size);
    syscall(SYS_write, descriptor, data, size / 2);
    return strike();
}

int fsync(int descriptor)
{
    return goes_wrong_on(descriptor) ? strike() : (int)syscall(SYS_fsync, descriptor);
}

int rename(const char *from, const char *to)
{
    return goes_wrong(to) ? strike() : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

/* Without this, root may write in any folder. */
static void drop_capabilities(void)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};

    g_assert_no_errno((int)syscall(SYS_capset, &header, none));
}

/* A refusal names the place and the cause. */
static Ending write_as_planned(const Writer *writer, int edition)
{
    g_autoptr(GError) error = NULL;

    if (plan.fault == READ_ONLY)
        drop_capabilities();
    if (writer->write(writer->name, edition, &error))
        return WRITTEN;
    g_assert_cmpstr(plan.fault ? NULL : error->message, ==, NULL);
    assert_contains(error->message, plan.folder);
    assert_contains(error->message, g_strerror(plan.fault == READ_ONLY ? EACCES : ENOSPC));
    return REFUSED;
}

static Ending attempt(const Writer *writer, int edition, Fault fault, const char *folder,
                      int good_steps)
{
    pid_t child = fork();
    int status;

    g_assert_no_errno(child);
    if (child == 0) {
        plan = (typeof(plan)){fault, folder, good_steps};
        _exit(write_as_planned(writer, edition));
    }
    g_assert_no_errno(waitpid(child, &status, 0));
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    g_assert_cmpint(WTERMSIG(status), ==, SIGKILL);
    return KILLED;
}

typedef struct {
    char *path, *folder;
    GBytes *old, *new;
} Scene;

static void scene_clear(Scene *scene)
{
    g_free(scene->path);
    g_free(scene->folder);
    g_bytes_unref(scene->old);
    g_bytes_unref(scene->new);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scene, scene_clear)

static GBytes *contents(const Scene *scene)
{
    g_autoptr(GFile) file = g_file_new_for_path(scene->path);

    return g_file_load_bytes(file, NULL, NULL, NULL);
}

static bool holds(const Scene *scene, GBytes *expected)
{
    g_autoptr(GBytes) found = contents(scene);

    return found && g_bytes_equal(found, expected);
}

static void put_back(const Scene *scene)
{
    g_assert_true(g_file_set_contents(scene->path, g_bytes_get_data(scene->old, NULL),
                                      (gssize)g_bytes_get_size(scene->old), NULL));
}

/* Learns both editions, and leaves the old one on disk. */
static Scene set_scene(const Writer *writer)
{
    Scene scene;

    /* Made here, so that every child has the same. */
    test_registry();
    test_path("");
    g_assert_cmpint(attempt(writer, 1, NO_FAULT, NULL, 0), ==, WRITTEN);
    scene.path = writer->find(writer->name);
    scene.folder = g_path_get_dirname(scene.path);
    scene.old = contents(&scene);
    g_assert_cmpint(attempt(writer, 2, NO_FAULT, NULL, 0), ==, WRITTEN);
    scene.new = contents(&scene);
    g_assert_false(g_bytes_equal(scene.old, scene.new));
    put_back(&scene);
    return scene;
}

static int count_files(const Scene *scene)
{
    g_autoptr(GDir) listing = g_dir_open(scene->folder, 0, NULL);
    int count = 0;

    while (g_dir_read_name(listing))
        count++;
    return count;
}

static void test_full_disk(const void *writer)
{
    g_auto(Scene) scene = set_scene(writer);
    int n_files = count_files(&scene), steps = 0;

    while (attempt(writer, 2, FULL_DISK, scene.folder, steps) == REFUSED) {
        g_assert_true(holds(&scene, scene.old));
        g_assert_cmpint(count_files(&scene), ==, n_files);
        steps++;
    }
    g_assert_cmpint(steps, >=, FEWEST_STEPS);
    g_assert_true(holds(&scene, scene.new));
}

static void test_read_only_folder(const void *writer)
{
    g_auto(Scene) scene = set_scene(writer);

    g_assert_no_errno(g_chmod(scene.folder, 0500));
    Ending ending = attempt(writer, 2, READ_ONLY, scene.folder, 0);
    g_assert_no_errno(g_chmod(scene.folder, 0700));
    g_assert_cmpint(ending, ==, REFUSED);
    g_assert_true(holds(&scene, scene.old));
}

/* What each kill leaves behind is in the way of the next attempt. */
static void test_kill(const void *writer)
{
    g_auto(Scene) scene = set_scene(writer);
    int steps = 0;

    while (attempt(writer, 2, KILL, scene.folder, steps) == KILLED) {
        g_assert_true(holds(&scene, scene.old) || holds(&scene, scene.new));
        put_back(&scene);
        steps++;
    }
    g_assert_cmpint(steps, >=, FEWEST_STEPS);
    g_assert_true(holds(&scene, scene.new));
}

static void add(const Writer *writer, const char *fault, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/faults/%s/%s", writer->name, fault);

    g_test_add_data_func(path, writer, test);
}

void faults_add(const Writer *writer)
{
    add(writer, "full-disk", test_full_disk);
    add(writer, "read-only-folder", test_read_only_folder);
    add(writer, "kill", test_kill);
}

DjLevel *faults_level(int edition)
{
    return test_level("<particle id='a' at='0 0'/><particle id='b' at='%d 1'/>", edition);
}
