#pragma once

#include "picture.h"

GBytes *svg_write(DjJob *job, const DjPack *pack, GError **error);
