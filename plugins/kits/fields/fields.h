/* The fields kit: parts that push things from afar, bring them in and take them away. */
#pragma once

#include "../area.h"
#include "distance.h"
#include "holding.h"
#include "pens.h"

extern const DjPartType bomb_type, fan_type, magnet_type, sink_type, spawner_type, thruster_type,
    water_type;

/* Metres. What is this near a field may be in it half a frame from now. */
#define SEARCH_MARGIN 0.25
#define SPAWN_COLOR 0x8e5cf0ffU

#define POWER_PROPERTY \
    { \
        .name = "power", .kind = DJ_NUMBER, .label = N_("Power"), \
        .help = DJ_HELP("Multiplies its force: 0 is off, and less reverses it."), \
        .fallback = {.number = 1}, .min = -1000, .max = 1000, .flags = DJ_DRIVABLE \
    }

/* ---- field.c ---- */

/* The state of a part that acts on things. A thing is what moves as one: a free plain particle, or
 * a body, for which its first plate stands. */
typedef struct {
    double lead; /* Seconds ahead at which forces are worked out. */
    int32_t is_started;
    int32_t count;     /* The part's own tally: of things taken, or of frames burnt. */
    int32_t is_choosy; /* It acts only on the things below. Otherwise there are none. */
    int32_t n_things;
    int things[]; /* Slots, sorted. */
} Field;

/* Reserves the state as a Field, for a type with or without `waits` and subjects. */
void build_field(DjActor self);
void start_field(DjActor self);
bool take_field_pose(DjActor self, DjPart *posed);
/* False once it has been released, or has left the bounds. */
bool is_working(DjActor self);
/* Its `power`, or 0 while it waits or does not work. */
double power_of(DjActor self);

/* The thing that a plate or a particle belongs to. */
DjActor thing_of(DjActor part);

typedef struct {
    DjActor field;
    const int *slots;
    int count;
    bool by_plates;
} Search;

/* Looks for the field's subjects that may reach into `box`. It gives each thing once or, with
 * `by_plates`, each plate of a body. */
Search search_in(DjActor field, DjBox box, bool by_plates);
bool search_next(Search *search, DjActor *found);
/* Whether none of the part's particles can move. */
bool is_fixed_throughout(DjActor part);
/* Whether things strike it. */
bool is_obstacle(DjActor part);
/* Where the centre of mass will be `lead` seconds from now. */
DjVec centre_ahead(DjActor part, double lead);

/* The `cost` of an area: its longer side. */
double area_length(DjActor self);

/* For a part that points from its first particle to its second, and keeps them that far apart. */
void check_aim(DjActor self);
void hold_aim(DjActor self);

/* ---- marks.c ---- */

/* Dashes that drift through the box at this velocity. */
void paint_streaks(DjPainter *painter, DjBox box, DjVec velocity, double time, DjColor color);
/* Paints an outline of up to 8 corners that is drawn along the x axis, with `axis` in place of that
 * unit. */
void paint_along(DjPainter *painter, DjVec origin, DjVec axis, const DjVec *corners, int count,
                 const DjStyle *style);

/* ---- outline.c ---- */

/* A polygon; or one corner with a radius, which is a disc; or the line through a part's particles.
 */
typedef struct {
    DjVec corners[DJ_MAX_CORNERS];
    int count;
    double radius;
} Outline;

/* Where the part is now. */
void outline_of(DjActor part, Outline *outline);
void outline_move(Outline *outline, const DjTransform *map);
bool outline_touches(const Outline *outline, DjBox box);

typedef struct {
    double area;
    DjVec moment; /* The area times its centroid. */
} Overlap;

/* Exact, for a disc or a polygon, which may be concave. */
Overlap outline_overlap(const Outline *outline, DjBox box);
