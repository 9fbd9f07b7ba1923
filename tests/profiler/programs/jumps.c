/* Loops that are left by longjmp or by the end of the process, and loops in other processes and threads. */
#include "cases.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

double a[64], b[64], grid[8][8];
static jmp_buf way_out;

APART void give_up_at(int j, int last)
{
    if (j == last)
        longjmp(way_out, 1);
}

APART void fill_row(int i)
{
    // LOOP sequential calls=4 iterations=10 fp64=6 depth=2 contexts=1 trips=1..4
    for (int j = 0; j < 8; j++) {
        give_up_at(j, i);
        grid[i][j] += 1;
    }
}

static void jump_back_into_a_loop(void)
{
    // LOOP calls=1 iterations=4 fp64=10
    for (volatile int i = 0; i < 4; i++) {
        if (!setjmp(way_out))
            fill_row(i);
        a[i] += 1;
    }
}

static void jump_out_of_a_nest(void)
{
    if (!setjmp(way_out))
        // LOOP sequential calls=1 iterations=3 fp64=19 grid.written=152
        for (int i = 0; i < 8; i++)
            // LOOP calls=3 iterations=20
            for (int j = 0; j < 8; j++) {
                give_up_at(8 * i + j, 19);
                grid[i][j] += 1;
            }
    // LOOP parallel depth=1 iterations=5 fp64=5
    for (int i = 0; i < 5; i++)
        a[i] += 1;
}

static void work_in_a_child(int n)
{
    // LOOP parallel calls=3 iterations=60 fp64=60 written=240
    for (int i = 0; i < n; i++)
        b[i] += 1;
}

static void fork_children(void)
{
    // LOOP calls=1 iterations=7 fp64=7
    for (int i = 0; i < 7; i++)
        a[i] += 1;
    // LOOP calls=1 iterations=3 fp64=60 sequential|unknown
    for (int child = 1; child <= 3; child++) {
        if (fork() == 0) {
            work_in_a_child(10 * child);
            if (child == 1)
                exit(0);
            if (child == 2)
                _exit(0);
            execlp("true", "true", (char *)NULL);
        }
        wait(NULL);
    }
}

/* Only the last slice has a dependence. */
static void *work_in_a_thread(void *argument)
{
    double *slice = argument;
    int last = slice == a + 32;
    // LOOP parallel calls=3 iterations=48 fp64=48 written=128 contexts=1
    for (int i = 0; i < 16; i++)
        slice[i] += 1;
    // LOOP sequential raw calls=3 iterations=21
    for (int i = 1; i < 8; i++)
        slice[i] = slice[i - last] * 3;
    // LOOP calls=3 iterations=19 fp64=18
    for (int i = 0; i < 8; i++) {
        if (last && i == 2)
            pthread_exit(NULL);
        slice[i] += 1;
    }
    return NULL;
}

static void start_threads(void)
{
    pthread_t threads[3];
    for (size_t i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, work_in_a_thread, a + 16 * i);
    for (size_t i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
}

static void work_at_exit(void)
{
    // LOOP parallel calls=1 iterations=9 fp64=9 depth=1
    for (int i = 0; i < 9; i++)
        b[i] += 1;
}

int main(void)
{
    jump_back_into_a_loop();
    jump_out_of_a_nest();
    start_threads();
    fork_children();
    atexit(work_at_exit);
    // LOOP sequential calls=1 iterations=3 fp64=18 grid.written=144
    for (int i = 0; i < 8; i++)
        // LOOP calls=3 iterations=19
        for (int j = 0; j < 8; j++) {
            if (8 * i + j == hidden(18))
                exit(0);
            grid[i][j] += 1;
        }
    return 1;
}
