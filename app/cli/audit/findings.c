/* Gathers and prints what the checks find, in a process that a plugin may end at any time. */
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/wait.h>

#include "../cli.h"
#include "audit.h"

/* A child's exit status once it has printed its findings, which a plugin is unlikely to give. */
enum { EXIT_PASSED = 90, EXIT_FAILED };

#define SECONDS_UNGUARDED 10 /* For loading a module. */
#define SECONDS_OF_TRIAL 60

void dj_audit_fail(DjAudit *audit, DjAuditKind kind, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (!audit->fault[kind])
        audit->fault[kind] = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

/* Returns whether all passed. After a crash, a check that has found nothing has not finished. */
static bool print_findings(const DjAudit *audit)
{
    static const char *const titles[DJ_N_AUDITS] = {
        N_("no crash or hang"),           N_("property names"),    N_("calls in their phases"),
        N_("indices in range"),           N_("gradients"),         N_("finite results"),
        N_("scalar against vector"),      N_("XML round trip"),    N_("snapshot replay"),
        N_("WebAssembly against native"), N_("repeatable export"), N_("import"),
    };
    const char *death = audit->fault[DJ_AUDIT_SURVIVAL];
    bool passed = true;

    if (audit->is_trial && death)
        dj_cli_print("%s", death);
    if (audit->is_trial)
        return !death;
    for (int kind = 0; kind < DJ_N_AUDITS; kind++) {
        if (audit->fault[kind])
            dj_cli_print(_("%s: %s: FAILED: %s"), audit->name, _(titles[kind]), audit->fault[kind]);
        else if (audit->ran[kind] && !death)
            dj_cli_print(_("%s: %s: ok"), audit->name, _(titles[kind]));
        else if (audit->excuse[kind])
            dj_cli_print(_("%s: %s: not checked: %s"), audit->name, _(titles[kind]),
                         audit->excuse[kind]);
        passed = passed && !audit->fault[kind];
    }
    return passed;
}

/* What a child needs in order to have the last word. */
typedef struct {
    DjAudit audit; /* First, since it is also the data of dj_audit_take_mistake(). */
    int results;   /* Standard output, while what the plugin prints goes to standard error. */
} Child;

G_NORETURN static void conclude(const Child *child)
{
    (void)fflush(stdout);
    dup2(child->results, STDOUT_FILENO);

    bool passed = print_findings(&child->audit);
    (void)fflush(stdout);
    _exit(passed ? EXIT_PASSED : EXIT_FAILED);
}

static void on_stopped(const DjModule *module, void *data)
{
    Child *child = data;
    const char *stage = child->audit.stage;

    dj_audit_fail(&child->audit, DJ_AUDIT_SURVIVAL, "%s%s%s", module->fault, stage ? ", " : "",
                  stage ? _(stage) : "");
    conclude(child);
}

static void explain_end(DjAudit *audit, int status, bool was_loading)
{
    const char *cause = WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status)) : "exit()";

    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        dj_audit_fail(audit, DJ_AUDIT_SURVIVAL, "%s",
                      was_loading ? _("it hung while it was loaded") : _("it hung"));
    else if (was_loading)
        dj_audit_fail(audit, DJ_AUDIT_SURVIVAL, _("it crashed (%s) while it was loaded"), cause);
    else
        dj_audit_fail(audit, DJ_AUDIT_SURVIVAL,
                      _("it ended the program (%s), perhaps by damaging memory"), cause);
}

bool dj_audit_apart(DjAudit audit, DjRegistry *registry,
                    void (*checks)(DjAudit *audit, const void *data), const void *data)
{
    int status = 0;

    (void)fflush(NULL);
    pid_t pid = fork();
    if (pid == 0) {
        Child child = {audit, dup(STDOUT_FILENO)};

        dup2(STDERR_FILENO, STDOUT_FILENO);
        alarm(!registry ? SECONDS_UNGUARDED : audit.is_trial ? SECONDS_OF_TRIAL : 0);
        if (registry)
            dj_registry_guard(registry, &(DjGuard){on_stopped, dj_audit_take_mistake, &child});
        for (int kind = DJ_AUDIT_SURVIVAL; registry && kind <= DJ_AUDIT_INDICES; kind++)
            child.audit.ran[kind] = true;
        checks(&child.audit, data);
        conclude(&child);
    }
    if (pid < 0 || waitpid(pid, &status, 0) != pid)
        dj_audit_fail(&audit, DJ_AUDIT_SURVIVAL, _("it could not be tried: %s"), g_strerror(errno));
    else if (WIFEXITED(status) &&
             (WEXITSTATUS(status) == EXIT_PASSED || WEXITSTATUS(status) == EXIT_FAILED))
        return WEXITSTATUS(status) == EXIT_PASSED;
    explain_end(&audit, status, !registry);
    print_findings(&audit);
    g_free(audit.fault[DJ_AUDIT_SURVIVAL]);
    return false;
}
