/* Prints what a runtime in its process could disturb. */
#include <errno.h>
#include <fenv.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static __attribute__((noinline)) double fill(double *values, int n)
{
    double sum = 0;
    for (int i = 0; i < n; i++) {
        values[i] = i;
        sum += values[i * 7 % (i + 1)];
    }
    return sum;
}

int main(void)
{
    printf("errno at the start %d\n", errno);
    double *values = malloc(100000 * sizeof *values);
    feclearexcept(FE_ALL_EXCEPT);
    errno = EDOM;
    for (int n = 1; n <= 100000; n *= 10) {
        double sum = fill(values, n);
        int cause = *(volatile int *)&errno, raised = fetestexcept(FE_ALL_EXCEPT);
        printf("sum %a, errno %d, exceptions %d\n", sum, cause, raised);
        errno = EDOM;
    }
    free(values);
    printf("rounding %d, next descriptor %d, rand %d\n", fegetround(), dup(0), rand());
    static const int numbers[] = {SIGALRM, SIGPROF, SIGVTALRM, SIGUSR1, SIGCHLD, SIGPIPE};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        printf("signal %d is default %d\n", numbers[i], signal(numbers[i], SIG_DFL) == SIG_DFL);
    printf("read %c, and no newline", getchar());
    return 0;
}
