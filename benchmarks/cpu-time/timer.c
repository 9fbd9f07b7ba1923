/* At exit, writes "LINE SECONDS" for each timer to the file named by TIMER_FILE. */
#include "timer.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_LINES = 256 };

static double seconds[MOST_LINES];
static int running;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void timer_start(int line)
{
    running = line % MOST_LINES;
    seconds[running] -= now();
}

void timer_stop(void)
{
    seconds[running] += now();
}

__attribute__((destructor)) static void write_timers(void)
{
    const char *path = getenv("TIMER_FILE");
    FILE *file = path ? fopen(path, "w") : NULL;
    if (!file)
        return;
    for (int line = 0; line < MOST_LINES; line++)
        if (seconds[line] > 0)
            fprintf(file, "%d %.9f\n", line, seconds[line]);
    fclose(file);
}
