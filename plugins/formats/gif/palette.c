#include "palette.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* Colours are counted in bins of six bits a channel. */
#define N_BINS (1 << 18)
#define UNMAPPED 0xff

typedef struct {
    guint32 count;
    guint32 color; /* The commonest in the bin, by Boyer and Moore's vote. */
    guint32 lead;
} Bin;

struct Palette {
    Bin bins[N_BINS];
    guint8 nearest[N_BINS];
    guint8 rgb[3 * PALETTE_MOST_COLORS];
    guint32 colors[PALETTE_MOST_COLORS];
    int n_colors;
};

Palette *palette_new(void)
{
    Palette *palette = g_new0(Palette, 1);

    memset(palette->nearest, UNMAPPED, sizeof palette->nearest);
    return palette;
}

void palette_free(Palette *palette)
{
    g_free(palette);
}

static guint32 bin_of(guint32 color)
{
    return (color >> 6 & 0x3f000) | (color >> 4 & 0xfc0) | (color >> 2 & 0x3f);
}

static const guint32 *row_of(cairo_surface_t *image, int y)
{
    return (const guint32 *)(cairo_image_surface_get_data(image) +
                             (ptrdiff_t)y * cairo_image_surface_get_stride(image));
}

void palette_sample(Palette *palette, cairo_surface_t *image)
{
    int width = cairo_image_surface_get_width(image);

    for (int y = 0; y < cairo_image_surface_get_height(image); y++) {
        const guint32 *row = row_of(image, y);

        for (int x = 0; x < width; x++) {
            Bin *bin = &palette->bins[bin_of(row[x])];

            if (bin->lead == 0)
                bin->color = row[x];
            bin->lead += bin->color == row[x] ? 1 : -1;
            bin->count++;
        }
    }
}

static int squared_distance(guint32 a, guint32 b)
{
    int sum = 0;

    for (int shift = 0; shift < 24; shift += 8) {
        int step = (int)(a >> shift & 0xff) - (int)(b >> shift & 0xff);
        sum += step * step;
    }
    return sum;
}

static void add_color(Palette *palette, guint32 color)
{
    for (int channel = 0; channel < 3; channel++)
        palette->rgb[3 * palette->n_colors + channel] = color >> (16 - 8 * channel) & 0xff;
    palette->colors[palette->n_colors++] = color;
}

typedef struct {
    guint32 color;
    double weight, need;
} Candidate;

/* Starts from the white field, then takes whichever colour is worst served so far. Weighing by the
 * root of its count keeps flat inks exact without starving a small, bright jewel. */
guint8 *palette_choose(Palette *palette, int *count)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    Candidate *worst = &(Candidate){.color = 0xffffff};

    for (const Bin *bin = palette->bins; bin < palette->bins + N_BINS; bin++)
        if (bin->count > 0)
            g_array_append_vals(candidates, &(Candidate){bin->color, sqrt(bin->count), INFINITY},
                                1);
    while (worst && palette->n_colors < PALETTE_MOST_COLORS) {
        guint32 chosen = worst->color;

        add_color(palette, chosen);
        worst = NULL;
        for (guint i = 0; i < candidates->len; i++) {
            Candidate *next = &g_array_index(candidates, Candidate, i);

            next->need = fmin(next->need, next->weight * squared_distance(next->color, chosen));
            if (next->need > (worst ? worst->need : 0))
                worst = next;
        }
    }
    *count = palette->n_colors;
    return palette->rgb;
}

static guint8 find_nearest(const Palette *palette, guint32 color)
{
    int best = 0;

    for (int i = 1; i < palette->n_colors; i++)
        if (squared_distance(palette->colors[i], color) <
            squared_distance(palette->colors[best], color))
            best = i;
    return best;
}

void palette_map(Palette *palette, cairo_surface_t *image, guint8 *indices)
{
    int width = cairo_image_surface_get_width(image);

    for (int y = 0; y < cairo_image_surface_get_height(image); y++) {
        const guint32 *row = row_of(image, y);

        for (int x = 0; x < width; x++) {
            guint32 at = bin_of(row[x]);
            const Bin *bin = &palette->bins[at];

            if (palette->nearest[at] == UNMAPPED)
                palette->nearest[at] = find_nearest(palette, bin->count ? bin->color : row[x]);
            *indices++ = palette->nearest[at];
        }
    }
}
