/* Writes the page. The title is the only text of a designer's that is in its markup; all the rest
 * is in the baked game. */
#include <string.h>

#include "html.h"

#define DIGEST_SIZE 32 /* Bytes of a SHA-256. */

/* Lets the browser use this one style or script, and no other. */
static void append_allowance(GString *page, const char *directive, GBytes *source)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[DIGEST_SIZE];
    gsize size = sizeof digest;

    g_checksum_update(checksum, g_bytes_get_data(source, NULL), (gssize)g_bytes_get_size(source));
    g_checksum_get_digest(checksum, digest, &size);

    g_autofree char *text = g_base64_encode(digest, size);
    g_string_append_printf(page, "; %s 'sha256-%s'", directive, text);
}

static void append_source(GString *page, const char *tag, GBytes *source)
{
    g_string_append_printf(page, "<%s>", tag);
    g_string_append_len(page, g_bytes_get_data(source, NULL), (gssize)g_bytes_get_size(source));
    g_string_append_printf(page, "</%s>\n", tag);
}

/* Its header holds no time. Streams in memory cannot fail. */
static GBytes *gzip(GBytes *bytes)
{
    g_autoptr(GZlibCompressor) compressor = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 9);
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    g_autoptr(GOutputStream) stream =
        g_converter_output_stream_new(memory, G_CONVERTER(compressor));

    g_output_stream_write_all(stream, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL,
                              NULL, NULL);
    g_output_stream_close(stream, NULL, NULL);
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
}

/* As app/web/skin/payload.ts reads it. */
static void append_block(GString *page, const char *attribute, const char *value, GBytes *bytes)
{
    g_autoptr(GBytes) packed = gzip(bytes);
    g_autofree char *text =
        g_base64_encode(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));

    g_string_append_printf(page, "<script type=\"application/gzip\" %s=\"%s\">", attribute, value);
    g_string_append(page, text);
    g_string_append(page, "</script>\n");
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void append_catalogues(GString *page)
{
    g_auto(GStrv) names = g_resources_enumerate_children(RESOURCES, 0, NULL);

    qsort(names, g_strv_length(names), sizeof *names, compare_names);
    for (char **name = names; *name; name++) {
        if (!g_str_has_suffix(*name, ".mo"))
            continue;
        g_autoptr(GBytes) catalogue = player_file(*name);

        *strrchr(*name, '.') = '\0';
        append_block(page, "lang", g_strdelimit(*name, "_", '-'), catalogue);
    }
}

GBytes *compose_page(const char *title, GBytes *runtime, GBytes *game)
{
    g_autoptr(GBytes) style = player_file("player.css");
    g_autoptr(GBytes) script = player_file("player.js");
    g_autoptr(GBytes) worker = player_file("worker.js");
    g_autofree char *escaped_title = g_markup_escape_text(title, -1);
    GString *page = g_string_new("<!DOCTYPE html>\n"
                                 "<html lang=\"en\">\n"
                                 "<head>\n"
                                 "<meta charset=\"utf-8\">\n"
                                 "<meta http-equiv=\"Content-Security-Policy\" content=\""
                                 "default-src 'none'; base-uri 'none'; form-action 'none'; "
                                 "img-src data:; worker-src blob:");

    append_allowance(page, "style-src", style);
    append_allowance(page, "script-src 'wasm-unsafe-eval'", script);
    /* Without an icon of its own, a browser would ask the host for one. */
    g_string_append_printf(
        page,
        "\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1, "
        "viewport-fit=cover\">\n"
        "<meta name=\"generator\" content=\"Dejeweled " DJ_VERSION "\">\n"
        "<title>%s</title>\n"
        "<link rel=\"icon\" href=\"data:image/svg+xml,%s\">\n",
        escaped_title,
        "%3Csvg%20xmlns='http://www.w3.org/2000/svg'%20viewBox='0%200%2060%2060'%3E"
        "%3Cpath%20d='M15,6h30l13,15-28,33L2,21z'%20fill='%23e8327c'/%3E%3C/svg%3E");
    append_source(page, "style", style);
    g_string_append(page, "</head>\n<body>\n<noscript>This game needs JavaScript.</noscript>\n");
    append_block(page, "id", "runtime", runtime);
    append_block(page, "id", "game", game);
    append_block(page, "id", "worker", worker);
    append_catalogues(page);
    append_source(page, "script", script);
    g_string_append(page, "</body>\n</html>\n");
    return g_string_free_to_bytes(page);
}
