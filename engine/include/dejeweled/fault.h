/* How the runtime says what went wrong, and in which language. Free of GLib. */
#pragma once

#include <dejeweled/base.h>

DJ_BEGIN_DECLS

typedef enum DjError {
    DJ_ERROR_INVALID,     /* The input is at fault. */
    DJ_ERROR_UNSUPPORTED, /* A newer version, a missing plugin, or past a limit. */
    DJ_ERROR_USAGE,       /* The request makes no sense, such as an unknown option. */
    DJ_ERROR_UNSTABLE,    /* A run went non-finite, or far too many shapes overlap. */
    DJ_ERROR_UNPROVEN,    /* A level with a goal is not shown to be winnable. */
} DjError;

/* The caller provides one, or NULL, and a function that fails fills it in. Nothing is allocated. */
typedef struct DjFault {
    DjError code;
    int line;          /* In the level's file, or 0. */
    char message[504]; /* For people, in UTF-8. */
} DjFault;

/* Fills in the fault, if there is one. Returns false. */
DJ_API bool dj_fail(DjFault *fault, DjError code, const char *format, ...) DJ_PRINTF(3, 4);

/* Text that was marked N_(), in the user's language. A NULL `domain` is Dejeweled's own catalogue.
 * A game's runtime has no catalogues, and gives the text back. */
DJ_API const char *dj_translate(const char *domain, const char *text)
    __attribute__((format_arg(2)));

DJ_END_DECLS
