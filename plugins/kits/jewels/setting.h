/* The kernels that hold a jewel in its host. */
#pragma once

#include <dejeweled/kernel.h>

/* The jewel P0 is held at a place that turns with its host P1 P2. With u = P2 - P1,
 *
 *     C = P0 - P1 - f u - g left(u)
 *
 * Each component is a row. Along an axis e, the gradient for P2 is -f e + g left(e). */
DJ_INLINE void hold_along(const DjPose *pose, DjVecF axis, DjRow *row)
{
    row->gradient[0] = axis;
    row->gradient[2] = dj_vecf_add(dj_vecf_scale(axis, -pose->parameter[0]),
                                   dj_vecf_scale(dj_vecf_left(axis), pose->parameter[1]));
    row->gradient[1] = dj_vecf_scale(dj_vecf_add(axis, row->gradient[2]), -1);
    row->value =
        dj_vecf_dot(pose->at[1], row->gradient[1]) + dj_vecf_dot(pose->at[2], row->gradient[2]);
}

DJ_INLINE void hold_in_line(const DjPose *pose, DjRow *row)
{
    hold_along(pose, dj_vecf(1, 0), &row[0]);
    hold_along(pose, dj_vecf(0, 1), &row[1]);
}
DJ_KERNEL(line_setting_kernel, hold_in_line, 3, 2, DJ_KERNEL_GRADIENTS);

/* In a disc P1, which cannot turn:  C = P0 - P1 - offset */
DJ_INLINE void hold_in_disc(const DjPose *pose, DjRow *row)
{
    row[0] = (DjRow){-pose->at[1].x - pose->parameter[0], {{1, 0}, {-1, 0}}};
    row[1] = (DjRow){-pose->at[1].y - pose->parameter[1], {{0, 1}, {0, -1}}};
}
DJ_KERNEL(disc_setting_kernel, hold_in_disc, 2, 2, DJ_KERNEL_GRADIENTS);
