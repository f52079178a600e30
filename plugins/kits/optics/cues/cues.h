#pragma once

#include <dejeweled/format.h>

extern const DjFormat layer_format, cue_json_format;
