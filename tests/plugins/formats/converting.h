/* Shared by the tests of importers and data exporters. */
#pragma once

#include <cairo.h>

#include "support.h"

#define FIXTURES "tests/plugins/formats/fixtures/"

typedef struct {
    DjLevel *level; /* NULL if it was refused. */
    char *notes;    /* One to a line. */
    char *refusal;
} Imported;

void imported_clear(Imported *imported);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Imported, imported_clear)

/* `options` is NULL or "a=1;b=2". `into`, which may be NULL, is copied. */
Imported try_import(const char *format, const char *path, const char *options, const DjLevel *into);
/* The same into a new level, which must succeed. */
Imported import(const char *format, const char *path, const char *options);
/* The message must hold `reason`, which may start with the file's name and line. */
void assert_refused(const char *format, const char *path, const char *reason);
/* A level with something of every kind, read from a copy in the test's folder. */
DjLevel *load_everything(void);
/* Must succeed. Returns the notes. */
char *export_level(const char *format, const DjLevel *level, const char *path);

/* The parts of a type whose property, as a level file would spell it, is `value`. */
int count_with(const DjLevel *level, const char *type_name, const char *name, const char *value);
int count_groups(const DjLevel *level);
const DjPart *first_with(const DjLevel *level, const char *name, const char *value);
/* "type value", or NULL. The test owns it. */
const char *designers_property(const DjPart *part, const char *name);
DjVec end_of(const DjLevel *level, const DjPart *part, int index);
double distance_to_walls(const DjLevel *level, DjVec point);
/* Of the walls in a group, or of all if it is NULL. */
DjBox walls_box(const DjLevel *level, const char *group);

#define assert_box(box, left, bottom, right, top, tolerance) \
    G_STMT_START \
    { \
        DjBox found = (box); \
        assert_near(found.min.x, left, tolerance); \
        assert_near(found.min.y, bottom, tolerance); \
        assert_near(found.max.x, right, tolerance); \
        assert_near(found.max.y, top, tolerance); \
    } \
    G_STMT_END

/* Takes another program's picture of outlines, at 100 pixels to a metre. Within it, each wall must
 * lie on ink and all ink near a wall, give or take `slack` pixels. */
void assert_walls_match(const DjLevel *level, cairo_surface_t *picture, int slack);

/* The samples whose names start with `prefix`; NULL, skipping the test, if there are none. */
char **list_samples(const char *prefix);
/* What is recorded of a sample, or "0". */
const char *sample_fact(const char *sample, const char *quantity);
int sample_count(const char *sample, const char *quantity);
