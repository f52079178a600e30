#include "style.h"

#define SPACES " \t\r\n"

static const char *const property_names[N_STYLES] = {
    "display", "visibility", "transform", "transform-origin", "clip-path", "mask", "fill",
};

/* All that the sheet says for one selector. Values are GRefStrings, here and in a Style. */
typedef struct {
    Style style;
    int order[N_STYLES]; /* Which rule gave each value, counting from 1. */
} Rule;

struct StyleSheet {
    GHashTable *rules; /* By selector: "rect", ".class" or "#id". */
    int n_rules;
    bool skipped_rules;
};

void style_clear(Style *style)
{
    for (int i = 0; i < N_STYLES; i++)
        g_clear_pointer(&style->values[i], g_ref_string_release);
}

bool style_is(const Style *style, StyleProperty property, const char *keyword)
{
    return style->values[property] && g_ascii_strcasecmp(style->values[property], keyword) == 0;
}

/* Takes `value`. */
static void set_value(Style *style, int property, char *value)
{
    g_clear_pointer(&style->values[property], g_ref_string_release);
    style->values[property] = value;
}

static void set_named_value(Style *style, const char *name, const char *text)
{
    for (int i = 0; i < N_STYLES; i++) {
        if (g_ascii_strcasecmp(name, property_names[i]) == 0) {
            g_autofree char *value = g_strndup(text, strcspn(text, "!")); /* "!important" */
            set_value(style, i, g_ref_string_new(g_strstrip(value)));
        }
    }
}

/* Reads "name: value; name: value", which it cuts up. */
static void read_declarations(Style *style, char *text)
{
    for (char *name; (name = strsep(&text, ";"));) {
        char *colon = strchr(name, ':');
        if (colon) {
            *colon = '\0';
            set_named_value(style, g_strstrip(name), colon + 1);
        }
    }
}

static char *without_comments(const char *css)
{
    char *text = g_strdup(css);
    for (char *start = text; (start = strstr(start, "/*"));) {
        char *end = strstr(start + 2, "*/");
        size_t length = end ? (size_t)(end + 2 - start) : strlen(start);
        memset(start, ' ', length);
        start += length;
    }
    return text;
}

static void rule_free(void *rule)
{
    style_clear(&((Rule *)rule)->style);
    g_free(rule);
}

StyleSheet *style_sheet_new(void)
{
    StyleSheet *sheet = g_new0(StyleSheet, 1);
    sheet->rules = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, rule_free);
    return sheet;
}

void style_sheet_free(StyleSheet *sheet)
{
    g_hash_table_unref(sheet->rules);
    g_free(sheet);
}

bool style_sheet_skipped_rules(const StyleSheet *sheet)
{
    return sheet->skipped_rules;
}

static void add_value(StyleSheet *sheet, const char *selector, int property, char *value)
{
    if (!*selector || strchr("@[:*", *selector) || strpbrk(selector + 1, SPACES ".#[:>+~")) {
        sheet->skipped_rules = true;
        return;
    }
    Rule *rule = g_hash_table_lookup(sheet->rules, selector);
    if (!rule) {
        rule = g_new0(Rule, 1);
        g_hash_table_insert(sheet->rules, g_strdup(selector), rule);
    }
    set_value(&rule->style, property, g_ref_string_acquire(value));
    rule->order[property] = sheet->n_rules;
}

static void add_rule(StyleSheet *sheet, char *selectors, char *declarations)
{
    g_auto(Style) style = {0};
    /* Within an at-rule such as @media, the first inner selector comes before the declarations. */
    char *inner = strrchr(declarations, '{');
    read_declarations(&style, inner ? inner + 1 : declarations);
    sheet->n_rules++;
    for (char *selector; (selector = strsep(&selectors, ","));) {
        selector = g_strstrip(selector);
        for (int i = 0; i < N_STYLES; i++)
            if (style.values[i])
                add_value(sheet, selector, i, style.values[i]);
    }
}

/* The brace that closes the block which `text` is in, or the end of the text. */
static char *end_of_block(char *text)
{
    for (int depth = 1; *text; text++) {
        depth += (*text == '{') - (*text == '}');
        if (depth == 0)
            break;
    }
    return text;
}

void style_sheet_add(StyleSheet *sheet, const char *css)
{
    g_autofree char *text = without_comments(css);
    for (char *rest = text, *open; (open = strchr(rest, '{'));) {
        char *close = end_of_block(open + 1);
        char *next = *close ? close + 1 : close;
        *open = *close = '\0';
        char *statement_end = strrchr(rest, ';'); /* As after @import. */
        add_rule(sheet, statement_end ? statement_end + 1 : rest, open + 1);
        rest = next;
    }
}

/* Applies the rules for each of these names, of which the latest in the sheet wins. */
static void apply_rules(const StyleSheet *sheet, const char *prefix, const char *names,
                        Style *style)
{
    if (!names || g_hash_table_size(sheet->rules) == 0)
        return;
    int order[N_STYLES] = {0};
    g_autofree char *words = g_strdup(names);
    for (char *rest = words, *word; (word = strsep(&rest, SPACES));) {
        g_autofree char *selector = g_strconcat(prefix, word, NULL);
        const Rule *rule = g_hash_table_lookup(sheet->rules, selector);
        for (int i = 0; rule && i < N_STYLES; i++) {
            if (rule->order[i] > order[i]) {
                order[i] = rule->order[i];
                set_value(style, i, g_ref_string_acquire(rule->style.values[i]));
            }
        }
    }
}

Style style_for(const StyleSheet *sheet, const XmlElement *element)
{
    Style style = {0};
    for (const XmlAttribute *each = element->attributes; each->name; each++)
        if (!each->namespace_uri)
            set_named_value(&style, each->name, each->value);
    apply_rules(sheet, "", element->name, &style);
    apply_rules(sheet, ".", xml_get(element, "class"), &style);
    apply_rules(sheet, "#", xml_get(element, "id"), &style);

    const char *own = xml_get(element, "style");
    if (own) {
        g_autofree char *declarations = without_comments(own);
        read_declarations(&style, declarations);
    }
    return style;
}
