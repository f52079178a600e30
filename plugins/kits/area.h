/* Parts that are a rectangle in the world, and the subjects that they look out for. */
#pragma once

#include "sweep.h"

#include <dejeweled/memory.h>
#include <dejeweled/runtime/level.h>

#define CORNER_PROPERTY(name_, label_) \
    { \
        .name = (name_), .kind = DJ_VECTOR, .label = (label_), \
        .help = DJ_HELP("A corner of the area."), .unit = "m", .flags = DJ_POSITION | DJ_REQUIRED \
    }

#define AREA_PROPERTIES CORNER_PROPERTY("from", N_("From")), CORNER_PROPERTY("to", N_("To"))

#define MARKER_PROPERTY \
    { \
        .name = "at", .kind = DJ_VECTOR, .label = N_("Position"), \
        .help = DJ_HELP("Where its mark is drawn."), .unit = "m", .flags = DJ_POSITION \
    }

/* `flags_` is DJ_FILTER for a part that looks out for all that moves if it names nothing. */
#define SUBJECT_PROPERTIES(flags_) \
    {.name = "parts-ref", \
     .kind = DJ_REFS, \
     .label = N_("Parts"), \
     .help = DJ_HELP("The parts that it looks out for."), \
     .flags = (flags_)}, \
    { \
        .name = "tag", .kind = DJ_TEXT, .label = N_("Tag"), \
        .help = DJ_HELP("It also looks out for every part with this tag."), .flags = (flags_) \
    }

/* The run-time state of a part with subjects. */
typedef struct {
    bool done;
    int n_inside;
    int frames_inside;
    int n_subjects;
    int subjects[]; /* Slots. */
} Lookout;

/* What a part looks out for if it names neither parts nor a tag. */
typedef enum { OR_NOTHING, OR_ALL_THAT_MOVES } Unnamed;

/* Puts slots in order, each once. */
void sort_slots(DjInts *slots);
/* The index of `slot` among those, or -1. */
int find_slot(const DjInts *sorted, int slot);
bool names_subjects(DjActor self);
/* The slots of the parts named by `parts-ref` and `tag`. A pattern's part stands for all its
 * copies, spawned or not; on the canvas, where it has none, it is listed itself. */
DjInts find_subjects(DjActor self, Unnamed unnamed);
/* Without the patterns, which never arrive anywhere. If there is nothing else they stay, so that a
 * goal waits for the copy that a player has yet to place. */
DjInts find_subjects_in_play(DjActor self, Unnamed unnamed);
void check_subjects(DjActor self, Unnamed unnamed);
/* Reserves the part's state as a Lookout. */
void build_lookout(DjActor self, Unnamed unnamed, bool with_motions);
/* If built with them, one for each place of each subject in turn. */
Motion *lookout_motions(Lookout *lookout);

DjBox area_box(DjActor self);
void check_area(DjActor self);
/* The `check` and `build` of an area that any subject sets off. */
void check_tripwire(DjActor self);
void build_tripwire(DjActor self);
/* True once: when a place of any subject first lies in the area, or has just crossed it. */
bool is_tripped(DjActor self);

/* The tint is a decoration, so that a click inside an area reaches what lies there. */
void paint_tinted_box(DjPainter *painter, DjBox box, DjColor color, double strength);
/* Captioned with the part's name, or else with `label`. */
void paint_area(DjActor self, DjPainter *painter, const char *label, DjColor color);
void paint_area_icon(DjPainter *painter, DjColor color);
/* The middle of the part's places or, if it has none, of its positions. */
DjVec centre_of(DjActor part);
/* Rings the subjects that are named or tagged. */
void paint_subject_marks(DjActor self, DjPainter *painter, DjColor color);
