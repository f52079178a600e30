/* Box2D scenes, in the JSON that R.U.B.E. exports and b2dJson and its ports load. */
#include "rube.h"

#include "common/json-tree.h"

const char *const rube_keys[] = {"body", "gravity", "stepsPerSecond", "metaworld", NULL};

static bool recognises(GBytes *start)
{
    return json_may_have_key(start, rube_keys);
}

static const DjFormat rube = {
    .name = "rube",
    .label = N_("R.U.B.E. scene for Box2D"),
    .extensions = "json",
    .read = rube_read,
    .write = rube_write,
    .recognises = recognises,
};

static const DjFormat *const formats[] = {&rube, NULL};

DJ_PLUGIN(.label = N_("R.U.B.E."), .formats = formats);
