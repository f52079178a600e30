#include "style.h"

#include "transform.h"

#define SPACES " \t\r\n"

/* A rank in the cascade is importance, then origin, then the declaration's place in its source. */
typedef enum { FROM_ATTRIBUTE, FROM_ANY, FROM_NAME, FROM_CLASS, FROM_ID, FROM_STYLE } Origin;
#define ORIGIN_SHIFT 32
#define IMPORTANT ((guint64)1 << 40)

static const struct {
    const char *name, *initial;
    const char *keywords; /* If not NULL, the words that its value is made of. */
} properties[N_STYLES] = {
    {"display", "inline",
     " none inline block contents flow flow-root flex grid table ruby list-item run-in compact "
     "marker inline-block inline-flex inline-grid inline-table table-row table-row-group "
     "table-header-group table-footer-group table-column table-column-group table-cell "
     "table-caption "},
    {"visibility", "visible", " visible hidden collapse "},
    {"transform", "none"},
    {"transform-origin", "0 0"},
    {"transform-box", "view-box", " view-box fill-box stroke-box content-box border-box "},
    {"clip-path", "none"},
    {"mask", "none"},
    {"fill", "black"},
    {"fill-rule", "nonzero", " nonzero evenodd "},
    {"stroke", "none"},
    {"stroke-width", "1"},
    {"font-size", "medium"},
    {"translate", "none"},
    {"rotate", "none"},
    {"scale", "none"},
    {"d", "none"},
    {"x", "0"},
    {"y", "0"},
    {"cx", "0"},
    {"cy", "0"},
    {"r", "0"},
    {"rx", "auto"},
    {"ry", "auto"},
    {"width", "auto"},
    {"height", "auto"},
};

/* Values are GRefStrings, here and in a Style. An empty one stands for "inherit". */
struct StyleSheet {
    Faults *faults;
    GHashTable *rules; /* A Style for each selector: "*", "rect", ".class" or "#id". */
    guint n_rules;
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

/* -1 if it is not among the first `count`. */
static int find_property(const char *name, int count)
{
    for (int i = 0; i < count; i++)
        if (g_ascii_tolower(*name) == *properties[i].name &&
            g_ascii_strcasecmp(name, properties[i].name) == 0)
            return i;
    return -1;
}

const char *style_find(const Style *style, const char *name)
{
    for (int i = 0; i < N_STYLES; i++)
        if (style->values[i] && g_str_equal(name, properties[i].name))
            return style->values[i];
    return NULL;
}

size_t style_weight(const Style *style)
{
    size_t bytes = 0;
    for (int i = 0; i < N_STYLES; i++)
        bytes += style->values[i] ? g_ref_string_length(style->values[i]) : 0;
    return bytes;
}

static bool is_made_of(const char *value, const char *keywords)
{
    g_autofree char *lower = g_ascii_strdown(value, -1);
    for (char *rest = lower, *word; (word = strsep(&rest, SPACES));) {
        g_autofree char *spaced = g_strconcat(" ", word, " ", NULL);
        if (*word && !strstr(keywords, spaced))
            return false;
    }
    return true;
}

static bool is_valid_transform(const char *value, TransformSyntax syntax)
{
    SpaceMap map = space_identity();
    return svg_parse_transform(value, syntax, &any_metrics, dj_vec(1, 1), &map);
}

static bool is_valid(int property, const char *value, bool is_attribute)
{
    double length;
    DjVec origin;

    switch (property) {
    case STYLE_TRANSFORM:
        return is_valid_transform(value, is_attribute ? TRANSFORM_ATTRIBUTE : TRANSFORM_CSS);
    case STYLE_TRANSLATE:
        return is_valid_transform(value, TRANSFORM_TRANSLATE);
    case STYLE_ROTATE:
        return is_valid_transform(value, TRANSFORM_ROTATE);
    case STYLE_SCALE:
        return is_valid_transform(value, TRANSFORM_SCALE);
    case STYLE_TRANSFORM_ORIGIN:
        return svg_parse_origin(value, &any_metrics, dj_vec(1, 1), &origin);
    default:
        if (property >= STYLE_FIRST_LENGTH)
            return g_str_equal(value, "auto") || svg_parse_length(value, &any_metrics, 1, &length);
        return !properties[property].keywords || is_made_of(value, properties[property].keywords);
    }
}

static void offer(Style *style, int property, char *value, guint64 rank)
{
    if (rank < style->ranks[property])
        return;
    g_clear_pointer(&style->values[property], g_ref_string_release);
    style->values[property] = g_ref_string_acquire(value);
    style->ranks[property] = rank;
}

/* A value that is not valid takes no part in the cascade, so a weaker one stands. */
static void declare(Style *style, int property, char *text, guint64 rank, Faults *faults,
                    const XmlElement *source)
{
    const char *value = g_strstrip(text);
    if (!*value)
        return;
    if (g_ascii_strcasecmp(value, "initial") == 0) {
        value = properties[property].initial;
    } else if (g_ascii_strcasecmp(value, "inherit") == 0 ||
               g_ascii_strcasecmp(value, "unset") == 0) {
        value = "";
    } else if (!is_valid(property, value, rank == 0)) {
        faults_add(faults, source, properties[property].name, value, VALUE_IGNORED);
        return;
    }
    g_autoptr(GRefString) kept = g_ref_string_new(value);
    offer(style, property, kept, rank);
}

static bool cut_off_important(char *value)
{
    char *mark = strrchr(value, '!');
    if (!mark || g_ascii_strcasecmp(g_strstrip(mark + 1), "important") != 0)
        return false;
    *mark = '\0';
    return true;
}

/* Reads "name: value; name: value", which it cuts up. */
static void read_declarations(Style *style, char *text, guint64 rank, Faults *faults,
                              const XmlElement *source)
{
    for (char *value; (value = strsep(&text, ";"));) {
        int property = find_property(g_strstrip(strsep(&value, ":")), N_STYLES);
        if (value && property >= 0)
            declare(style, property, value, rank | (cut_off_important(value) ? IMPORTANT : 0),
                    faults, source);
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
    style_clear(rule);
    g_free(rule);
}

StyleSheet *style_sheet_new(Faults *faults)
{
    StyleSheet *sheet = g_new0(StyleSheet, 1);
    sheet->faults = faults;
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

/* Lets each of the rule's values compete in `style`. `origin` is 0 if their ranks have one. */
static void merge(Style *style, const Style *rule, Origin origin)
{
    for (int i = 0; rule && i < N_STYLES; i++)
        if (rule->values[i])
            offer(style, i, rule->values[i], rule->ranks[i] | (guint64)origin << ORIGIN_SHIFT);
}

static void add_selector(StyleSheet *sheet, const char *selector, const Style *declared)
{
    /* A common way to write "everything in the drawing". */
    if (g_str_equal(selector, "svg *"))
        selector = "*";
    if (!*selector || strchr("@[:", *selector) || strpbrk(selector + 1, SPACES ".#[:>+~")) {
        sheet->skipped_rules = true;
        return;
    }
    Style *rule = g_hash_table_lookup(sheet->rules, selector);
    if (!rule) {
        rule = g_new0(Style, 1);
        g_hash_table_insert(sheet->rules, g_strdup(selector), rule);
    }
    merge(rule, declared,
          *selector == '*'   ? FROM_ANY
          : *selector == '#' ? FROM_ID
          : *selector == '.' ? FROM_CLASS
                             : FROM_NAME);
}

static bool is_empty(const Style *style)
{
    for (int i = 0; i < N_STYLES; i++)
        if (style->values[i])
            return false;
    return true;
}

static void add_rule(StyleSheet *sheet, char *selectors, char *declarations,
                     const XmlElement *source)
{
    g_auto(Style) declared = {0};
    /* Within an at-rule such as @media, the first inner selector comes before the declarations. */
    char *inner = strrchr(declarations, '{');
    if (inner)
        inner[strcspn(inner, "}")] = '\0';
    read_declarations(&declared, inner ? inner + 1 : declarations, ++sheet->n_rules, sheet->faults,
                      source);
    for (char *selector; !is_empty(&declared) && (selector = strsep(&selectors, ","));)
        add_selector(sheet, g_strstrip(selector), &declared);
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

void style_sheet_add(StyleSheet *sheet, const XmlElement *element)
{
    g_autofree char *text = without_comments(xml_text(element));
    for (char *rest = text, *open; (open = strchr(rest, '{'));) {
        char *close = end_of_block(open + 1);
        char *next = *close ? close + 1 : close;
        *open = *close = '\0';
        char *statement_end = strrchr(rest, ';'); /* As after @import. */
        add_rule(sheet, statement_end ? statement_end + 1 : rest, open + 1, element);
        rest = next;
    }
}

static void apply_rules(const StyleSheet *sheet, const char *prefix, const char *names,
                        Style *style)
{
    if (!names || g_hash_table_size(sheet->rules) == 0)
        return;
    g_autofree char *words = g_strdup(names);
    for (char *rest = words, *word; (word = strsep(&rest, SPACES));) {
        g_autofree char *selector = g_strconcat(prefix, word, NULL);
        merge(style, g_hash_table_lookup(sheet->rules, selector), 0);
    }
}

Style style_for(const StyleSheet *sheet, const XmlElement *element)
{
    Style style = {0};
    for (const XmlAttribute *each = element->attributes; each->name; each++) {
        int property = each->namespace_uri ? -1 : find_property(each->name, STYLE_TRANSLATE);
        g_autofree char *text = property >= 0 ? g_strdup(each->value) : NULL;
        if (text)
            declare(&style, property, text, FROM_ATTRIBUTE, sheet->faults, element);
    }
    apply_rules(sheet, "", "*", &style);
    apply_rules(sheet, "", element->name, &style);
    apply_rules(sheet, ".", xml_get(element, "class"), &style);
    apply_rules(sheet, "#", xml_get(element, "id"), &style);

    const char *own = xml_get(element, "style");
    if (own) {
        g_autofree char *declarations = without_comments(own);
        read_declarations(&style, declarations, (guint64)FROM_STYLE << ORIGIN_SHIFT, sheet->faults,
                          element);
    }
    for (int i = 0; i < N_STYLES; i++)
        if (style.values[i] && !*style.values[i])
            g_clear_pointer(&style.values[i], g_ref_string_release);
    return style;
}
