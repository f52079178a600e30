/* What each reader costs at 50,000 parts and at ten times as many, through the command line, whose
 * path is the one argument. A ratio near 10 is growth in proportion. */
#include <glib/gstdio.h>
#include <stdio.h>

#include "cost.h"

#define FEW 50000
#define MANY 500000
#define ROW 500

/* Each writes the nth of the pairs of parts, which lie in rows. */
static void put_level(FILE *file, int n)
{
    g_fprintf(file, "<particle id='p%d' at='%d %d'/>\n<rod id='r%d' on='p%d p%d'/>\n", n, n % ROW,
              n / ROW, n, n, n ^ 1);
}

/* Each goal looks for a subject of its own, by tag. */
static void put_goals(FILE *file, int n)
{
    g_fprintf(file, "<particle id='p%d' at='%d %d' tags='t%d'/>\n", n, n % ROW, n / ROW, n);
    g_fprintf(file, "<goal id='g%d' from='-9 -9' to='-1 -1' tag='t%d'/>\n", n, n);
}

static void put_springs(FILE *file, int n)
{
    g_fprintf(file, "mass %d %d %d 0 0 1 1\nspng %d %d %d 10 1 20\n", n, 20 * (n % ROW),
              20 * (n / ROW), n, n, n ^ 1);
}

static void put_cues(FILE *file, int n)
{
    g_fprintf(file, "%d.%03d000000,Beat\n%d.%03d500000,Off\n", n / 100, n % 100 * 10, n / 100,
              n % 100 * 10);
}

/* A box is eight parts. */
static void put_svg(FILE *file, int n)
{
    if (n % 4 == 0)
        g_fprintf(file, "<rect x='%d' y='%d' width='50' height='10'/>\n", 20 * (n % ROW),
                  20 * (n / ROW));
}

static void put_tmx(FILE *file, int n)
{
    if (n % 4 == 0)
        g_fprintf(file, "<object id='%d' x='%d' y='%d' width='50' height='10'/>\n", n + 1,
                  20 * (n % ROW), 20 * (n / ROW));
}

static void put_tmj(FILE *file, int n)
{
    if (n % 4 == 0)
        g_fprintf(file, "%s{\"id\":%d,\"x\":%d,\"y\":%d,\"width\":50,\"height\":10}\n",
                  n ? "," : "", n + 1, 20 * (n % ROW), 20 * (n / ROW));
}

/* Each cell of an endless map is a box that touches no other. */
static void put_tiles(FILE *file, int n)
{
    if (n % 4 == 0)
        g_fprintf(file, "<chunk x='%d' y='%d' width='1' height='1'>1</chunk>\n", n % ROW,
                  2 * (n / ROW));
}

/* Two triangles are eight parts. */
static void put_rube(FILE *file, int n)
{
    if (n % 2 == 0)
        g_fprintf(file,
                  "%s{\"type\":2,\"position\":{\"x\":%d,\"y\":%d},\"fixture\":[{\"density\":1,"
                  "\"polygon\":{\"vertices\":{\"x\":[0,1,0],\"y\":[0,0,1]}}}]}\n",
                  n ? "," : "", n % ROW, 2 * (n / ROW));
}

static const struct {
    const char *name, *head;
    void (*put)(FILE *file, int n);
    const char *tail;
} inputs[] = {
    {"in.djlevel", "<level version='1'>\n", put_level, "</level>"},
    {"goals.djlevel", "<level version='1'>\n", put_goals, "</level>"},
    {"in.svg", "<svg>\n", put_svg, "</svg>"},
    {"in.tmx", "<map><objectgroup>\n", put_tmx, "</objectgroup></map>"},
    {"in.tmj", "{\"layers\":[{\"type\":\"objectgroup\",\"objects\":[\n", put_tmj, "]}]}"},
    {"tiles.tmx",
     "<map tilewidth='9' tileheight='9'><tileset firstgid='1' tilewidth='9' tileheight='9'><tile "
     "id='0'>"
     "<objectgroup><object width='9' height='9'/></objectgroup></tile></tileset><layer><data "
     "encoding='csv'>\n",
     put_tiles, "</data></layer></map>"},
    {"in.json", "{\"body\":[\n", put_rube, "]}"},
    {"in.xsp", "#1.0\n", put_springs, ""},
    {"in.csv", "", put_cues, ""},
};

/* In order, since some read what others wrote. */
static const char *const jobs[] = {
    "convert in.djlevel -o out.djlevel",
    "check in.djlevel",
    "simulate in.djlevel --seconds 0.05 --hash",
    "simulate goals.djlevel --seconds 0.05 --hash",
    "convert in.djlevel -o out.djpack",
    "check out.djpack",
    "convert in.djlevel -o out.tmx",
    "convert out.tmx -o out.djlevel",
    "convert in.tmx -o out.djlevel",
    "convert in.tmj -o out.djlevel",
    "convert tiles.tmx -o out.djlevel",
    "convert in.json -o out.djlevel",
    "convert out.djlevel -f rube -o out.json",
    "convert in.svg -o out.djlevel",
    "convert in.xsp -o out.djlevel",
    "convert in.csv -o out.djlevel",
};

static void write_inputs(int n_parts)
{
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        FILE *file = g_fopen(inputs[i].name, "w");
        g_fprintf(file, "%s", inputs[i].head);
        for (int n = 0; n < n_parts / 2; n++)
            inputs[i].put(file, n);
        g_fprintf(file, "%s", inputs[i].tail);
        g_assert_true(fclose(file) == 0);
    }
}

static void run_jobs(const char *cli, int n_parts, int repeats, Cost *costs)
{
    write_inputs(n_parts);
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
        g_autofree char *line = g_strconcat("cli ", jobs[i], NULL);
        g_auto(GStrv) words = g_strsplit(line, " ", -1);
        g_free(words[0]);
        words[0] = g_strdup(cli);
        costs[i] = measure((const char *const *)words, repeats);
    }
}

int main(int argc, char **argv)
{
    g_assert_true(argc == 2);
    g_autofree char *cli = g_canonicalize_filename(argv[1], NULL);
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    Cost few[G_N_ELEMENTS(jobs)], many[G_N_ELEMENTS(jobs)];

    g_assert_no_errno(g_chdir(folder));
    run_jobs(cli, FEW, 2, few);
    run_jobs(cli, MANY, 1, many);
    measure((const char *[]){"rm", "-r", folder, NULL}, 1);

    g_print("%-42s %15s %15s %13s\n", "parts", "50,000", "500,000", "ratio");
    g_print("%-42s %8s %6s %8s %6s %6s %6s\n", "", "ms", "MiB", "ms", "MiB", "time", "memory");
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++)
        g_print("%-42s %8.0f %6.0f %8.0f %6.0f %6.1f %6.1f\n", jobs[i], few[i].milliseconds,
                few[i].mebibytes, many[i].milliseconds, many[i].mebibytes,
                many[i].milliseconds / few[i].milliseconds, many[i].mebibytes / few[i].mebibytes);
    return 0;
}
