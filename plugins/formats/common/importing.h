/* What every importer needs. */
#pragma once

#include <dejeweled/format.h>

#define IMPORT_SCALE_OPTION(direction) \
    { \
        .name = "scale", .kind = DJ_NUMBER, .label = N_("Scale"), \
        .help = N_("How many of the file’s pixels make a metre."), .unit = "px/m", \
        .fallback = {.number = 100}, .min = 1e-3, .max = 1e6, .flags = (direction) \
    }

/* Metres. Beyond this a coordinate is taken for a mistake. */
#define IMPORT_FARTHEST 1e6

/* As dj_read_file(), but a gzipped file is unpacked. */
GBytes *import_read_file(const char *path, GError **error);
/* Fails unless the plugin that gives this type is loaded. */
bool import_needs_type(const DjLevel *level, const char *type_name, const char *path,
                       GError **error);
/* Fails if the level has no room for so many more parts. */
bool import_check_room(const DjLevel *level, double n_parts, const char *path, int line,
                       GError **error);
/* To a micrometre, which keeps level files short. */
double import_round(double metres);
DjVec import_round_point(DjVec metres);
/* The absolute path of a file that the file at `path` names. It starts from the real folder, so
 * that ".." leads out of that and not out of a link to it. */
char *import_path_beside(const char *path, const char *named);
/* Puts a picture where `place` takes the unit square, with y up. `pixels` is the size of what it
 * shows. False if that lies too far away. */
bool import_place_picture(DjPart *picture, const DjTransform *place, DjVec pixels);
/* Adds a part that the caller has finished with, and returns its id. */
const char *import_add(DjLevel *level, DjPart *part);
/* A copy of a name from a file, on one line and of a sensible length. */
char *import_name(const char *text);
/* Gives the level this title, which may be NULL, if it has no title and no parts yet. */
void import_title(DjLevel *level, const char *title);
