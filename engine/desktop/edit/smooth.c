#include "edit/smooth.h"

/* In pixels. */
#define SHAKE 2.5
#define SAMPLE_SPACING 2.0

/* In samples. A corner turns by CORNER_ANGLE between the ARM before it and the ARM after. */
enum { ARM = 5, BLUR_PASSES = 48, MOST_SAMPLES = 20000 };
#define CORNER_ANGLE (40 * DJ_DEGREE)

static DjPoints resample(const DjVec *path, int count, double pixel)
{
    DjPoints whole = {(DjVec *)path, count};

    return dj_points_space_evenly(
        &whole, 2 + (int)fmin(dj_points_length(&whole) / (SAMPLE_SPACING * pixel), MOST_SAMPLES));
}

static double turn_at(const DjPoints *samples, int index)
{
    if (index < ARM || index + ARM >= samples->count)
        return 0;

    DjVec in = dj_vec_sub(samples->items[index], samples->items[index - ARM]);
    DjVec out = dj_vec_sub(samples->items[index + ARM], samples->items[index]);
    return fabs(atan2(dj_vec_cross(in, out), dj_vec_dot(in, out)));
}

static bool is_corner(const DjPoints *samples, int index)
{
    double turn = turn_at(samples, index);

    for (int other = index - ARM; turn > CORNER_ANGLE && other <= index + ARM; other++)
        if (other < index ? turn_at(samples, other) >= turn : turn_at(samples, other) > turn)
            return false;
    return turn > CORNER_ANGLE;
}

/* A binomial filter, with the ends held. */
static void blur(DjVec *points, int count)
{
    for (int pass = 0; pass < BLUR_PASSES; pass++) {
        DjVec before = points[0];

        for (int i = 1; i + 1 < count; i++) {
            DjVec own = points[i];

            points[i] = dj_vec_lerp(own, dj_vec_lerp(before, points[i + 1], 0.5), 0.5);
            before = own;
        }
    }
}

/* Blurring shrinks a curve. Adding back the blur of what it took (Tukey's twicing) undoes that. */
static void add_curve(DjPoints *smooth, const DjVec *samples, int count)
{
    DJ_AUTOFREE DjVec *blurred = dj_duplicate(samples, count * sizeof *samples);
    DJ_AUTOFREE DjVec *rest = DJ_NEW(DjVec, count);

    blur(blurred, count);
    for (int i = 0; i < count; i++)
        rest[i] = dj_vec_sub(samples[i], blurred[i]);
    blur(rest, count);
    for (int i = 1; i + 1 < count; i++)
        DJ_ARRAY_PUSH(*smooth) = dj_vec_add(blurred[i], rest[i]);
}

static bool is_straight(const DjVec *samples, int count, double pixel)
{
    for (int i = 1; i + 1 < count; i++)
        if (dj_vec_distance(dj_segment_nearest(samples[0], samples[count - 1], samples[i]),
                            samples[i]) > SHAKE * pixel)
            return false;
    return true;
}

DjPoints dj_smooth_path(const DjVec *path, int count, double pixel)
{
    DJ_AUTOFREE DjPoints samples = resample(path, count, pixel);
    DjPoints smooth = {0};

    DJ_ARRAY_PUSH(smooth) = path[0];
    for (int from = 0, to = 1; to < samples.count; to++) {
        if (to + 1 < samples.count && !is_corner(&samples, to))
            continue;
        if (!is_straight(samples.items + from, to - from + 1, pixel))
            add_curve(&smooth, samples.items + from, to - from + 1);
        DJ_ARRAY_PUSH(smooth) = samples.items[to];
        from = to;
    }
    return smooth;
}
