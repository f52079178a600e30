/* Questions, errors and choosers. GTK's own have changed between the versions that we build
 * against, so they are used only here.
 *
 * Each is modal over the window of `owner`, and calls back with it unless it has left its window.
 * All text is plain. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

typedef struct {
    const char *id;
    const char *label; /* Marked N_(), with a mnemonic. */
    enum { DJ_ANSWER_PLAIN, DJ_ANSWER_SUGGESTED, DJ_ANSWER_DESTRUCTIVE } style;
} DjAnswer;

typedef void (*DjAnsweredFunc)(GtkWidget *owner, const char *id);

/* `answers` ends with a NULL id. Escape gives the first, and Return the suggested one. `answered`
 * may be NULL. */
void dj_ask(GtkWidget *owner, const char *heading, const char *body, const DjAnswer *answers,
            DjAnsweredFunc answered);
/* The same, but it calls back with `data`, which must last for as long as `owner` is in a window.
 */
void dj_ask_full(GtkWidget *owner, const char *heading, const char *body, const DjAnswer *answers,
                 void (*answered)(void *data, const char *id), void *data);
void dj_show_message(GtkWidget *owner, const char *heading, const char *body);
/* For a file that has no path, such as one on a server. */
void dj_show_not_local(GtkWidget *owner);

typedef struct {
    GtkFileChooserAction action;
    const char *title;
    const char *folder; /* Where to start, or NULL. */
    bool many;
    /* The files to show: "Pictures" and "jpg jpeg". With NULL extensions, all are shown. A name to
     * save under that has none of the extensions gets the first. */
    const char *kind, *extensions;
    GPtrArray *filters; /* GtkFileFilter, for a choice of kinds; or NULL. */
    const char *name;   /* To suggest for saving, without an extension. */
} DjFileRequest;

/* `paths` ends with NULL, and is itself NULL if the user cancelled. */
typedef void (*DjChosenFunc)(GtkWidget *owner, const char *const *paths);

void dj_choose_files(GtkWidget *owner, const DjFileRequest *request, DjChosenFunc chosen);
void dj_choose_files_full(GtkWidget *owner, const DjFileRequest *request,
                          void (*chosen)(void *data, const char *const *paths), void *data);
/* For names that end in one of these extensions, "png jpg", in any case. */
GtkFileFilter *dj_file_filter_new(const char *label, const char *extensions);

/* `chosen` is not called if the user cancels. */
void dj_choose_color(GtkWidget *owner, const GdkRGBA *first,
                     void (*chosen)(GtkWidget *owner, const GdkRGBA *color));
