#include <dejeweled/xml.h>

/* g_markup_escape_text() would leave tabs and line ends for a parser to turn into spaces, and write
 * other control characters as references that no parser accepts. */
void dj_xml_append_escaped(GString *xml, const char *text)
{
    static const char *const references[] = {
        ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;", ['"'] = "&quot;",
        ['&'] = "&amp;", ['<'] = "&lt;",   ['>'] = "&gt;",
    };
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);

    for (const char *rest = mended ? mended : text; *rest; rest = g_utf8_next_char(rest)) {
        gunichar character = g_utf8_get_char(rest);
        if (character < G_N_ELEMENTS(references) && references[character])
            g_string_append(xml, references[character]);
        else if (character < ' ' || character == 0xfffe || character == 0xffff)
            g_string_append_unichar(xml, 0xfffd);
        else
            g_string_append_unichar(xml, character);
    }
}

void dj_xml_append_attribute(GString *xml, const char *name, const char *value)
{
    g_string_append_printf(xml, " %s=\"", name);
    dj_xml_append_escaped(xml, value);
    g_string_append_c(xml, '"');
}
