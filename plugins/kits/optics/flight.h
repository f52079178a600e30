#pragma once

#include "scenery.h"
#include "sparks.h"

/* Takes a spark from `time`, a fraction of the frame, to the frame's end. `self` is any part. */
void spark_fly(Spark *spark, double time, const Scenery *scenery, DjActor self);
