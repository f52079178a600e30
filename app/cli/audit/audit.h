/* The checks of check-plugin. */
#pragma once

#include <dejeweled/format.h>
#include <dejeweled/registry.h>

#include "modules/guard.h"

typedef enum {
    DJ_AUDIT_SURVIVAL,
    DJ_AUDIT_NAMES,
    DJ_AUDIT_PHASES,
    DJ_AUDIT_INDICES,
    DJ_AUDIT_GRADIENTS,
    DJ_AUDIT_FINITE,
    DJ_AUDIT_VECTOR,
    DJ_AUDIT_XML,
    DJ_AUDIT_REPLAY,
    DJ_AUDIT_BROWSER,
    DJ_AUDIT_EXPORT,
    DJ_AUDIT_IMPORT,
    DJ_N_AUDITS,
} DjAuditKind;

/* The findings for one type, stamp or format. */
typedef struct {
    const char *name;
    /* For the editor: only a crash or a hang counts, and only that is printed. */
    bool is_trial;
    const char *stage; /* Where callbacks are now being called, marked N_(); or NULL. */
    bool ran[DJ_N_AUDITS];
    char *fault[DJ_N_AUDITS];        /* The first of each kind. */
    const char *excuse[DJ_N_AUDITS]; /* Why it did not run, or NULL. */
} DjAudit;

/* ---- findings.c ---- */

void dj_audit_fail(DjAudit *audit, DjAuditKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Runs `checks` in a child process, under the registry's guard if that is not NULL, and prints the
 * findings however the child ends. Returns whether all passed. */
bool dj_audit_apart(DjAudit audit, DjRegistry *registry,
                    void (*checks)(DjAudit *audit, const void *data), const void *data);

/* ---- mistakes.c ---- */

/* A DjGuard's `mistaken`, whose data is the audit. */
void dj_audit_take_mistake(const DjCall *call, DjMistake mistake, const char *what, void *audit);
/* Fails if the part has an attribute that its type does not declare. `source` made it so. */
void dj_audit_attributes(DjAudit *audit, const DjPart *part, const char *source);

/* ---- specimens.c, prompter.c ---- */

/* Small levels that each hold one part of the type, between them with each tool's presets, each
 * choice, each flag and each number changed, and with its particles both scattered and in line.
 * Their solutions give each input that the type takes. */
GPtrArray *dj_specimens_of_type(DjAudit *audit, const DjRegistry *registry, const DjPartType *type);
/* Its sample names no file that exists. */
bool dj_specimen_names_asset(const DjLevel *specimen);
/* Has the type of a part that does to another all that other parts can. */
extern const DjPlugin dj_prompter_plugin;
/* A copy in which such a part drives, starts, releases and at last removes the part in `slot`. */
DjLevel *dj_level_with_prompter(const DjLevel *level, int slot);

/* ---- The checks ---- */

/* Calls all that the part in `slot` has, on every stage on which the engine does. */
void dj_audit_callbacks(DjAudit *audit, const DjLevel *level, int slot);
void dj_audit_icon(const DjRegistry *registry, const char *name, DjIconFunc icon);
void dj_audit_tools(const DjRegistry *registry, const DjPartType *type);
/* The kernels that the parts of this type use, with the parameters that they give them. */
void dj_audit_kernels(DjAudit *audit, const DjLevel *level, const DjPartType *type);
void dj_audit_defaults(DjAudit *audit, const DjProperty *properties, int count);
void dj_audit_round_trip(DjAudit *audit, const DjLevel *level);
/* False, with the reason, if the level cannot run at all. */
bool dj_audit_replay(DjAudit *audit, const DjLevel *level, GError **error);
/* Runs the levels here and, if the module has been built for it, in an exported page's runtime. */
void dj_audit_browser(DjAudit *audit, const DjModule *module, const DjPack *levels);
/* Writes the level, if the format can, and reads the result. */
void dj_audit_format(DjAudit *audit, const DjFormat *format, const DjLevel *level);
void dj_audit_bad_files(DjAudit *audit, const DjFormat *format, const DjRegistry *registry);
