/* The XML reader and escaper that levels and formats share. */
#include <dejeweled/xml.h>

#include "support.h"

static bool on_start(const DjXmlTag *tag, void *log, GError **error)
{
    g_string_append_printf(log, "%s<%s", tag->text_before, tag->name.local);
    if (tag->name.namespace_uri)
        g_string_append_printf(log, "@%s", tag->name.namespace_uri);
    for (const DjXmlAttribute *each = tag->attributes; each < tag->attributes + tag->n_attributes;
         each++)
        g_string_append_printf(log, " %s=%.*s", each->name.local, (int)each->length, each->value);
    g_string_append_c(log, '>');
    if (g_str_equal(tag->name.local, "bad"))
        g_set_error(error, DJ_ERROR, DJ_ERROR_INVALID, "unwanted");
    return !*error;
}

static bool on_end(const DjXmlTag *tag, void *log, GError **error)
{
    g_string_append_printf(log, "%s</%d>", tag->text_before, tag->depth);
    return true;
}

/* The tags that were met, or the error. */
static char *parse_bytes(const char *xml, size_t size)
{
    static const DjXmlReader reader = {
        DJ_XML_DOCTYPE | DJ_XML_LONG_VALUES,
        .max_depth = 10,
        .max_elements = 1000000,
        .max_attributes = 20,
        .max_names = 100,
        .start = on_start,
        .end = on_end,
    };
    g_autoptr(GBytes) bytes = g_bytes_new(xml, size);
    g_autoptr(GError) error = NULL;
    GString *log = g_string_new(NULL);

    if (!dj_xml_parse(bytes, "f", &reader, log, &error))
        g_string_assign(log, error->message);
    return g_string_free(log, FALSE);
}

static void assert_read(const char *xml, const char *expected)
{
    g_autofree char *found = parse_bytes(xml, strlen(xml));
    g_assert_cmpstr(found, ==, expected);
}

static void assert_fails(const char *xml, const char *cause)
{
    g_autofree char *found = parse_bytes(xml, strlen(xml));
    if (!g_str_has_prefix(found, "f:") || !strstr(found, cause))
        g_error("expected “%s”, but got “%.200s”", cause, found);
}

/* Each # in `piece` becomes a count. The text lasts until the test ends. */
static const char *repeat(const char *before, const char *piece, int count, const char *after)
{
    GString *text = g_string_new(before);

    for (int i = 0; i < count; i++)
        for (const char *at = piece; *at; at++)
            if (*at == '#')
                g_string_append_printf(text, "%d", i);
            else
                g_string_append_c(text, *at);
    char *all = g_string_free(g_string_append(text, after), FALSE);
    g_test_queue_free(all);
    return all;
}

static void test_tags(void)
{
    assert_read("<a xmlns:p='u' x='1&amp;2'>s<p:b/>t<![CDATA[<]]></a>",
                "<a p=u x=1&2>s<b@u></1>t<</0>");
    assert_read("<a>\n\n<bad/><c/></a>", "f:3: unwanted");
    assert_fails("<a>\n<b></a>", "f:2: this is not well-formed XML");
}

static void test_entities_and_defaults(void)
{
    assert_read("<!DOCTYPE a [<!ENTITY n 'u'><!ENTITY m '&n;v'><!ENTITY n 'second'>]>"
                "<a xmlns='&n;' x='&m;&m;'>&m;&m;</a>",
                "<a@u xmlns=u x=uvuv>uvuv</0>");
    assert_read("<!DOCTYPE a [<!ENTITY e '<b x=\"1\"/>'>]><a xmlns='u'>&e;&e;</a>",
                "<a@u xmlns=u><b@u x=1></1><b@u x=1></1></0>");
    assert_read("<!DOCTYPE a [<!ATTLIST b x CDATA '5'>]><a><b/><b x='6'/></a>",
                "<a><b x=5></1><b x=6></1></0>");
    assert_read("<!DOCTYPE a [<!ENTITY % p '<!ENTITY e \"v\">'>%p;]><a>&e;</a>", "<a>v</0>");
    assert_read("<!DOCTYPE a SYSTEM 'absent' [<!ENTITY unused SYSTEM 'absent'>]><a/>", "<a></0>");
    assert_fails("<!DOCTYPE a [<!ENTITY e SYSTEM 'absent'>]><a>&e;</a>", "“e” is not in this file");
    assert_fails("<a>&nbsp;</a>", "“nbsp” is not in this file");
}

/* Where libxml2 objects first, the words are its own and vary. */
static void test_expansion_is_bounded(void)
{
    g_autoptr(GString) nest = g_string_new("<!DOCTYPE a [<!ENTITY e0 'ha'>");

    for (int i = 1; i <= 30; i++)
        g_string_append_printf(nest, "<!ENTITY e%d '&e%d;&e%d;&e%d;'>", i, i - 1, i - 1, i - 1);
    assert_fails(repeat(nest->str, "", 0, "]><a>&e30;</a>"), "entit");
    assert_fails(repeat(nest->str, "", 0, "]><a x='&e30;'/>"), "entit");
    assert_fails(repeat(nest->str, "", 0, "<!ATTLIST a x CDATA '&e30;'>]><a/>"), "entit");
    assert_fails("<!DOCTYPE a [<!ENTITY e '&e;'>]><a>&e;</a>", "");
    assert_fails("<!DOCTYPE a [<!ENTITY e '&e;'>]><a x='&e;'/>", "");

    const char *entity = repeat("<!DOCTYPE a [<!ENTITY e '", "x", 50000, "'>]><a>");
    const char *fallback = repeat("<!DOCTYPE a [<!ATTLIST b x CDATA '", "x", 50000, "'>]><a>");
    assert_fails(repeat(entity, "&e;", 50000, "</a>"), "entit");
    assert_fails(repeat(fallback, "<b/>", 50000, "</a>"), "entit");
    assert_fails(repeat("<!DOCTYPE a [", "<!ATTLIST b# x CDATA ''>", 21, "]><a/>"),
                 "more than 20 default attributes");
    assert_fails(repeat("<!DOCTYPE a [", "<!ELEMENT b# ANY>", 300000, "]><a/>"), "than 4 MiB");
}

static void test_crowded_tags(void)
{
    const char *crowded = repeat("\n<a", " 㰀#=''", 300000, "/>"),
               *cause = "more than 20 attributes";
    size_t size;
    g_autofree char *wide = g_convert(crowded, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    g_autofree char *found = parse_bytes(wide, size);

    g_assert_cmpstr(found, ==, "f:2: an element has more than 20 attributes");
    assert_fails(crowded, cause);
    assert_fails(repeat("<!DOCTYPE a [<!ENTITY e \"&#60;b", " x#=''", 300000, "/>\">]><a>&e;</a>"),
                 cause);
    assert_fails(repeat("<!DOCTYPE a [<!ATTLIST a x (y", "|y#", 300000, ") 'y'>]><a/>"), cause);
    assert_fails(repeat("<a>", "<?p# ?>", 101, "</a>"), "different names");

    /* Signs in a value, a comment or text are not attributes. */
    const char *signs = repeat("", "x='|' ", 1000, "");
    g_autofree char *xml = g_strdup_printf("<a x=\"%s\"><!--%s-->%s</a>", signs, signs, signs);
    g_autofree char *tags = g_strdup_printf("<a x=%s>%s</0>", signs, signs);
    assert_read(xml, tags);
}

static void test_escaping(void)
{
    g_autoptr(GString) xml = g_string_new("<a");

    dj_xml_append_attribute(xml, "x", "<\"&>\t\r\né\001\377");
    assert_read(g_string_append(xml, "/>")->str, "<a x=<\"&>\t\r\né\uFFFD\uFFFD></0>");
}

static void test_crowded_in_any_encoding(void)
{
    const char *const bodies[] = {
        repeat("<a", " x#=''", 400000, "/>"),
        repeat("<!DOCTYPE a [<!ATTLIST a x (y", "|y#", 100000, ") 'y'>]><a/>")};

    for (const char *const *encoding = DJ_ON("UTF-7", "ISO-2022-JP", "UCS-4", "IBM037", "UTF-16");
         *encoding; encoding++) {
        for (int i = 0; i < DJ_COUNT(bodies); i++) {
            g_autofree char *declaration =
                g_strdup_printf("<?xml version='1.0' encoding='%s'?>", *encoding);
            /* UTF-7 may disguise "<", so it cannot be told from the first bytes. */
            bool has_ascii_start = g_str_equal(*encoding, "UTF-7");
            g_autofree char *text =
                g_strconcat(has_ascii_start ? "" : declaration, bodies[i], NULL);
            size_t size;
            g_autofree char *encoded = g_convert(text, -1, *encoding, "UTF-8", NULL, &size, NULL);
            g_autoptr(GString) file = g_string_new(has_ascii_start ? declaration : "");

            g_string_append_len(file, encoded, (gssize)size);
            g_autofree char *found = parse_bytes(file->str, file->len);
            g_assert_cmpstr(found, ==, "f:1: an element has more than 20 attributes");
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/xml/tags", test_tags);
    g_test_add_func("/xml/entities-and-defaults", test_entities_and_defaults);
    g_test_add_func("/xml/expansion-is-bounded", test_expansion_is_bounded);
    g_test_add_func("/xml/crowded-tags", test_crowded_tags);
    g_test_add_func("/xml/escaping", test_escaping);
    g_test_add_func("/xml/crowded-in-any-encoding", test_crowded_in_any_encoding);
    return g_test_run();
}
