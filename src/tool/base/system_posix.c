/* Linux, macOS and their like. */
#include "tool/base/platform.h"

#if !defined(_WIN32) && !defined(__wasi__)

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void system_start(void (*clean_up)(void))
{
    clean_up_on(SIGINT, clean_up);
    clean_up_on(SIGTERM, clean_up);
    clean_up_on(SIGHUP, clean_up);
    clean_up_on(SIGPIPE, clean_up);
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file size is a failed write like any other */
}

static void defer(int signal_number)
{
    /* A write that is waiting on a pipe must carry on. */
    struct sigaction old, noting = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    if (sigaction(signal_number, NULL, &old) == 0 && old.sa_handler != SIG_IGN)
        sigaction(signal_number, &noting, NULL);
}

void defer_interrupts(void)
{
    defer(SIGINT);
    defer(SIGTERM);
    defer(SIGHUP);
}

long process_id(void)
{
    return (long)getpid();
}

bool is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

char *real_path(const char *path)
{
    return realpath(path, NULL);
}

bool make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool replace_file(const char *from, const char *to)
{
    struct stat old;
    if (stat(to, &old) == 0)
        chmod(from, old.st_mode & 0777);
    return rename(from, to) == 0;
}

FILE *scratch_file(void)
{
    return tmpfile();
}

size_t processor_count(void)
{
#if defined(_SC_NPROCESSORS_ONLN)
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
#else
    return 1;
#endif
}

void work_with_helpers(void *queue, size_t helpers)
{
    enum { STACK_BYTES = 2 << 20 }; /* musl's default is too small */
    pthread_t helper;
    pthread_attr_t attributes;
    bool started = helpers > 0 && pthread_attr_init(&attributes) == 0;
    if (started) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        started = pthread_create(&helper, &attributes, work_through, queue) == 0;
        pthread_attr_destroy(&attributes);
    }
    if (!started) {
        work_through(queue);
        return;
    }
    work_with_helpers(queue, helpers - 1);
    pthread_join(helper, NULL);
}

#endif
