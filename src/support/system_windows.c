/* Windows, through mingw. */
#include "support/platform.h"

#if defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <windows.h>

void system_start(void (*clean_up)(void))
{
    clean_up_on(SIGINT, clean_up);
    clean_up_on(SIGTERM, clean_up);
    for (int stream = 0; stream < 3; stream++)
        _setmode(stream, _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
}

void defer_interrupts(void)
{
    signal(SIGINT, note_interrupt);
    signal(SIGTERM, note_interrupt);
}

long process_id(void)
{
    return (long)getpid();
}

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

FILE *scratch_file(void)
{
    return tmpfile();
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

void work_with_helpers(void *queue, size_t helpers)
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

#endif
