/* What the runtime asks of its host, from GLib and gettext. See level/host.c for levels. */
#include "base/host.h"

#include "modules/module-list.h"

const char *dj_translate(const char *domain, const char *text)
{
    return g_dgettext(domain ? domain : GETTEXT_PACKAGE, text);
}

void dj_host_report_misuse(const char *message)
{
    g_autofree char *place = dj_name_current_call();

    if (!dj_report_mistake(DJ_MISTAKE_MISUSE, message))
        g_critical("%s%s%s", place ?: "", place ? ": " : "", message);
}

/* Marks are how many scripts write their vowels, and how some systems write an "é". */
bool dj_host_is_letter(uint32_t character)
{
    return g_unichar_isalnum(character) || g_unichar_ismark(character);
}
