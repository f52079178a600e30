/* Writing text into XML, all on one line. */
#pragma once

#include <glib.h>

/* A character that XML cannot hold becomes U+FFFD, as in a level file. */
void xml_append_escaped(GString *xml, const char *text);
/* Appends ` name="value"`. */
void xml_append_attribute(GString *xml, const char *name, const char *value);
