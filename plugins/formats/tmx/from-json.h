/* Tiled's JSON as the tree of its XML, so that one reader serves both. */
#pragma once

#include "common/json-tree.h"
#include "common/xml.h"

/* `root_name` is "map", "tileset" or "template". Each element has the line of its object. */
XmlFile *tmx_from_json(GBytes *bytes, const char *path, const char *root_name, GError **error);
