/* The outline of what is opaque in a picture. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "game/stroke.h"

/* A polygon of a few dozen corners in the picture's unit square, y up, which does not cross itself.
 * Holes are filled and specks are left out. Islands of some size get one convex outline round them
 * all. It is empty if the whole picture is clear. */
DjPoints dj_silhouette_trace(const GdkPixbuf *picture);
