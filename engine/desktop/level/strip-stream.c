/* Copies the compressed audio of Ogg and MP3 files, and nothing else. */
#include "level/strip.h"

#include <mpg123.h>
#include <ogg/ogg.h>

/* A stream starts with header packets, the second of which holds the tags. */
typedef struct {
    const char *magic;
    int n_headers;
    /* That packet with no vendor and no tags: two counts of zero, and for Vorbis a framing bit. */
    const char *no_tags;
    int no_tags_size;
} Codec;

static const Codec codecs[] = {
    {"\x01vorbis", 3, "\x03vorbis\0\0\0\0\0\0\0\0\x01", 16},
    {"OpusHead", 2, "OpusTags\0\0\0\0\0\0\0\0", 16},
};

typedef struct {
    const Codec *codec; /* NULL between streams. */
    ogg_stream_state in, out;
    int n_packets;
    guint32 n_pages;
    GString *kept;
} Copier;

static const Codec *codec_of(const ogg_page *page)
{
    for (int i = 0; i < DJ_COUNT(codecs); i++)
        if (page->body_len >= (long)strlen(codecs[i].magic) &&
            memcmp(page->body, codecs[i].magic, strlen(codecs[i].magic)) == 0)
            return &codecs[i];
    return NULL;
}

/* The tags may have filled several pages, so pages are numbered afresh. */
static void keep_page(Copier *copier, ogg_page *page)
{
    enum { NUMBER_OFFSET = 18 };
    guint32 number = GUINT32_TO_LE(copier->n_pages);

    copier->n_pages++;
    memcpy(page->header + NUMBER_OFFSET, &number, sizeof number);
    ogg_page_checksum_set(page);
    g_string_append_len(copier->kept, (const char *)page->header, page->header_len);
    g_string_append_len(copier->kept, (const char *)page->body, page->body_len);
}

static void copy_headers(Copier *copier, ogg_page *page)
{
    ogg_packet packet;
    ogg_page fresh;

    ogg_stream_pagein(&copier->in, page);
    while (ogg_stream_packetout(&copier->in, &packet) == 1) {
        if (++copier->n_packets == 2) {
            packet.packet = (unsigned char *)copier->codec->no_tags;
            packet.bytes = copier->codec->no_tags_size;
        }
        packet.granulepos = MAX(packet.granulepos, 0);
        ogg_stream_packetin(&copier->out, &packet);
    }
    while (copier->n_packets >= copier->codec->n_headers && ogg_stream_flush(&copier->out, &fresh))
        keep_page(copier, &fresh);
}

/* Streams of sound that follow one another are all kept. Those beside them, such as a cover picture
 * as video, are not. */
static void copy_page(Copier *copier, ogg_page *page)
{
    if (!copier->codec && ogg_page_bos(page)) {
        copier->codec = codec_of(page);
        copier->n_packets = 0;
        copier->n_pages = 0;
        ogg_stream_reset_serialno(&copier->in, ogg_page_serialno(page));
        ogg_stream_reset_serialno(&copier->out, ogg_page_serialno(page));
    }
    if (!copier->codec || ogg_page_serialno(page) != copier->in.serialno)
        return;
    if (copier->n_packets < copier->codec->n_headers)
        copy_headers(copier, page);
    else
        keep_page(copier, page);
    if (ogg_page_eos(page))
        copier->codec = NULL;
}

/* Takes `kept`. */
static GBytes *unless_empty(GString *kept)
{
    if (kept->len > 0)
        return g_string_free_to_bytes(kept);
    g_string_free(kept, TRUE);
    return NULL;
}

static void foreach_page(GBytes *file, void (*visit)(Copier *, ogg_page *), Copier *copier)
{
    long size = (long)g_bytes_get_size(file);
    ogg_sync_state pages;
    ogg_page page;

    ogg_sync_init(&pages);
    memcpy(ogg_sync_buffer(&pages, size), g_bytes_get_data(file, NULL), size);
    ogg_sync_wrote(&pages, size);
    for (int status; (status = ogg_sync_pageout(&pages, &page)) != 0;)
        if (status > 0)
            visit(copier, &page);
    ogg_sync_clear(&pages);
}

GBytes *dj_strip_ogg(GBytes *file)
{
    Copier copier = {.kept = g_string_new(NULL)};

    ogg_stream_init(&copier.in, 0);
    ogg_stream_init(&copier.out, 0);
    foreach_page(file, copy_page, &copier);
    ogg_stream_clear(&copier.in);
    ogg_stream_clear(&copier.out);
    return unless_empty(copier.kept);
}

/* The packets of Ogg FLAC, end to end, are a FLAC file behind a short header. */
static void unwrap_page(Copier *copier, ogg_page *page)
{
    enum { HEADER = 9 };
    const char *body = (const char *)page->body;

    if (copier->kept->len > 0) {
        if (ogg_page_serialno(page) == copier->in.serialno)
            g_string_append_len(copier->kept, body, page->body_len);
    } else if (ogg_page_bos(page) && page->body_len > HEADER && !memcmp(body, "\177FLAC", 5)) {
        copier->in.serialno = ogg_page_serialno(page);
        g_string_append_len(copier->kept, body + HEADER, page->body_len - HEADER);
    }
}

GBytes *dj_unwrap_flac(GBytes *file)
{
    Copier copier = {.kept = g_string_new(NULL)};

    foreach_page(file, unwrap_page, &copier);
    return unless_empty(copier.kept);
}

/* mpg123 skips the tags. It is told to treat the frame that gives the length and the encoder's
 * delay as any other, so that is kept. */
GBytes *dj_strip_mp3(GBytes *file)
{
    /* The bits of a header for its version, layer and rate. What only looks like a frame, in data
     * after the sound, seldom matches the first frame in those. */
    const unsigned long constant = 0xfffe0c00;
    mpg123_handle *reader = mpg123_new(NULL, NULL);
    GString *kept = g_string_new(NULL);
    unsigned long first = 0, header;
    unsigned char *body;
    size_t size;

    mpg123_param(reader, MPG123_ADD_FLAGS,
                 MPG123_QUIET | MPG123_SKIP_ID3V2 | MPG123_IGNORE_INFOFRAME, 0);
    mpg123_param(reader, MPG123_RESYNC_LIMIT, -1, 0);
    mpg123_open_feed(reader);
    mpg123_feed(reader, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    for (int status; ((status = mpg123_framebyframe_next(reader)) == MPG123_OK ||
                      status == MPG123_NEW_FORMAT) &&
                     mpg123_framedata(reader, &header, &body, &size) == MPG123_OK;) {
        guint32 stored = GUINT32_TO_BE(header);

        first = first ? first : header;
        if ((header ^ first) & constant)
            continue;
        g_string_append_len(kept, (const char *)&stored, sizeof stored);
        g_string_append_len(kept, (const char *)body, (gssize)size);
    }
    mpg123_delete(reader);
    return unless_empty(kept);
}
