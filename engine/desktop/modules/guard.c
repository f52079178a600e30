/* Each thread keeps a stack of its calls into plugins. The handlers of the signals for a crash, and
 * of the thread's own timer, jump from a faulty call back to where it was made. */
#include <execinfo.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "modules/module-list.h"

/* All in seconds. */
#define USUAL_PATIENCE 2.0
#define TICK 0.1
#define QUICK_TICK 0.001 /* While waiting for a hung call to be in its own code. */
#define LONGEST_WAIT 0.5 /* For that. */

#define FORMAT_PATIENCE 30 /* Times the usual: a format reads or writes a whole file in a call. */
#define WAITING_WEIGHT 0.2 /* Of the time in which a thread does not compute. */
#define TICKS_TO_RECOVER 50
#define SIGNAL_STACK_SIZE (128 << 10)
#define TIMER_SIGNAL SIGURG /* Debuggers pass it on without stopping. */

typedef struct {
    DjCall *call; /* The innermost. */
    bool is_set_up, has_timer, is_ticking;
    timer_t timer;
    double interval, computed; /* At the last tick: the time to the next, and the processor time. */
    void *signal_stack;
    /* From an escape to the end of its call: */
    DjModule *culprit;
    int signal; /* Or 0 for a call of exit(). */
    int ticks_left;
} Thread;

static _Thread_local Thread thread __attribute__((tls_model("initial-exec")));

static const struct {
    int number;
    const char *name;
} crashes[] = {{SIGSEGV, "SIGSEGV"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},
               {SIGILL, "SIGILL"},   {SIGABRT, "SIGABRT"}, {SIGTRAP, "SIGTRAP"}};

DjCall *dj_current_call(void)
{
    return thread.call;
}

/* ---- In the signal handlers ---- */

static void write_fault(const DjCall *call, bool translates, char *text, size_t size)
{
    char place[256];

    dj_call_write_name(call, thread.culprit, translates, place, sizeof place);
    if (thread.signal == 0)
        (void)snprintf(text, size, _("it called exit() in %s"), place);
    else
        (void)snprintf(text, size, translates ? _("it hung in %s") : "it hung in %s", place);
    for (int i = 0; i < DJ_COUNT(crashes); i++)
        if (crashes[i].number == thread.signal)
            (void)snprintf(text, size,
                           translates ? _("it crashed (%s) in %s") : "it crashed (%s) in %s",
                           crashes[i].name, place);
}

/* The note is written at once, since the program may not survive the damage. */
static void escape(DjCall *call, DjModule *culprit, int number, const ucontext_t *context)
{
    char text[400];
    int note = culprit->note ? open(culprit->note, O_WRONLY | O_CREAT | O_TRUNC, 0600) : -1;

    thread.culprit = culprit;
    thread.signal = number;
    thread.ticks_left = TICKS_TO_RECOVER;
    thread.call = call;
    if (note >= 0) {
        write_fault(call, false, text, sizeof text);
        G_GNUC_UNUSED ssize_t written = write(note, text, strlen(text));
        close(note);
    }
    pthread_sigmask(SIG_SETMASK, &context->uc_sigmask, NULL);
    longjmp(call->escape, 1);
}

/* The solver calls kernels directly, and a bundled part may so call another's `usual_gain`. Only
 * the stack can tell whose code is then running. */
static DjModule *culprit_of(const DjCall *call)
{
    DjModule *called = dj_call_module(call), *running = NULL;
    void *frames[32];
    int count = called && !called->is_bundled ? 0 : backtrace(frames, DJ_COUNT(frames));

    for (int i = 0; !running && i < count; i++)
        running = dj_module_at(dj_call_registry(call), frames[i]);
    return running ?: called;
}

/* NULL if there is no call, or no guard on it. */
static DjModule *guarded_culprit(const DjCall *call)
{
    return call && dj_call_registry(call)->modules->guard.stopped ? culprit_of(call) : NULL;
}

static void die_of(int number)
{
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static void on_crash(int number, siginfo_t *info, void *context)
{
    bool is_from_outside = info->si_code <= 0 && info->si_pid != getpid();
    DjCall *call = thread.culprit || is_from_outside ? NULL : thread.call;
    DjModule *culprit = guarded_culprit(call);

    if (culprit)
        escape(call, culprit, number, context);
    die_of(number);
}

static double processor_time(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void tick_in(double interval)
{
    thread.is_ticking = true;
    thread.interval = interval;
    thread.computed = processor_time();
    if (thread.has_timer)
        timer_settime(thread.timer, 0,
                      &(struct itimerspec){.it_value.tv_nsec = (long)(interval * 1e9)}, NULL);
}

static const void *interrupted_at(const ucontext_t *context)
{
#if defined(__x86_64__)
    return GSIZE_TO_POINTER(context->uc_mcontext.gregs[REG_RIP]);
#elif defined(__aarch64__)
    return GSIZE_TO_POINTER(context->uc_mcontext.pc);
#else
    return NULL;
#endif
}

static double patience_for(const DjCall *call)
{
    const DjModules *modules = dj_call_registry(call)->modules;
    bool is_format = g_ptr_array_find(modules->formats, call->callee.table, NULL);

    return modules->patience * (is_format ? FORMAT_PATIENCE : 1);
}

/* Counts this tick towards the call's time. Returns the module, if it has now hung. A call's first
 * tick only starts its clock, since the call may have just begun. */
static DjModule *charge(DjCall *call, double seconds)
{
    if (call->seconds < 0 || patience_for(call) == 0) {
        call->seconds = 0;
        return NULL;
    }

    DjModule *module = culprit_of(call);
    call->seconds = module && !module->is_bundled ? call->seconds + seconds : 0;
    return call->seconds > patience_for(call) ? module : NULL;
}

/* Library code may hold a lock, so a hung call is left from its own code if it ever gets there. The
 * timer stops once the thread is in no call, so an idle program gets no signals. */
static void on_tick(int number, siginfo_t *info, void *context)
{
    int saved_errno = errno;
    double computed = processor_time() - thread.computed;
    double seconds = MAX(computed, MAX(WAITING_WEIGHT * thread.interval, QUICK_TICK));
    double interval = TICK;

    thread.is_ticking = false;
    if (thread.culprit && thread.ticks_left-- <= 0)
        die_of(SIGABRT);
    for (DjCall *call = thread.culprit ? NULL : thread.call; call; call = call->outer) {
        DjModule *hung = charge(call, seconds);

        if (hung && (dj_module_at(dj_call_registry(call), interrupted_at(context)) == hung ||
                     call->seconds > patience_for(call) + LONGEST_WAIT))
            escape(call, hung, number, context);
        if (hung) {
            interval = QUICK_TICK;
            break;
        }
    }
    if (thread.call)
        tick_in(interval);
    errno = saved_errno;
}

/* ---- Around each call ---- */

static void clean_up_thread(void *unused)
{
    if (thread.has_timer)
        timer_delete(thread.timer);
    if (thread.signal_stack)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    g_free(thread.signal_stack);
}

/* The handlers get a stack of their own, since endless recursion leaves none. */
static void set_up_thread(void)
{
    static GPrivate at_exit = G_PRIVATE_INIT(clean_up_thread);
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TIMER_SIGNAL};
    stack_t present;

    thread.is_set_up = true;
    event._sigev_un._tid = gettid();
    thread.has_timer = timer_create(CLOCK_MONOTONIC, &event, &thread.timer) == 0;
    if (sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE)) {
        thread.signal_stack = g_malloc(SIGNAL_STACK_SIZE);
        sigaltstack(&(stack_t){thread.signal_stack, 0, SIGNAL_STACK_SIZE}, NULL);
    }
    g_private_set(&at_exit, &thread);
}

bool dj_host_begin_call(DjCall *call)
{
    const DjRegistry *registry = dj_call_registry(call);
    const DjModules *modules = registry ? registry->modules : NULL;

    call->outer = thread.call;
    call->seconds = -1;
    if (!modules)
        return true;
    if (atomic_load_explicit(&modules->has_stopped_any, memory_order_relaxed)) {
        DjModule *module = dj_call_module(call);
        if (module && g_atomic_pointer_get(&module->fault))
            return false;
    }
    if (modules->guard.stopped && !thread.is_set_up)
        set_up_thread();
    atomic_signal_fence(memory_order_seq_cst);
    thread.call = call;
    atomic_signal_fence(memory_order_seq_cst);
    if (modules->guard.stopped && modules->has_added && !thread.is_ticking)
        tick_in(TICK);
    return true;
}

/* A crash inside malloc() leaves it locked. The timer then ends the program, which would otherwise
 * freeze. */
static void make_sure_of_the_heap(void)
{
    tick_in(TICK);
    g_free(g_malloc(SIGNAL_STACK_SIZE / 2));
}

static void stop_culprit(const DjCall *call)
{
    DjModules *modules = dj_call_registry(call)->modules;
    DjModule *module = thread.culprit;
    char text[400];

    make_sure_of_the_heap();
    write_fault(call, true, text, sizeof text);
    thread.culprit = NULL;
    dj_guard_note_progress();

    char *fault = g_utf8_make_valid(text, -1);
    if (!g_atomic_pointer_compare_and_exchange(&module->fault, NULL, fault)) {
        g_free(fault);
        return;
    }
    atomic_store(&modules->has_stopped_any, true);
    if (module->note)
        g_file_set_contents(module->note, fault, -1, NULL);
    modules->guard.stopped(module, modules->guard.data);
}

void dj_host_end_call(DjCall *call)
{
    if (G_UNLIKELY(thread.culprit))
        stop_culprit(call);
    thread.call = call->outer;
}

/* There is no way back from exit(), but the next start can know better. */
static void blame_exit(void)
{
    thread.culprit = guarded_culprit(thread.call);
    thread.signal = 0;
    thread.ticks_left = TICKS_TO_RECOVER;
    if (thread.culprit)
        stop_culprit(thread.call);
}

void dj_guard_note_progress(void)
{
    for (DjCall *call = thread.call; call; call = call->outer)
        call->seconds = -1;
}

void dj_registry_guard(DjRegistry *registry, const DjGuard *guard)
{
    const char *patience = g_getenv("DEJEWELED_PLUGIN_PATIENCE");
    struct sigaction action = {.sa_sigaction = on_crash,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    static atomic_flag watches_exit = ATOMIC_FLAG_INIT;
    void *frame;

    if (!atomic_flag_test_and_set(&watches_exit))
        (void)atexit(blame_exit);
    registry->modules->guard = *guard;
    registry->modules->patience =
        patience && *patience ? fmax(g_ascii_strtod(patience, NULL), 0) : USUAL_PATIENCE;
    /* Its first call loads a library, which a handler must not. */
    backtrace(&frame, 1);
    sigaddset(&action.sa_mask, TIMER_SIGNAL);
    for (int i = 0; i < DJ_COUNT(crashes); i++)
        sigaction(crashes[i].number, &action, NULL);
    action.sa_sigaction = on_tick;
    sigaction(TIMER_SIGNAL, &action, NULL);
}
