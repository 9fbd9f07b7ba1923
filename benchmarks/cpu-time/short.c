/* Inner loops of a few iterations, which compilers unroll away, in nests that each last about one sample. */
#include "timer.h"

#include <stdio.h>

enum { N = 40000, STEPS = REPEATS(150), MOST_PER_ROW = 7 };

static double position[N][3], rotation[3][3] = {{0.6, 0.8, 0}, {-0.8, 0.6, 0}, {0, 0, 1}};
static double rotated[N][3], values[N * MOST_PER_ROW];
static int starts[N + 1], columns[N * MOST_PER_ROW];

static void set_up(void)
{
    for (int i = 0; i < N; i++) {
        starts[i + 1] = starts[i] + 1 + i * 3 % MOST_PER_ROW;
        for (int k = starts[i]; k < starts[i + 1]; k++) {
            columns[k] = k * 37 % N;
            values[k] = 1.0 / (starts[i + 1] - starts[i]);
        }
        position[i][i % 3] = 1;
    }
}

int main(void)
{
    set_up();
    for (int step = 0; step < STEPS; step++) {
        TIMER_START();
        for (int i = 0; i < N; i++)
            for (int row = 0; row < 3; row++) {
                rotated[i][row] = 1;
                for (int k = 0; k < 3; k++)
                    rotated[i][row] += rotation[row][k] * position[i][k];
            }
        timer_stop();
        TIMER_START();
        for (int i = 0; i < N; i++) {
            double sum = 0;
            for (int k = starts[i]; k < starts[i + 1]; k++)
                sum += values[k] * rotated[columns[k]][step % 3];
            position[i][step % 3] = sum;
        }
        timer_stop();
    }
    printf("%g\n", position[N / 2][0]);
    return 0;
}
