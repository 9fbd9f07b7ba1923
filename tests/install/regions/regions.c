#include <offgauge.h>
#include <stdio.h>

enum { COUNT = 1000 };

int main(void)
{
    static double values[COUNT];
    offgauge_begin("fill");
    for (int i = 0; i < COUNT; i++)
        values[i] = 0.5 * i;
    offgauge_end("fill");
    printf("%g\n", values[COUNT - 1]);
    return 0;
}
