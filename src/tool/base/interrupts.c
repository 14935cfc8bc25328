/* Dying cleanly of a signal, at once or when the work is saved. WebAssembly has no signals. */
#include "tool/base/platform.h"

#if !defined(__wasi__)

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static void (*before_dying)(void);
static atomic_int deferred_signal;

static void die_of(int signal_number)
{
    if (before_dying)
        before_dying(); // NOLINT(bugprone-signal-handler): it only unlinks
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void clean_up_on(int signal_number, void (*clean_up)(void))
{
    before_dying = clean_up;
    if (signal(signal_number, die_of) == SIG_IGN)
        signal(signal_number, SIG_IGN);
}

void note_interrupt(int signal_number)
{
    /* `timeout` and a terminal's hang-up signal twice, so only Ctrl-C is taken to insist. */
    if (atomic_exchange(&deferred_signal, signal_number) && signal_number == SIGINT &&
        isatty(STDERR_FILENO))
        die_of(signal_number);
}

bool was_interrupted(void)
{
    return deferred_signal != 0;
}

void obey_interrupt(void)
{
    if (deferred_signal)
        die_of(deferred_signal);
}

#endif
