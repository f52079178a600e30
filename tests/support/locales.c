#include "locales.h"

#include "support.h"

const char *test_german_locale(const char *charset)
{
    g_autofree char *name = g_strconcat("de_DE.", charset, NULL);
    g_auto(TestResult) result =
        test_spawn("localedef", "-i", "de_DE", "-f", charset, test_path(name), NULL);

    if (result.status != 0) {
        g_test_skip("The German locale's source is not installed");
        return NULL;
    }
    return test_path(".");
}
