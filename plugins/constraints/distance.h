/* The kernel of every part that holds two particles a length apart.
 *
 *     C = |P1 - P0| - d        gradients: -n for P0 and n for P1
 *
 * where n is the unit vector from P0 to P1, or the x axis if they meet. */
#pragma once

#include <dejeweled/kernel.h>

DJ_INLINE void hold_distance(const DjPose *pose, DjRow *row)
{
    row->value = dj_vecf_length(pose->at[1]) - pose->parameter[0];
    row->gradient[1] = dj_vecf_unit(pose->at[1]);
    row->gradient[0] = dj_vecf_scale(row->gradient[1], -1);
}
DJ_KERNEL(distance_kernel, hold_distance, 2, 1, DJ_KERNEL_GRADIENTS | DJ_KERNEL_DISTANCE);
