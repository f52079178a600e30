/* What tools and stamps make. */
#pragma once

#include "parts/ends.h"

/* All are NULL for none. */
typedef struct {
    const DjPartType *type;
    const DjTool *tool;
    const DjPart *material; /* The <material> that its parts are made of, or NULL. */
} DjTypedTool;

/* The material of the particles that the tool makes, or NULL if they are plain. */
DJ_PRIVATE const DjPart *dj_end_material(DjTypedTool with);
/* The greatest length of its parts in metres, or INFINITY. */
DJ_PRIVATE double dj_tool_longest(DjTypedTool with);

/* A particle with the tool's presets for particles. The tool may be NULL. */
DJ_PRIVATE DjPart *dj_tool_new_particle(const DjRegistry *registry, const DjTool *tool, DjVec at);
/* A part with the tool's presets, on the particles in these slots, not yet in the level. */
DJ_PRIVATE DjPart *dj_tool_new_part(const DjLevel *level, const DjPartType *type,
                                    const DjTool *tool, const int *particles, int count);
/* The same, of the tool's material. */
DjPart *dj_typed_tool_new_part(const DjLevel *level, DjTypedTool with, const int *particles,
                               int count);
/* Sets what a tool's `presets`, which may be NULL, say. */
DJ_PRIVATE void dj_tool_apply_presets(DjPart *part, const char *presets);

/* The stamp's parts around the origin, in a group named after it unless it made its own. */
DJ_PRIVATE DjLevel *dj_stamp_make(const DjRegistry *registry, const DjStamp *stamp,
                                  const DjPart *options);

/* How a tool's points are gathered from the pointer. */
typedef enum { DJ_BY_CLICK, DJ_BY_BOX, DJ_BY_POINTS, DJ_BY_ATTACHING, DJ_BY_STROKE } DjMethod;

bool dj_type_takes(const DjPartType *type, int n_particles);
/* Whether its load is a torque, so that it holds only the angle at its first particle, between arms
 * to the other two. `type` may be NULL. */
DJ_PRIVATE bool dj_type_holds_an_angle(const DjPartType *type);
/* A gesture that would gather the wrong number of particles gives way to one that cannot. */
DJ_PRIVATE DjMethod dj_tool_method(const DjPartType *type, const DjTool *tool);
/* Whether it makes a part between each point and the next. */
DJ_PRIVATE bool dj_tool_chains(const DjPartType *type, const DjTool *tool);
/* For DJ_BY_POINTS. */
DJ_PRIVATE int dj_tool_least_points(const DjPartType *type, const DjTool *tool);
DJ_PRIVATE int dj_tool_most_points(const DjPartType *type, const DjTool *tool);
/* The property for which the tool needs a file to be chosen, or NULL. */
DJ_PRIVATE const DjProperty *dj_tool_asset(const DjPartType *type, const DjTool *tool);
/* Compares the `order` of two tools or stamps. */
DJ_PRIVATE int dj_compare_tool_orders(int first, int second);
