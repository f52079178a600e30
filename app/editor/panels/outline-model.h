/* The lines of the outline: each group with its parts under it, then the parts that are in none.
 * As a GtkSelectionModel, its selection is the document's. No object is made for a line until a
 * list view asks for it. */
#pragma once

#include <gtk/gtk.h>

#include "editor/document/document.h"

#define DJ_TYPE_OUTLINE_MODEL (dj_outline_model_get_type())
G_DECLARE_FINAL_TYPE(DjOutlineModel, dj_outline_model, DJ, OUTLINE_MODEL, GObject)

typedef struct {
    int slot;          /* -1 for a group's own line. */
    const char *group; /* Interned, or NULL. */
    int n_members;     /* Of a group, as far as they match the search. */
    bool open;         /* Whether a group's parts are listed. */
    guint look;        /* A hash of what a part's line shows. */
} DjOutlineLine;

DjOutlineModel *dj_outline_model_new(DjDocument *document);
/* Catches up with the level. Only the lines that differ are reported as changed. */
void dj_outline_model_update(DjOutlineModel *self);
/* Catches up with the document's selection. Gives the first selected line, or -1. */
int dj_outline_model_update_selection(DjOutlineModel *self);
const DjOutlineLine *dj_outline_model_line(DjOutlineModel *self, guint position);

/* Keeps the parts that have each word in their id, type, name, tags, group or layer. */
void dj_outline_model_search(DjOutlineModel *self, const char *words);
/* Groups start closed, but are open during a search. */
void dj_outline_model_open_group(DjOutlineModel *self, const char *group, bool open);
