/* For the runtime's source files, as <glib/gi18n-lib.h> is for the desktop's. */
#pragma once

#include <dejeweled/fault.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the name is gettext's.
#define _(text) dj_translate(NULL, text)
