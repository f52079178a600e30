/* Lists of words that are separated by white space: ids, tags and extensions. */
#include "base/text.h"

/* Moves *words to the start of the next word, and returns its length; 0 at the end. */
static size_t next_word(const char **words)
{
    *words += strspn(*words, DJ_SPACES);
    return strcspn(*words, DJ_SPACES);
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
    char **list = DJ_NEW(char *, count + 1);
    for (size_t i = 0; i < count; i++, words += length) {
        length = next_word(&words);
        list[i] = dj_text_copy_some(words, length);
    }
    return list;
}

void dj_words_free(char **words)
{
    for (char **word = words; word && *word; word++)
        free(*word);
    free(words);
}
