#pragma once

#include "picture.h"

#define SVG_WRITE_OPTIONS PICTURE_STILL_OPTIONS

GBytes *svg_write(DjJob *job, const DjPack *pack, GError **error);
