#pragma once

#include "picture.h"

#define SVG_WRITE_OPTIONS PICTURE_VECTOR_OPTIONS

GBytes *svg_write(DjJob *job, const DjPack *pack, GError **error);
