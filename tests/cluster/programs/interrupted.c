/* Works until a timer sends it SIGTERM. Its first argument says what it does meanwhile, and then. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

double values[100000];
void *volatile block;
static volatile sig_atomic_t caught;
static const char *what;

static void handle(int number)
{
    if (strcmp(what, "exit") == 0)
        exit(0);
    if (strcmp(what, "_exit") == 0)
        _exit(0);
    if (strcmp(what, "again") == 0) {
        signal(number, SIG_DFL);
        raise(number);
    }
    caught = number;
}

static void scale(void)
{
    for (int i = 0; i < 100000; i++)
        values[i] = 0.5 * values[i] + 1;
}

static void churn(void)
{
    for (int i = 0; i < 100000; i++) {
        block = malloc(5000);
        free(block);
    }
}

int main(int argc, char **argv)
{
    what = argc > 1 ? argv[1] : "";
    if (signal(SIGTERM, *what && strcmp(what, "malloc") != 0 ? handle : SIG_DFL) != SIG_DFL)
        return 3;
    scale();
    timer_t timer;
    timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGTERM},
                 &timer);
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 30000000}, NULL);
    while (!caught)
        (strcmp(what, "malloc") == 0 ? churn : scale)();
    printf("caught %d\n", caught);
    return 0;
}
