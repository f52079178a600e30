#include "level/xml-crowding.h"

#include <glib.h>
#include <libxml/encoding.h>
#include <string.h>

/* `tag` follows a "<", and has no other before `end`. */
static bool is_crowded(const char *tag, const char *end, int most)
{
    if (end - tag <= most || *tag == '?' || (*tag == '!' && !g_ascii_isalpha(tag[1])))
        return false;

    int count = 0;
    for (const char *at = tag; at < end && *at != '>' && count <= most; at++) {
        count += *at == '=' || *at == '|';
        if ((*at == '"' || *at == '\'') && !(at = memchr(at + 1, *at, end - at - 1)))
            break;
    }
    return count > most;
}

/* No value may hold a "<", so a tag ends before the next one, whatever else the text holds. */
static bool find_in_bytes(const char *xml, size_t size, int most)
{
    const char *end = xml + size;

    for (const char *tag = memchr(xml, '<', size), *next; tag; tag = next) {
        next = memchr(tag + 1, '<', end - tag - 1);
        if (is_crowded(tag + 1, next ? next : end, most))
            return true;
    }
    return false;
}

bool dj_xml_has_crowded_tag(const char *xml, size_t size, const char *encoding, int most)
{
    xmlCharEncodingHandler *decoder = encoding ? xmlFindCharEncodingHandler(encoding) : NULL;

    if (!decoder)
        return find_in_bytes(xml, size, most);

    /* No byte makes more than four of UTF-8. The parser stops at a wrong one, as this does. */
    xmlBuffer *raw = xmlBufferCreate(), *text = xmlBufferCreateSize(4 * size);
    xmlBufferAdd(raw, (const xmlChar *)xml, (int)size);
    xmlCharEncInFunc(decoder, text, raw);

    bool found = find_in_bytes((const char *)xmlBufferContent(text), xmlBufferLength(text), most);
    xmlBufferFree(text);
    xmlBufferFree(raw);
    xmlCharEncCloseFunc(decoder);
    return found;
}
