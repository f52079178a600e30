/* Lists of words that are separated by white space: ids, tags and extensions. */
#include "registry/values.h"

/* Moves *words to the start of the next word, and returns its length; 0 at the end. */
static size_t next_word(const char **words)
{
    static const char spaces[] = " \t\r\n";

    *words += strspn(*words, spaces);
    return strcspn(*words, spaces);
}

bool dj_words_contain(const char *words, const char *word)
{
    for (size_t length; words && (length = next_word(&words)); words += length)
        if (strncmp(words, word, length) == 0 && word[length] == '\0')
            return true;
    return false;
}

char **dj_words_split(const char *words)
{
    size_t count = 0;
    size_t length;

    for (const char *rest = words; rest && (length = next_word(&rest)); rest += length)
        count++;
    char **list = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++, words += length) {
        length = next_word(&words);
        list[i] = g_strndup(words, length);
    }
    return list;
}

bool dj_path_has_extension(const char *path, const char *extensions)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = dot ? g_ascii_strdown(dot + 1, -1) : NULL;

    return extension && dj_words_contain(extensions, extension);
}
