/* Mandelbrot escape counts. Neighbouring threads take neighbouring rows, and each reads the view from memory.
 */
#include "workload.h"

struct view {
    int rows, columns, limit;
};

KERNEL void escape(int rows, int columns, const struct view *view, int *counts)
{
    for (int column = 0; column < columns; column++) /* LOOP:escape */
        for (int row = 0; row < rows; row++) {
            float cx = row * (2.0f / view->rows) - 1.5f, cy = column * (2.0f / view->columns) - 1;
            float x = 0, y = 0;
            int count = 0;
            while (count < view->limit && x * x + y * y < 4) {
                float next_x = x * x - y * y + cx;
                y = 2 * x * y + cy, x = next_x;
                count++;
            }
            counts[row * columns + column] = count;
        }
}

int main(int argc, char **argv)
{
    int rows = argument(argc, argv, "rows", 108), columns = argument(argc, argv, "cols", 192);
    struct view view = {rows, columns, argument(argc, argv, "max_iter", 100)};
    long repeats = argument(argc, argv, "repeats", 3), total = 0;
    int *counts = allocate((size_t)rows * columns, sizeof *counts);
    for (long r = 0; r < repeats; r++)
        escape(rows, columns, &view, counts);
    for (int pixel = 0; pixel < rows * columns; pixel++)
        total += counts[pixel];
    printf("%ld\n", total);
    free(counts);
    return 0;
}
