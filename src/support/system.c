#include "support/system.h"

#include "support/memory.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <windows.h>
#elif !defined(__wasi__)
#include <pthread.h>
#include <signal.h>
#endif

bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

double wall_seconds(void)
{
    struct timeval now;
    gettimeofday(&now, NULL);
    return (double)now.tv_sec + (double)now.tv_usec / 1e6;
}

path_kind kind_of_path(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return PATH_MISSING;
    return S_ISDIR(status.st_mode)   ? PATH_FOLDER
           : S_ISREG(status.st_mode) ? PATH_FILE
                                     : PATH_SPECIAL;
}

bool seek_to(FILE *file, uint64_t offset)
{
    return lseek(fileno(file), (off_t)offset, SEEK_SET) >= 0;
}

long read_available(FILE *file, char *bytes, size_t size)
{
    long got;
    do
        got = (long)read(fileno(file), bytes, (unsigned)size);
    while (got < 0 && errno == EINTR);
    return got;
}

typedef struct job_queue {
    atomic_size_t next;
    size_t count;
    void (*work)(void *context, size_t index);
    void *context;
} job_queue;

static void *work_through(void *shared)
{
    job_queue *queue = shared;
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->work(queue->context, index);
    return NULL;
}

#if defined(__wasi__)

void system_start(void (*clean_up)(void))
{
    (void)clean_up;
}

void defer_interrupts(void)
{
}

bool was_interrupted(void)
{
    return false;
}

void obey_interrupt(void)
{
}

long process_id(void)
{
    return (long)(wall_seconds() * 1e6 - (double)(int64_t)wall_seconds() * 1e6);
}

char *real_path(const char *path)
{
    return kind_of_path(path) == PATH_MISSING ? NULL : duplicate(path);
}

FILE *scratch_file(void)
{
    errno = ENOTSUP;
    return NULL;
}

size_t processor_count(void)
{
    return 1;
}

static void work_with_helpers(job_queue *queue, size_t helpers)
{
    (void)helpers;
    work_through(queue);
}

#else

static void (*before_dying)(void);
static atomic_int deferred_signal;

static void die_of(int signal_number)
{
    if (before_dying)
        before_dying(); // NOLINT(bugprone-signal-handler): it only unlinks
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void clean_up_on(int signal_number)
{
    if (signal(signal_number, die_of) == SIG_IGN)
        signal(signal_number, SIG_IGN);
}

void system_start(void (*clean_up)(void))
{
    before_dying = clean_up;
    clean_up_on(SIGINT);
    clean_up_on(SIGTERM);
#if defined(_WIN32)
    for (int stream = 0; stream < 3; stream++)
        _setmode(stream, _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
#else
    clean_up_on(SIGHUP);
    clean_up_on(SIGPIPE);
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file size is a failed write like any other */
#endif
}

static void note_interrupt(int signal_number)
{
    /* `timeout` and a terminal's hang-up signal twice, so only Ctrl-C is taken to insist. */
    if (atomic_exchange(&deferred_signal, signal_number) && signal_number == SIGINT &&
        isatty(STDERR_FILENO))
        die_of(signal_number);
}

static void defer(int signal_number)
{
#if defined(_WIN32)
    signal(signal_number, note_interrupt);
#else
    /* A write that is waiting on a pipe must carry on. */
    struct sigaction old, noting = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    if (sigaction(signal_number, NULL, &old) == 0 && old.sa_handler != SIG_IGN)
        sigaction(signal_number, &noting, NULL);
#endif
}

void defer_interrupts(void)
{
    defer(SIGINT);
    defer(SIGTERM);
#if !defined(_WIN32)
    defer(SIGHUP);
#endif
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

long process_id(void)
{
    return (long)getpid();
}

FILE *scratch_file(void)
{
    return tmpfile();
}

#endif

#if defined(_WIN32)

bool is_link(const char *path)
{
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT);
}

char *real_path(const char *path)
{
    char *full = kind_of_path(path) == PATH_MISSING ? NULL : _fullpath(NULL, path, 0);
    for (char *at = full; at && (at = strchr(at, '\\'));)
        *at = '/';
    return full;
}

bool make_folder(const char *path)
{
    return mkdir(path) == 0;
}

bool replace_file(const char *from, const char *to)
{
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

size_t processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static DWORD WINAPI work_on_windows(void *queue)
{
    work_through(queue);
    return 0;
}

static void work_with_helpers(job_queue *queue, size_t helpers)
{
    HANDLE helper = helpers ? CreateThread(NULL, 0, work_on_windows, queue, 0, NULL) : NULL;
    if (!helper) {
        work_through(queue);
        return;
    }
    work_with_helpers(queue, helpers - 1);
    WaitForSingleObject(helper, INFINITE);
    CloseHandle(helper);
}

#else

bool is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool replace_file(const char *from, const char *to)
{
#if !defined(__wasi__)
    struct stat old;
    if (stat(to, &old) == 0)
        chmod(from, old.st_mode & 0777);
#endif
    return rename(from, to) == 0;
}

#endif

#if !defined(_WIN32) && !defined(__wasi__)

char *real_path(const char *path)
{
    return realpath(path, NULL);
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

/* If a thread cannot be had, the others do its share. */
static void work_with_helpers(job_queue *queue, size_t helpers)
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

void in_parallel(size_t count, size_t jobs, void (*work)(void *context, size_t index),
                 void *context)
{
    job_queue queue = {0, count, work, context};
    size_t threads = jobs < count ? jobs : count;
    work_with_helpers(&queue, threads > 1 ? threads - 1 : 0);
}
