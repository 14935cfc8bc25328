/* What passes between system.c, interrupts.c and the one file of each platform. */
#ifndef BASE_PLATFORM_H
#define BASE_PLATFORM_H

#include "tool/base/base.h"

/* From system.c: takes jobs until none is left. It has the shape of a thread's function. */
void *work_through(void *queue);

/* From the platform: works through the queue beside that many threads, or as many as can be had. */
void work_with_helpers(void *queue, size_t helpers);

/* From interrupts.c. A signal that is being ignored stays so. */
void clean_up_on(int signal_number, void (*clean_up)(void));
void note_interrupt(int signal_number);

#endif
