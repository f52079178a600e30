/* What a pack says of one of its levels: the texts for a win and a loss, and the tools that
 * winning it unlocks. */
#pragma once

#include <adwaita.h>
#include <dejeweled/registry.h>

#include "editor/document/project.h"
#include "editor/pack/previews.h"

#define DJ_TYPE_PACK_ENTRY (dj_pack_entry_editor_get_type())
G_DECLARE_FINAL_TYPE(DjPackEntry, dj_pack_entry_editor, DJ, PACK_ENTRY, AdwBin)

GtkWidget *dj_pack_entry_editor_new(const DjRegistry *registry);
void dj_pack_entry_editor_set_registry(DjPackEntry *self, const DjRegistry *registry);
/* With an index of -1 it hides. `previews`, which must outlast it, know the levels' own tools. */
void dj_pack_entry_editor_show(DjPackEntry *self, DjProject *project, DjPreviews *previews,
                               int index);
