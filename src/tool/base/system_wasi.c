/* WebAssembly, which has no signals, threads, permissions or scratch files. */
#include "tool/base/platform.h"

#if defined(__wasi__)

#include <errno.h>
#include <sys/stat.h>
#include <sys/time.h>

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

/* There is none, so the clock's microseconds stand in. */
long process_id(void)
{
    struct timeval now;
    gettimeofday(&now, NULL);
    return (long)now.tv_usec;
}

bool is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

char *real_path(const char *path)
{
    return kind_of_path(path) == PATH_MISSING ? NULL : duplicate(path);
}

bool make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool replace_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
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

void work_with_helpers(void *queue, size_t helpers)
{
    (void)helpers;
    work_through(queue);
}

#endif
