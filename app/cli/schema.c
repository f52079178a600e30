/* Writes a RELAX NG schema of the level file from the loaded declarations. */
#include <glib/gi18n-lib.h>
#include <libxml/tree.h>

#include "cli.h"
#include "level/level-private.h"
#include "parts/core.h"

/* A node with at most one attribute. */
static xmlNode *add(xmlNode *parent, const char *pattern, const char *attribute, const char *value)
{
    xmlNode *node = xmlNewChild(parent, NULL, BAD_CAST pattern, NULL);

    if (attribute)
        xmlNewProp(node, BAD_CAST attribute, BAD_CAST value);
    return node;
}

static xmlNode *within(xmlNode *parent, const char *pattern)
{
    return add(parent, pattern, NULL, NULL);
}

static void add_reference(xmlNode *parent, const char *name)
{
    add(parent, "ref", "name", name);
}

static void add_facet(xmlNode *data, const char *name, const char *value)
{
    xmlNodeAddContent(add(data, "param", "name", name), BAD_CAST value);
}

static void add_pattern(xmlNode *parent, const char *pattern)
{
    add_facet(add(parent, "data", "type", "token"), "pattern", pattern);
}

static void add_number(xmlNode *parent, const DjProperty *property)
{
    xmlNode *data =
        add(parent, "data", "type", property->kind == DJ_INTEGER ? "integer" : "double");
    bool has_range = property->min != 0 || property->max != 0;
    bool above = property->flags & DJ_ABOVE_MIN;
    char limit[DJ_NUMBER_SIZE];

    if ((has_range || above) && isfinite(property->min))
        add_facet(data, above ? "minExclusive" : "minInclusive",
                  dj_format_number(limit, property->min));
    if (has_range && isfinite(property->max))
        add_facet(data, "maxInclusive", dj_format_number(limit, property->max));
}

static void add_point(xmlNode *parent)
{
    add(parent, "data", "type", "double");
    add(parent, "data", "type", "double");
}

static void add_choices(xmlNode *choice, const DjChoice *choices)
{
    for (; choices->name; choices++)
        xmlNodeAddContent(within(choice, "value"), BAD_CAST choices->name);
}

static void add_property(xmlNode *element, const DjProperty *property)
{
    xmlNode *parent = property->flags & DJ_REQUIRED ? element : within(element, "optional");
    xmlNode *attribute = add(parent, "attribute", "name", property->name);

    switch (property->kind) {
    case DJ_NUMBER:
    case DJ_INTEGER:
        add_number(attribute, property);
        break;
    case DJ_FLAG:
        add(attribute, "data", "type", "boolean");
        break;
    case DJ_CHOICE:
        add_choices(within(attribute, "choice"), property->choices);
        break;
    case DJ_COLOR:
        add_pattern(attribute, "#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?");
        break;
    case DJ_VECTOR:
        add_point(within(attribute, "list"));
        break;
    case DJ_POINTS:
        add_point(within(within(attribute, "list"), "zeroOrMore"));
        break;
    case DJ_REFS:
        add_reference(within(within(attribute, "list"), "zeroOrMore"), "id");
        break;
    default:
        break;
    }
}

static void add_particles(xmlNode *element, const DjPartType *type)
{
    enum { MOST_SPELT_OUT = 16 };
    int n_optional = type->max_particles - type->min_particles;
    xmlNode *parent = type->min_particles > 0 ? element : within(element, "optional");
    xmlNode *list = within(add(parent, "attribute", "name", "on"), "list");

    for (int i = 0; i < type->min_particles; i++)
        add_reference(list, "id");
    if (n_optional > MOST_SPELT_OUT)
        add_reference(within(list, "zeroOrMore"), "id");
    for (int i = 0; n_optional <= MOST_SPELT_OUT && i < n_optional; i++) {
        list = within(list, "optional");
        add_reference(list, "id");
    }
}

static xmlNode *add_element(xmlNode *parent, const DjPartType *type)
{
    xmlNode *element = add(parent, "element", "name", type->name);

    for (int i = 0; i < type->n_properties; i++)
        add_property(element, &type->properties[i]);
    return element;
}

static xmlNode *add_record(xmlNode *parent, const char *name)
{
    g_autoptr(DjPart) record = dj_record_new(name);

    return add_element(parent, dj_part_type(record));
}

/* Any number of the patterns that are added to it, in any order. */
static xmlNode *add_children(xmlNode *element)
{
    return within(within(element, "zeroOrMore"), "choice");
}

/* An attribute may be described only once, and a type's own meaning for a name wins. */
static void add_look(xmlNode *element, const DjRegistry *registry, const DjPartType *type)
{
    g_autoptr(DjPart) part = dj_part_new(registry, type->name);
    const DjProperty *core = dj_core_properties(&(int){0});

    for (DjCoreProperty which = 0; which < DJ_CORE_FIRST_NAME; which++)
        if (dj_part_has_core(part, which))
            add_reference(element, core[which].name);
}

static void define_parts(xmlNode *grammar, const DjRegistry *registry)
{
    xmlNode *common = add(grammar, "define", "name", "common");
    xmlNode *parts = within(add(grammar, "define", "name", "part"), "choice");
    int n_core;
    const DjProperty *core = dj_core_properties(&n_core);

    add_reference(add(common, "attribute", "name", "id"), "id");
    for (int i = 0; i < n_core; i++)
        add_property(i < DJ_CORE_FIRST_NAME ? add(grammar, "define", "name", core[i].name) : common,
                     &core[i]);
    add_reference(within(common, "zeroOrMore"), "property");

    for (const DjPartType *const *type = dj_registry_types(registry); *type; type++) {
        xmlNode *element = add_element(parts, *type);
        if ((*type)->max_particles > 0)
            add_particles(element, *type);
        add_look(element, registry, *type);
        add_reference(element, "common");
    }
}

static void define_level(xmlNode *start)
{
    static const char *const plain[] = {"physics", "view", "layer", "group", "material"};
    xmlNode *level = add_record(start, "level");
    xmlNode *children = add_children(level);

    add_choices(add(level, "attribute", "name", "version"), (const DjChoice[]){{"1"}, {NULL}});
    add_reference(children, "part");
    add_reference(children, "property");
    for (int i = 0; i < DJ_COUNT(plain); i++)
        add_reference(add_children(add_record(children, plain[i])), "property");

    xmlNode *rules = add_children(add_record(children, "rules"));
    add_record(rules, "allow");
    add_record(rules, "range");
    add_reference(rules, "property");

    xmlNode *solution = add_children(add_record(children, "solution"));
    add_reference(solution, "part");
    add_record(solution, "input");
    add_reference(add_children(add_record(children, "prefab")), "part");
}

static DjExit run(const DjCliCommand *command, char **argv)
{
    g_auto(GStrv) none = dj_cli_parse(command, argv, NULL, 0, 0);

    if (!none)
        return DJ_EXIT_USAGE;

    g_autoptr(DjRegistry) registry = dj_cli_registry();
    xmlDoc *schema = xmlNewDoc(BAD_CAST "1.0");
    xmlNode *grammar = xmlNewNode(NULL, BAD_CAST "grammar");

    xmlDocSetRootElement(schema, grammar);
    xmlSetNs(grammar, xmlNewNs(grammar, BAD_CAST "http://relaxng.org/ns/structure/1.0", NULL));
    xmlNewProp(grammar, BAD_CAST "datatypeLibrary",
               BAD_CAST "http://www.w3.org/2001/XMLSchema-datatypes");
    define_level(within(grammar, "start"));
    define_parts(grammar, registry);
    add_record(add(grammar, "define", "name", "property"), "property");
    /* libxml2's classes of letters leave whole scripts out, so this only refuses ASCII's signs. */
    add_pattern(add(grammar, "define", "name", "id"), "[^\\s!-,/:-@\\[\\\\\\]\\^`{-~]+");
    xmlDocFormatDump(stdout, schema, 1);
    xmlFreeDoc(schema);
    return DJ_EXIT_OK;
}

const DjCliCommand dj_cli_schema = {
    "schema",
    NULL,
    N_("Prints a RELAX NG schema of the level file"),
    N_("It covers the part types of the plugins that are loaded.\n\n"
       "Example: dejeweled-cli schema >level.rng && xmllint --noout --relaxng level.rng *.djlevel"),
    run,
};
