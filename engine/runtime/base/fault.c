#include "base/fault.h"

#include <string.h>

#include "base/host.h"
#include "base/text.h"

bool dj_fail(DjFault *fault, DjError code, const char *format, ...)
{
    va_list arguments;

    if (!fault)
        return false;
    va_start(arguments, format);
    DJ_AUTOFREE char *raw = dj_text_vprintf(format, arguments);
    va_end(arguments);

    DJ_AUTOFREE char *message = dj_utf8_repair(raw);
    size_t length = DJ_MIN(strlen(message), sizeof fault->message - 1);
    while (dj_utf8_continues(message[length]))
        length--;
    *fault = (DjFault){code};
    memcpy(fault->message, message, length);
    return false;
}

void dj_misuse(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    DJ_AUTOFREE char *message = dj_text_vprintf(format, arguments);
    va_end(arguments);
    dj_host_report_misuse(message);
}
