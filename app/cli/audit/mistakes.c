/* Puts into an author's words what the runtime says of a callback's mistakes. */
#include <glib/gi18n-lib.h>

#include "audit.h"
#include "parts/parts.h"

#define RUNNING "step follow input start drive react trace"

/* A function's phase is told by the condition with which the runtime refuses it. */
static const struct {
    const char *condition;
    const char *callbacks;
} phases[] = {
    {"is_building", "build"}, {"world_def", "build"},      {"problems", "check"},
    {"can_act", RUNNING},     {"has_constraint", RUNNING}, {"world", "build " RUNNING},
};

/* The callbacks that the refused function is for, or NULL for any. */
static const char *phase_of(const char *message)
{
    const char *condition = strchr(message, '\'');

    for (int i = 0; condition && i < DJ_COUNT(phases); i++)
        if (strstr(condition, phases[i].condition))
            return phases[i].callbacks;
    return NULL;
}

static char *explain_misuse(const DjCall *call, const char *message, DjAuditKind *kind)
{
    const char *phase = phase_of(message);
    g_autofree char *function = g_str_has_prefix(message, "dj_")
                                    ? g_strdup_printf("%.*s()", (int)strcspn(message, ":"), message)
                                    : g_strdup(_("a function"));

    if (!strstr(message, ": assertion '")) {
        *kind = DJ_AUDIT_NAMES;
        return g_strdup(message);
    }
    if (phase && !dj_words_contain(phase, call->callback)) {
        g_autoptr(GString) list = g_string_new(phase);

        g_string_replace(list, " ", ", ", 0);
        *kind = DJ_AUDIT_PHASES;
        return g_strdup_printf(_("it called %s, which is only for: %s"), function, list->str);
    }
    *kind = DJ_AUDIT_INDICES;
    if (strstr(message, "has_constraint"))
        return g_strdup_printf(_("it gave %s a constraint that the part does not have"), function);
    return g_strdup_printf(_("it gave %s a wrong index or argument, against %s"), function,
                           strchr(message, '\''));
}

void dj_audit_take_mistake(const DjCall *call, DjMistake mistake, const char *what, void *audit)
{
    const char *stage = ((DjAudit *)audit)->stage;
    DjAuditKind kind = mistake == DJ_MISTAKE_NUMBER ? DJ_AUDIT_FINITE : DJ_AUDIT_INDICES;
    g_autofree char *place = dj_name_current_call();
    g_autofree char *explanation =
        mistake == DJ_MISTAKE_MISUSE ? explain_misuse(call, what, &kind)
        : mistake == DJ_MISTAKE_NUMBER
            ? g_strdup_printf(_("it gave %s() a number that is not finite"), what)
            : g_strdup(_("it used the index of a particle that the part is not on"));

    dj_audit_fail(audit, kind, "%s%s%s: %s", place, stage ? ", " : "", stage ? _(stage) : "",
                  explanation);
}

void dj_audit_attributes(DjAudit *audit, const DjPart *part, const char *source)
{
    for (int i = 0; dj_part_type(part) && i < dj_part_n_set(part); i++)
        if (!dj_part_declaration(part, dj_part_nth_set(part, i)->name))
            dj_audit_fail(audit, DJ_AUDIT_NAMES, _("“%s” sets “%s”, which <%s> does not declare"),
                          source, dj_part_nth_set(part, i)->name, dj_part_type_name(part));
}
