#include "json-printer.h"

Printer printer_new(void)
{
    return (Printer){g_string_new(NULL), json_generator_new()};
}

GBytes *printer_finish(Printer *self)
{
    return g_string_free_to_bytes(g_string_append_c(g_steal_pointer(&self->text), '\n'));
}

void printer_clear(Printer *self)
{
    if (self->text)
        g_string_free(self->text, TRUE);
    g_object_unref(self->generator);
}

/* JSON-GLib 1.6 escapes every control character but the last, U+001F. */
static void print_plain(Printer *self, JsonNode *node)
{
    size_t start = self->text->len;
    json_generator_set_root(self->generator, node);
    json_generator_to_gstring(self->generator, self->text);
    if (!strchr(self->text->str + start, '\x1f'))
        return;
    g_auto(GStrv) pieces = g_strsplit(self->text->str + start, "\x1f", -1);
    g_autofree char *escaped = g_strjoinv("\\u001f", pieces);
    g_string_append(g_string_truncate(self->text, start), escaped);
}

static void print_key(Printer *self, const char *key)
{
    g_autoptr(JsonNode) node = json_node_init_string(json_node_alloc(), key);
    print_plain(self, node);
    g_string_append_c(self->text, ':');
}

/* JSON-GLib 1.6 writes 1e-10 as "1e-10.0", which is not JSON, and 0.1 to seventeen digits. So
 * this finds the numbers in a tree, and leaves all else to it.
 * NOLINTNEXTLINE(misc-no-recursion): the engine bounds the depth. */
static void print_node(Printer *self, JsonNode *node)
{
    if (JSON_NODE_HOLDS_OBJECT(node)) {
        JsonObjectIter members;
        const char *key;
        JsonNode *member;
        json_object_iter_init_ordered(&members, json_node_get_object(node));
        g_string_append_c(self->text, '{');
        for (int i = 0; json_object_iter_next_ordered(&members, &key, &member); i++) {
            g_string_append(self->text, i > 0 ? "," : "");
            print_key(self, key);
            print_node(self, member);
        }
        g_string_append_c(self->text, '}');
    } else if (JSON_NODE_HOLDS_ARRAY(node)) {
        JsonArray *array = json_node_get_array(node);
        g_string_append_c(self->text, '[');
        for (guint i = 0; i < json_array_get_length(array); i++) {
            g_string_append(self->text, i > 0 ? "," : "");
            print_node(self, json_array_get_element(array, i));
        }
        g_string_append_c(self->text, ']');
    } else if (json_node_get_value_type(node) == G_TYPE_DOUBLE) {
        char buffer[DJ_NUMBER_SIZE];
        g_string_append(self->text, dj_format_number(buffer, json_node_get_double(node)));
    } else {
        print_plain(self, node);
    }
}

static void new_line(Printer *self)
{
    g_string_append_printf(self->text, "\n%*s", 2 * self->depth, "");
}

static void begin_item(Printer *self, const char *key)
{
    if (self->has_items)
        g_string_append_c(self->text, ',');
    if (self->depth > 0)
        new_line(self);
    if (key) {
        print_key(self, key);
        g_string_append_c(self->text, ' ');
    }
    self->has_items = true;
}

void printer_begin(Printer *self, const char *key, char bracket)
{
    begin_item(self, key);
    g_string_append_c(self->text, bracket);
    self->depth++;
    self->has_items = false;
}

void printer_end(Printer *self, char bracket)
{
    self->depth--;
    if (self->has_items)
        new_line(self);
    g_string_append_c(self->text, bracket);
    self->has_items = true;
}

void printer_put(Printer *self, const char *key, JsonNode *node)
{
    begin_item(self, key);
    print_node(self, node);
    json_node_unref(node);
}

void printer_put_object(Printer *self, const char *key, JsonObject *object)
{
    printer_put(self, key, json_node_init_object(json_node_alloc(), object));
    json_object_unref(object);
}

void printer_put_text(Printer *self, const char *key, const char *text)
{
    printer_put(self, key, json_node_init_string(json_node_alloc(), text));
}
