/* Trigonometry that gives the same bits on every system, which libm's does not. Anything that
 * decides how a run goes must use these. Angles are radians. Free of GLib; any thread. */
#pragma once

#include <dejeweled/base.h>

DJ_BEGIN_DECLS

DJ_API double dj_sin(double angle);
DJ_API double dj_cos(double angle);
/* In [-pi, pi]; 0 at the origin. */
DJ_API double dj_atan2(double y, double x);
/* The same direction, in [-pi, pi]. */
DJ_API double dj_wrap_angle(double angle);
/* The angle that turns the direction of `from` into that of `to`, in [-pi, pi]. */
DJ_API double dj_angle_between(DjVec from, DjVec to);
DJ_API DjVec dj_vec_turn(DjVec v, double angle);

DJ_END_DECLS
