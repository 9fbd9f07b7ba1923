#include "cli/progress.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const struct {
    const char *begin, *before_text, *after_text, *end;
} escapes[] = {
    [PROGRESS_TITLE] = {"\033[22;2t", "\033]2;", "\a", "\033]2;\a\033[23;2t"},
    [PROGRESS_LINE] = {"", "\r", "\033[K", "\r\033[K"},
};

static bool is_watched(void)
{
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") != 0 && tcgetpgrp(STDERR_FILENO) == getpgrp();
}

static void *tick(void *argument)
{
    struct progress *progress = argument;
    struct timespec start, now;
    clock_gettime(CLOCK_MONOTONIC, &start);
    do {
        clock_gettime(CLOCK_MONOTONIC, &now);
        long seconds = now.tv_sec - start.tv_sec;
        if (is_watched())
            fprintf(stderr, "%soffgauge: %s, %ld:%02ld%s", escapes[progress->place].before_text,
                    progress->phase, seconds / 60, seconds % 60, escapes[progress->place].after_text);
        now.tv_sec++;
    } while (sem_clockwait(&progress->stop, CLOCK_MONOTONIC, &now) != 0);
    return NULL;
}

void progress_start(struct progress *progress, const char *phase, enum progress_place place)
{
    *progress = (struct progress){.phase = phase, .place = place};
    if (!is_watched() || sem_init(&progress->stop, 0, 0) != 0)
        return;
    fputs(escapes[place].begin, stderr);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    progress->running = pthread_create(&progress->thread, NULL, tick, progress) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void progress_stop(struct progress *progress)
{
    if (!progress->running)
        return;
    sem_post(&progress->stop);
    pthread_join(progress->thread, NULL);
    sem_destroy(&progress->stop);
    progress->running = false;
    fputs(escapes[progress->place].end, stderr);
}
