#include "level/files.h"

#define MOST_LINKS 40 /* As many as Linux follows. */

char *dj_real_path(const char *path)
{
    g_autofree char *step = g_strdup(path);

    /* realpath() fails on a file that is yet to be written, and on a link to one. */
    for (int links = 0;; links++) {
        char *real = realpath(step, NULL);
        if (real)
            return real;

        g_autofree char *folder = g_path_get_dirname(step);
        g_autofree char *real_folder = realpath(folder, NULL);
        g_autofree char *target = links < MOST_LINKS ? g_file_read_link(step, NULL) : NULL;
        if (!target) {
            g_autofree char *name = g_path_get_basename(step);
            return g_canonicalize_filename(real_folder ? name : step, real_folder);
        }
        g_free(step);
        step = g_build_filename(g_path_is_absolute(target) ? "" : folder, target, NULL);
    }
}

char *dj_real_folder(const char *path)
{
    g_autofree char *real = dj_real_path(path);

    return g_path_get_dirname(real);
}

bool dj_path_is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);

    return strncmp(path, folder, length) == 0 &&
           (!path[length] || path[length] == '/' || g_str_has_suffix(folder, "/"));
}

char *dj_lexical_path(const char *folder, const char *path)
{
    g_autoptr(GFile) target = g_file_new_for_path(path);
    g_autoptr(GFile) base = g_file_new_for_path(folder);
    GString *way = g_string_new(NULL);

    while (!g_file_has_prefix(target, base) && g_file_has_parent(base, NULL)) {
        g_autoptr(GFile) child = base;
        base = g_file_get_parent(child);
        g_string_append(way, "../");
    }
    g_autofree char *rest = g_file_get_relative_path(base, target);
    g_string_append(way, rest ? rest : ".");
    return g_string_free(way, FALSE);
}

/* A link on `path` that leads to `folder`, or to a folder above it, is left out of the way, which
 * then holds on a computer that has no such link. Other links are kept. */
char *dj_relative_path(const char *folder, const char *path)
{
    g_autofree char *base = g_canonicalize_filename(folder, NULL);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *above = g_strdup(whole);

    for (char *end; (end = strrchr(above, '/'));) {
        *end = '\0';
        if (dj_path_is_within(base, above))
            break;

        g_autofree char *real = realpath(above, NULL);
        if (real && dj_path_is_within(base, real)) {
            g_autofree char *direct = g_build_filename(real, whole + strlen(above), NULL);
            return dj_lexical_path(base, direct);
        }
    }
    return dj_lexical_path(base, whole);
}
