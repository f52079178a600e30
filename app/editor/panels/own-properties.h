/* The inspector's section for a designer's own typed properties, on parts or on the level. */
#pragma once

#include <adwaita.h>

#include "editor/document/document.h"

#define DJ_TYPE_OWN_PROPERTIES (dj_own_properties_section_get_type())
G_DECLARE_FINAL_TYPE(DjOwnProperties, dj_own_properties_section, DJ, OWN_PROPERTIES, AdwBin)

GtkWidget *dj_own_properties_section_new(DjDocument *document);
/* There is at least one slot, and each holds a part. Call it again after each edit. */
void dj_own_properties_section_show(DjOwnProperties *self, const GArray *slots);
