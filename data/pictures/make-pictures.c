/* Draws the pictures of the Picture Box pack. A jigsaw wants colour that changes from one end to
 * the other, and detail everywhere. */
#include <cairo.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>

typedef struct {
    double r, g, b;
} Rgb;

static Rgb rgb(guint32 hex)
{
    return (Rgb){(hex >> 16) / 255.0, (hex >> 8 & 0xff) / 255.0, (hex & 0xff) / 255.0};
}

static Rgb mix(Rgb a, Rgb b, double t)
{
    return (Rgb){a.r + t * (b.r - a.r), a.g + t * (b.g - a.g), a.b + t * (b.b - a.b)};
}

/* From 0 to 1 along the colours. */
static Rgb ramp(const guint32 *colors, int count, double t)
{
    double place = CLAMP(t, 0, 0.9999) * (count - 1);

    return mix(rgb(colors[(int)place]), rgb(colors[(int)place + 1]), fmod(place, 1));
}

/* Repeats with a period of 1. */
static Rgb jewel(double t)
{
    static const guint32 colors[] = {0xe8337c, 0xff7a3d, 0xffd23f, 0x1bb978,
                                     0x1c8cee, 0x7a4fe0, 0xe8337c};

    return ramp(colors, G_N_ELEMENTS(colors), t - floor(t));
}

static Rgb shade(Rgb color, double light)
{
    return mix(color, rgb(light > 0 ? 0xffffff : 0x141432), fabs(light));
}

static void fill(cairo_t *cr, Rgb color, double opacity)
{
    cairo_set_source_rgba(cr, color.r, color.g, color.b, opacity);
    cairo_fill(cr);
}

static void disc(cairo_t *cr, double x, double y, double radius, Rgb color, double opacity)
{
    cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
    fill(cr, color, opacity);
}

/* ---- Balloons at dawn ---- */

static void draw_hill(cairo_t *cr, GRand *random, int index)
{
    static const guint32 colors[] = {0xe58a8f, 0x9a6aa8, 0x4f5f9e, 0x22607a, 0x123a4a};
    double phase = g_rand_double_range(random, 0, 9), ridge[961];

    cairo_move_to(cr, 0, 720);
    for (int x = 0; x <= 960; x++) {
        ridge[x] = 470 + 52 * index + 30 * sin(x / 130.0 + phase) +
                   (12 - 2 * index) * sin(x / 41.0 + 3 * phase);
        cairo_line_to(cr, x, ridge[x]);
    }
    cairo_line_to(cr, 960, 720);
    for (int i = 0; index > 1 && i < 34; i++) {
        int x = g_rand_int_range(random, 0, 960);
        double height = g_rand_double_range(random, 7, 15) * index;

        cairo_move_to(cr, x, ridge[x] - height);
        cairo_line_to(cr, x + height / 3.5, ridge[x] + 8);
        cairo_line_to(cr, x - height / 3.5, ridge[x] + 8);
    }
    fill(cr, rgb(colors[index]), 1);
}

/* One side of an envelope that is `width` wide, from the crown down or from the mouth up. */
static void trace_seam(cairo_t *cr, double width, gboolean down)
{
    if (down) {
        cairo_move_to(cr, 0, -1);
        cairo_curve_to(cr, 0.6 * width, -1, width, -0.58, width, -0.05);
        cairo_curve_to(cr, width, 0.5, 0.45 * width, 0.85, 0.2 * width, 1.25);
    } else {
        cairo_line_to(cr, 0.2 * width, 1.25);
        cairo_curve_to(cr, 0.45 * width, 0.85, width, 0.5, width, -0.05);
        cairo_curve_to(cr, width, -0.58, 0.6 * width, -1, 0, -1);
    }
}

static void draw_balloon(cairo_t *cr, double x, double y, double radius, double hue)
{
    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_scale(cr, radius, radius);
    cairo_rectangle(cr, -0.15, 1.2, 0.02, 0.3);
    cairo_rectangle(cr, 0.13, 1.2, 0.02, 0.3);
    cairo_rectangle(cr, -0.16, 1.46, 0.32, 0.22);
    fill(cr, rgb(0x5a3426), 1);
    for (int gore = 0; gore < 9; gore++) {
        Rgb color = gore % 2 ? mix(jewel(hue + 0.2), rgb(0xfff6e0), 0.7) : jewel(hue + gore / 70.0);

        trace_seam(cr, -cos(G_PI * gore / 9), TRUE);
        trace_seam(cr, 1, FALSE);
        fill(cr, shade(color, 0.055 * (gore - 6)), 1);
    }
    cairo_restore(cr);
}

static void draw_balloons(cairo_t *cr, GRand *random)
{
    static const guint32 sky[] = {0x27408f, 0x5a7fd6, 0xe9a0bd, 0xffc98a, 0xfff0b8};
    static const double balloons[][4] = {
        {480, 90, 34, 0.3},   {70, 400, 30, 0.82},  {905, 370, 28, 0.5},  {610, 300, 48, 0.48},
        {800, 160, 92, 0.64}, {430, 430, 40, 0.14}, {225, 215, 135, 0.0},
    };

    for (int y = 0; y < 720; y++) {
        cairo_rectangle(cr, 0, y, 960, 1);
        fill(cr, ramp(sky, G_N_ELEMENTS(sky), y / 520.0), 1);
    }
    for (int i = 0; i < 90; i++) {
        double x = g_rand_double_range(random, 0, 960), y = g_rand_double_range(random, 0, 200);
        disc(cr, x, y, g_rand_double_range(random, 0.7, 2), rgb(0xffffff), 1 - y / 200);
    }
    for (int ring = 5; ring >= 0; ring--)
        disc(cr, 730, 450, 52 + 30 * ring, rgb(0xfffbe6), ring ? 0.13 : 1);
    for (int i = 0; i < 5; i++)
        draw_hill(cr, random, i);
    for (gsize i = 0; i < G_N_ELEMENTS(balloons); i++)
        draw_balloon(cr, balloons[i][0], balloons[i][1], balloons[i][2], balloons[i][3]);
}

/* ---- A rose window ---- */

static void draw_petal(cairo_t *cr, double radius, double width, Rgb color)
{
    cairo_move_to(cr, 0.45 * radius, 0);
    cairo_curve_to(cr, 0.6 * radius, width, 0.85 * radius, width, radius, 0);
    cairo_curve_to(cr, 0.85 * radius, -width, 0.6 * radius, -width, 0.45 * radius, 0);
    cairo_set_source_rgb(cr, 0.08, 0.09, 0.17);
    cairo_stroke_preserve(cr);
    fill(cr, color, 1);
    disc(cr, 0.86 * radius, 0, 0.2 * width, shade(color, 0.65), 1);
}

static void draw_window(cairo_t *cr, GRand *random)
{
    cairo_set_source_rgb(cr, 0.08, 0.09, 0.17);
    cairo_paint(cr);
    cairo_set_line_width(cr, 7);
    cairo_translate(cr, 420, 420);
    for (int ring = 0; ring < 9; ring++) {
        int count = ring < 5 ? 24 : 12;
        double radius = 680 * pow(0.77, ring);

        for (int i = 0; i < count; i++) {
            double turn = (i + 0.5 * ring) / count;
            double light = (ring % 2 ? 0.2 : -0.2) + g_rand_double_range(random, -0.15, 0.15);

            cairo_save(cr);
            cairo_rotate(cr, 2 * G_PI * turn);
            draw_petal(cr, radius, 3.3 * radius / count, shade(jewel(turn + 0.09 * ring), light));
            cairo_restore(cr);
        }
    }
    disc(cr, 0, 0, 38, rgb(0x14172b), 1);
    disc(cr, 0, 0, 33, rgb(0xffe9a0), 1);
}

/* ---- A Julia set ---- */

static Rgb julia_color(double x, double y)
{
    double hue = 0.62 + 0.2 * x + 0.08 * y;
    int steps = 0;

    for (; steps < 600 && x * x + y * y < 1e4; steps++) {
        double next = x * x - y * y - 0.7454;

        y = 2 * x * y + 0.1130;
        x = next;
    }
    if (steps == 600)
        return rgb(0xffffff);
    double depth = log(MAX(steps + 2 - log2(log(x * x + y * y)), 1));
    return shade(jewel(hue + 0.22 * depth),
                 CLAMP(0.34 * depth - 1.15, -0.75, 0.9) + 0.14 * sin(9 * depth));
}

static void draw_julia(cairo_t *cr, GRand *random)
{
    for (int y = 0; y < 640; y++) {
        for (int x = 0; x < 1024; x++) {
            Rgb color = {0};

            for (int i = 0; i < 9; i++) {
                int row = i / 3;
                color = mix(color,
                            julia_color((x + i % 3 / 3.0 - 512) / 400, (y + row / 3.0 - 320) / 400),
                            1.0 / (i + 1));
            }
            cairo_rectangle(cr, x, y, 1, 1);
            fill(cr, color, 1);
        }
    }
}

/* ---- Facets ---- */

static void draw_facets(cairo_t *cr, GRand *random)
{
    enum { COLUMNS = 19, ROWS = 14, PITCH = 60 };
    double corners[ROWS][COLUMNS][2];

    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            corners[row][column][0] = PITCH * (column - g_rand_double_range(random, 0.7, 1.3));
            corners[row][column][1] = PITCH * (row - g_rand_double_range(random, 0.7, 1.3));
        }
    }
    for (int i = 0; i < 2 * (ROWS - 1) * (COLUMNS - 1); i++) {
        int row = i / 2 / (COLUMNS - 1), column = i / 2 % (COLUMNS - 1);
        const double *points[] = {corners[row][column], corners[row + 1][column + 1],
                                  corners[row + i % 2][column + 1 - i % 2]};
        double hue = points[2][0] / 1300 + 0.12 * sin(points[2][1] / 170);
        Rgb color = shade(jewel(hue), 0.3 - 0.05 * row + g_rand_double_range(random, -0.22, 0.22));

        for (int j = 0; j < 3; j++)
            cairo_line_to(cr, points[j][0], points[j][1]);
        cairo_close_path(cr);
        cairo_set_source_rgb(cr, color.r, color.g, color.b);
        cairo_stroke_preserve(cr);
        cairo_fill(cr);
    }
}

static void save(cairo_surface_t *surface, const char *path)
{
    int width = cairo_image_surface_get_width(surface);
    int height = cairo_image_surface_get_height(surface);
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(surface);
    g_autoptr(GdkPixbuf) pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, width, height);
    g_autoptr(GError) error = NULL;

    for (int y = 0; y < height; y++) {
        guchar *row = gdk_pixbuf_get_pixels(pixbuf) + (gsize)y * gdk_pixbuf_get_rowstride(pixbuf);

        for (int x = 0; x < width; x++, pixels++)
            for (int shift = 16; shift >= 0; shift -= 8)
                *row++ = *pixels >> shift & 0xff;
    }
    if (!gdk_pixbuf_save(pixbuf, path, "jpeg", &error, "quality", "84", NULL))
        g_error("%s", error->message);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int width, height;
        void (*draw)(cairo_t *cr, GRand *random);
    } pictures[] = {
        {"balloons.jpg", 960, 720, draw_balloons},
        {"rose-window.jpg", 840, 840, draw_window},
        {"seahorses.jpg", 1024, 640, draw_julia},
        {"facets.jpg", 960, 640, draw_facets},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(pictures); i++) {
        g_autofree char *path = g_build_filename(argc > 1 ? argv[1] : ".", pictures[i].name, NULL);
        g_autoptr(GRand) random = g_rand_new_with_seed(7);
        cairo_surface_t *surface =
            cairo_image_surface_create(CAIRO_FORMAT_RGB24, pictures[i].width, pictures[i].height);
        cairo_t *cr = cairo_create(surface);

        pictures[i].draw(cr, random);
        cairo_destroy(cr);
        cairo_surface_flush(surface);
        save(surface, path);
        cairo_surface_destroy(surface);
    }
    return 0;
}
