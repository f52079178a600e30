/* The checks of check-plugin. */
#pragma once

#include <dejeweled/format.h>
#include <dejeweled/registry.h>

typedef enum {
    DJ_AUDIT_GRADIENTS,
    DJ_AUDIT_FINITE,
    DJ_AUDIT_VECTOR,
    DJ_AUDIT_XML,
    DJ_AUDIT_REPLAY,
    DJ_AUDIT_EXPORT,
    DJ_N_AUDITS,
} DjAuditKind;

/* The findings for one type, stamp or format. */
typedef struct {
    bool ran[DJ_N_AUDITS];
    char *fault[DJ_N_AUDITS]; /* The first of each kind. */
} DjAudit;

void dj_audit_fail(DjAudit *audit, DjAuditKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Small levels that each hold one part of the type, between them with each tool's presets, each
 * choice, each flag and each number changed, and with its particles both scattered and in line. */
GPtrArray *dj_specimens_of_type(DjAudit *audit, const DjRegistry *registry, const DjPartType *type);

/* The kernels that the parts of this type use, with the parameters that they give them. */
void dj_audit_kernels(DjAudit *audit, const DjLevel *level, const DjPartType *type);
void dj_audit_defaults(DjAudit *audit, const DjProperty *properties, int count);
void dj_audit_round_trip(DjAudit *audit, const DjLevel *level);
/* False, with the reason, if the level cannot run at all. */
bool dj_audit_replay(DjAudit *audit, const DjLevel *level, GError **error);
void dj_audit_format(DjAudit *audit, const DjFormat *format, const DjLevel *level);
