/* The kernel of every part that holds the angle at a hinge P0 between the arms a = P1 - P0 and
 * b = P2 - P0.
 *
 *     C = wrap(atan2(a x b, a . b) - angle)
 *
 * Moving an arm's end sideways turns the arm by the distance over its length, so the gradients are
 * -left(a) / |a|^2 for P1, left(b) / |b|^2 for P2, and minus their sum for P0. An arm of no length
 * has no gradient. */
#pragma once

#include "pens.h"

#include <dejeweled/kernel.h>
#include <dejeweled/plugin.h>

DJ_INLINE void hold_angle(const DjPose *pose, DjRow *row)
{
    DjVecF a = pose->at[1];
    DjVecF b = pose->at[2];

    row->value = dj_wrap_anglef(dj_angle_betweenf(a, b) - pose->parameter[0]);
    row->gradient[1] = dj_vecf_scale(dj_vecf_left(a), -dj_inversef(dj_vecf_dot(a, a)));
    row->gradient[2] = dj_vecf_scale(dj_vecf_left(b), dj_inversef(dj_vecf_dot(b, b)));
    row->gradient[0] = dj_vecf_scale(dj_vecf_add(row->gradient[1], row->gradient[2]), -1);
}
DJ_KERNEL(angle_kernel, hold_angle, 3, 1, DJ_KERNEL_GRADIENTS);

/* Radians. `where` is dj_actor_drawn or dj_actor_position. */
static inline double hinge_angle(DjActor self, DjVec (*where)(DjActor, int))
{
    DjVec hinge = where(self, 0);

    return dj_angle_between(dj_vec_sub(where(self, 1), hinge), dj_vec_sub(where(self, 2), hinge));
}

/* Radians from the x axis, now. */
static inline double arm_heading(DjActor self, int end)
{
    DjVec arm = dj_vec_sub(dj_actor_position(self, end), dj_actor_position(self, 0));

    return dj_atan2(arm.y, arm.x);
}

/* Shows a designer which arms the hinge has, where no rod does. */
static inline void paint_arm_guides(DjActor self, DjPainter *painter)
{
    if (dj_painter_is_design(painter))
        for (int end = 1; end <= 2; end++)
            dj_paint_line(painter, dj_actor_position(self, 0), dj_actor_position(self, end),
                          &guide_pen);
}
