/* A shorthand for declaring a signal. */
#pragma once

#include <glib-object.h>

/* It returns nothing, and has one argument unless `argument` is G_TYPE_NONE. */
static inline guint dj_signal_new(void *klass, const char *name, GType argument)
{
    return g_signal_new(name, G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                        G_TYPE_NONE, argument != G_TYPE_NONE, argument);
}
