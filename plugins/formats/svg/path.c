/* Path data: the `d` attribute. */
#include "common/scan.h"
#include "syntax.h"

#define MOST_ARGUMENTS 7

typedef struct {
    Outlines *outlines;
    DjVec at, start;
    DjVec control; /* The last curve's last control point. */
    char last;     /* The last command, in upper case. */
} Pen;

/* A command's arguments: 'x' and 'y' are coordinates, 'n' is another number and 'f' is a flag. */
static const char *signature(char command)
{
    switch (command) {
    case 'M':
    case 'L':
    case 'T':
        return "xy";
    case 'H':
        return "x";
    case 'V':
        return "y";
    case 'C':
        return "xyxyxy";
    case 'S':
    case 'Q':
        return "xyxy";
    case 'A':
        return "nnnffxy";
    case 'Z':
        return "";
    default:
        return NULL;
    }
}

static bool read_arguments(const char **cursor, const char *kinds, DjVec origin, double *numbers)
{
    for (int i = 0; kinds[i]; i++) {
        /* A flag is one character, and needs nothing after it. */
        if (kinds[i] == 'f' && (**cursor == '0' || **cursor == '1'))
            numbers[i] = *(*cursor)++ == '1';
        else if (kinds[i] == 'f' || !scan_number(cursor, &numbers[i]))
            return false;
        numbers[i] += kinds[i] == 'x' ? origin.x : kinds[i] == 'y' ? origin.y : 0;
        scan_separator(cursor);
    }
    return true;
}

static void draw_line(Pen *pen, DjVec to)
{
    outlines_line(pen->outlines, to);
    pen->at = to;
}

static void draw_cubic(Pen *pen, DjVec control1, DjVec control2, DjVec to)
{
    outlines_cubic(pen->outlines, control1, control2, to);
    pen->control = control2;
    pen->at = to;
}

static void draw_quadratic(Pen *pen, DjVec control, DjVec to)
{
    draw_cubic(pen, dj_vec_lerp(pen->at, control, 2.0 / 3), dj_vec_lerp(to, control, 2.0 / 3), to);
    pen->control = control;
}

/* The control point that continues the last curve smoothly, if that was one of `family`. */
static DjVec mirrored_control(const Pen *pen, const char *family)
{
    return strchr(family, pen->last) ? dj_vec_lerp(pen->control, pen->at, 2) : pen->at;
}

/* Works in the frame in which the ellipse is a unit circle. There the chord runs from h to -h,
 * and the centre lies sqrt(1 - |h|²) from its middle, on the side that the flags choose. */
static void draw_arc(Pen *pen, DjVec radii, double tilt, bool large, bool rising, DjVec to)
{
    DjVec axis = transform_turning(tilt).x_axis;
    DjVec half = dj_vec_scale(dj_vec_sub(pen->at, to), 0.5);
    DjVec h = {dj_vec_dot(half, axis) / radii.x, dj_vec_cross(axis, half) / radii.y};
    double reach = dj_vec_length(h);

    if (radii.x > 0 && radii.y > 0 && reach > 0) {
        if (reach > 1) { /* Radii that are too small grow until they span the chord. */
            radii = dj_vec_scale(radii, reach);
            h = dj_vec_unit(h);
            reach = 1;
        }
        double offset = sqrt(1 - reach * reach) * (large == rising ? 1 : -1);
        DjVec centre = dj_vec_scale(dj_vec_left(dj_vec_unit(h)), offset);
        DjTransform frame = {dj_vec_scale(axis, radii.x), dj_vec_scale(dj_vec_left(axis), radii.y),
                             dj_vec_lerp(pen->at, to, 0.5)};
        double angle = large ? 2 * DJ_PI - 2 * asin(reach) : 2 * asin(reach);
        outlines_arc(pen->outlines,
                     (Ellipse){dj_transform_point(&frame, centre), frame.x_axis, frame.y_axis},
                     atan2(h.y - centre.y, h.x - centre.x), rising ? angle : -angle);
    }
    draw_line(pen, to);
}

static void draw(Pen *pen, char command, const double *n)
{
    DjVec first = {n[0], n[1]}, second = {n[2], n[3]};
    if (pen->last == 'Z')
        outlines_move(pen->outlines, pen->at);

    switch (command) {
    case 'M':
        outlines_move(pen->outlines, first);
        pen->at = pen->start = first;
        break;
    case 'L':
        draw_line(pen, first);
        break;
    case 'H':
        draw_line(pen, dj_vec(n[0], pen->at.y));
        break;
    case 'V':
        draw_line(pen, dj_vec(pen->at.x, n[0]));
        break;
    case 'C':
        draw_cubic(pen, first, second, dj_vec(n[4], n[5]));
        break;
    case 'S':
        draw_cubic(pen, mirrored_control(pen, "CS"), first, second);
        break;
    case 'Q':
        draw_quadratic(pen, first, second);
        break;
    case 'T':
        draw_quadratic(pen, mirrored_control(pen, "QT"), first);
        break;
    case 'A':
        draw_arc(pen, dj_vec(fabs(n[0]), fabs(n[1])), n[2], n[3] != 0, n[4] != 0,
                 dj_vec(n[5], n[6]));
        break;
    default:
        outlines_end(pen->outlines, true);
        pen->at = pen->start;
    }
    pen->last = command;
}

const char *svg_draw_path(Outlines *outlines, const char *text)
{
    Pen pen = {outlines};
    char command = 0;
    bool relative = false;

    for (scan_spaces(&text); *text; scan_spaces(&text)) {
        const char *place = text;
        if (g_ascii_isalpha(*text)) {
            relative = g_ascii_islower(*text);
            command = g_ascii_toupper(*text++);
            scan_spaces(&text);
        } else if (command == 'M') {
            command = 'L';
        } else if (command == 'Z') {
            return place;
        }
        const char *kinds = signature(command);
        double numbers[MOST_ARGUMENTS] = {0};
        if (!kinds || (!pen.last && command != 'M') ||
            !read_arguments(&text, kinds, relative ? pen.at : dj_vec(0, 0), numbers))
            return place;
        draw(&pen, command, numbers);
    }
    return NULL;
}
