/* Files whose extension belongs to no format. */
#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>

#include "base/text.h"
#include "level/level-private.h"
#include "modules/modules.h"

#define SNIFFED_SIZE 65536

bool dj_fail_unknown_format(const DjRegistry *registry, const char *path, GError **error)
{
    const DjFormat *writer = dj_registry_format_for_path(registry, path, true);
    g_autoptr(GString) list = g_string_new(NULL);

    g_string_append_printf(list, "• %s: .djlevel .djproject .djpack .djgame",
                           _("Levels, projects and packs"));
    for (const DjFormat *const *format = dj_registry_formats(registry); *format; format++) {
        if (!(*format)->read)
            continue;
        g_auto(GStrv) extensions = dj_words_split((*format)->extensions);
        g_string_append_printf(list, "\n• %s:", dj_registry_translate(registry, (*format)->label));
        for (int i = 0; extensions[i]; i++)
            g_string_append_printf(list, " .%s", extensions[i]);
    }
    if (writer)
        return dj_fail_at(error, path, 0,
                          _("the format “%s” can be exported, but not imported, so this is not a "
                            "format that I read. I read:\n%s"),
                          writer->name, list->str);
    /* Translators: a list follows. */
    return dj_fail_at(error, path, 0, _("this is not a format that I read. I read:\n%s"),
                      list->str);
}

/* Whether the first element is a <level> with a version. Leaving out the zero bytes makes UTF-16
 * look like ASCII. */
static bool looks_like_level(GBytes *file)
{
    size_t size;
    const char *data = g_bytes_get_data(file, &size);
    g_autoptr(GString) start = g_string_new(NULL);

    for (size_t i = 0; i < MIN(size, SNIFFED_SIZE); i++)
        if (data[i])
            g_string_append_c(start, data[i]);
    return g_regex_match_simple("^[\\x80-\\xff]{0,3}(?>\\s+|<!--.*?-->|<[?!][^>]*>)*+"
                                "<level\\s[^>]*(?<=\\s)version\\s*=",
                                start->str, G_REGEX_RAW | G_REGEX_DOTALL, 0);
}

DjLevel *dj_level_load_unclaimed(const DjRegistry *registry, const char *path, GError **error)
{
    g_autoptr(GError) fault = NULL;
    DjLevel *level = dj_level_load(registry, path, &fault);

    if (level)
        return level;

    g_autoptr(GBytes) file =
        dj_path_has_extension(path, "djlevel") ? NULL : dj_read_file(path, NULL);
    if (file && !looks_like_level(file))
        dj_fail_unknown_format(registry, path, error);
    else
        g_propagate_error(error, g_steal_pointer(&fault));
    return NULL;
}
