#include <dejeweled/fault.h>

const char *dj_translate(const char *domain, const char *text)
{
    return text;
}
