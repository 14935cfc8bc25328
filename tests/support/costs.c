#include "support/costs.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static int run_command(const char *const *arguments)
{
    enum { MOST_ARGUMENTS = 16 };
    char path[1024], *words[MOST_ARGUMENTS + 2] = {path};
    snprintf(path, sizeof path, "%s/interest", getenv("BUILD"));
    for (int i = 0; i < MOST_ARGUMENTS && arguments[i]; i++)
        words[i + 1] = (char *)arguments[i];
    return freopen("/dev/null", "w", stdout) ? execv(path, words) : -1;
}

/* Through a process in between, whose only child this run is, so that the peak is its own. */
cost cost_of_command(const char *const *arguments)
{
    cost found = {0};
    int ends[2];
    fflush(stdout);
    if (pipe(ends) != 0)
        abort();
    if (fork() == 0) {
        if (fork() == 0)
            _exit(run_command(arguments));
        int status;
        struct rusage used;
        wait(&status);
        getrusage(RUSAGE_CHILDREN, &used);
        found.seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                        (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
        found.kilobytes = (double)used.ru_maxrss;
        _exit(!WIFEXITED(status) || WEXITSTATUS(status) > 1 ||
              write(ends[1], &found, sizeof found) < 0);
    }
    close(ends[1]);
    if (read(ends[0], &found, sizeof found) != sizeof found)
        abort();
    close(ends[0]);
    wait(NULL);
    return found;
}
