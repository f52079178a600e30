/* Values that cannot be read. SVG says to do without each and draw the rest, so they become notes.
 */
#pragma once

#include "common/xml.h"

typedef struct {
    DjJob *job;
    GHashTable *noted; /* Each note is given once, however often <use> repeats its element. */
} Faults;

typedef enum { VALUE_IGNORED, SHAPE_CUT_SHORT } Remedy;

Faults faults_new(DjJob *job);
void faults_clear(Faults *faults);
/* `text` is the value from the place at which it goes wrong. */
void faults_add(Faults *faults, const XmlElement *element, const char *name, const char *text,
                Remedy remedy);
