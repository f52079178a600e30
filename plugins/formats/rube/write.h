/* What the parts of the writer share. */
#pragma once

#include "common/json-printer.h"
#include "model.h"

/* write-values.c: values as b2dJson spells them. */

JsonNode *new_number(double number);
void set_number(JsonObject *object, const char *key, double number);
void set_vector(JsonObject *object, const char *key, DjVec vector);
void set_vertices(JsonObject *object, const char *key, const DjVec *vertices, int count,
                  DjVec origin);
/* A designer's properties of `owner`, which may be NULL, as custom ones. */
void set_properties(JsonObject *object, const DjPart *owner);

/* write-images.c */

void put_images(Printer *out, Model *model);
