/* Shared by the tests that use the library. */
#pragma once

#include <dejeweled/pack.h>
#include <dejeweled/registry.h>
#include <dejeweled/world.h>

#define assert_near(value, expected, tolerance) \
    g_assert_cmpfloat_with_epsilon(value, expected, tolerance)
#define assert_contains(text, part) g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)

/* Its corners are `id` and 1 to 4, anticlockwise from the bottom left. `each` is for all four. */
#define TEST_BOX_OF(id, left, bottom, right, top, each, more) \
    "<particle id='" id "1' at='" #left " " #bottom "' " each "/>" \
    "<particle id='" id "2' at='" #right " " #bottom "' " each "/>" \
    "<particle id='" id "3' at='" #right " " #top "' " each "/>" \
    "<particle id='" id "4' at='" #left " " #top "' " each "/>" \
    "<polygon id='" id "' on='" id "1 " id "2 " id "3 " id "4' " more "/>"
#define TEST_BOX(id, left, bottom, right, top, more) \
    TEST_BOX_OF(id, left, bottom, right, top, "", more)

/* The bundled modules, loaded once. */
const DjRegistry *test_registry(void);
/* A level with these children of <level>, which must be valid. */
DjLevel *test_level(const char *format, ...) G_GNUC_PRINTF(1, 2);
DjWorld *test_world(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Each of these must succeed. */
DjLevel *test_load_level(const char *path);
DjPack *test_load_pack(const char *path);
DjWorld *test_world_of(const DjLevel *level);

char *test_level_xml(const DjLevel *level);
const DjPart *test_part(const DjLevel *level, const char *id);
int test_count_parts(const DjLevel *level, const char *type_name);
DjActor test_actor(DjWorld *world, const char *id);
DjVec test_position(DjWorld *world, const char *id);
double test_force(DjWorld *world, const char *id);
DjVec test_velocity(DjWorld *world, const char *id);
double test_distance(DjWorld *world, const char *a, const char *b);
void test_run(DjWorld *world, double seconds);

/* A path in a folder that is removed when the test ends. The test owns it. */
const char *test_path(const char *name);
/* The same, with these contents. */
const char *test_file(const char *name, const char *contents);
char *test_read(const char *path);
/* A path under the top of the source tree. */
const char *test_source_path(const char *relative);
/* Other people's files lie outside the tree. If they are absent, skips the test and gives NULL. */
const char *test_sample_path(const char *relative);

/* Skips the test and gives false unless each program in the list, such as "a b", is installed. */
bool test_have_programs(const char *names);
const char *test_cli_path(void);

typedef struct {
    int status;
    char *out, *err;
} TestResult;

void test_result_clear(TestResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestResult, test_result_clear)

/* Each takes arguments that end with NULL. */
TestResult test_spawn(const char *program, ...) G_GNUC_NULL_TERMINATED;
TestResult test_cli(const char *first, ...) G_GNUC_NULL_TERMINATED;
