/* Distinct bytes read, written, and read before they are written. */
#include "cases.h"

#include <string.h>

double a[256], b[256], grid[16][16], next[16][16];
char text[64], copy[64];
int places[16] = {3, 3, 9, 1, 9, 3, 200, 1, 0, 0, 0, 0, 3, 3, 3, 3};
struct particle {
    double x, v;
    float mass;
    int tag;
} particles[20], others[20];

CASE(stencil)
{
    // LOOP read=2016 written=1568 grid.read=2016 grid.exposed=2016 grid.written=0 next.written=1568
    // next.exposed=0 next.touched=1568 loaded=6272 stored=1568 fp64=588
    for (int i = 1; i < 15; i++)
        // LOOP read=352 written=112 grid.calls=14 grid.total_read=4928 next.total_written=1568
        for (int j = 1; j < 15; j++)
            next[i][j] = grid[i - 1][j] + grid[i + 1][j] + grid[i][j - 1] + grid[i][j + 1];
}

CASE(gaps_do_not_count)
{
    // LOOP a.read=128 a.written=128 a.exposed=128 a.touched=256
    for (int i = 0; i < 16; i++)
        a[16 * i] = a[16 * i + 5];
}

CASE(repeats_count_once)
{
    // LOOP b.read=40 places.read=64 read=104 loaded=192
    for (int i = 0; i < 16; i++)
        a[i] = b[places[i]];
}

CASE(written_first_is_not_exposed)
{
    // LOOP a.read=80 a.written=80 a.exposed=24 a.touched=104
    for (int i = 3; i < 13; i++)
        a[i] = a[i - 3] + 1;
    // LOOP a.read=80 a.written=80 a.exposed=80 a.touched=104
    for (int i = 3; i < 13; i++)
        a[i] = a[i + 3] + 1;
}

CASE(exposed_to_the_inner_loop_only)
{
    // LOOP a.read=160 a.written=160 a.exposed=0 b.exposed=160 b.written=160
    for (int step = 0; step < 3; step++) {
        // LOOP a.exposed=0 b.exposed=160 b.total_read=480
        for (int i = 0; i < 20; i++)
            a[i] = b[i] + 1;
        // LOOP a.exposed=160 b.exposed=0
        for (int i = 0; i < 20; i++)
            b[i] = a[19 - i];
    }
}

CASE(largest_call)
{
    // LOOP written=1088
    for (int i = 0; i < 16; i++)
        // LOOP written=128 grid.total_written=1088 grid.calls=16
        for (int j = i; j < 16; j++)
            grid[i][j] = 1;
}

CASE(fields_and_bytes)
{
    // LOOP particles.read=240 particles.written=160 particles.exposed=240 particles.touched=400
    for (int i = 0; i < 20; i++)
        particles[i].x = particles[i].v * particles[i].mass;
    // LOOP text.read=21 copy.written=21
    for (int i = 0; i < 21; i++)
        copy[3 * i] = text[i + 1];
}

CASE(block_operations)
{
    // LOOP parallel particles.read=480 others.written=480 loaded=480 stored=480
    for (int i = 0; i < 20; i++)
        others[i] = particles[i];
    size_t bytes = (size_t)hidden(40);
    // LOOP parallel grid.read=640 next.written=640 loaded=640 stored=640
    for (int i = 0; i < 16; i++)
        memcpy(next[i], grid[i], bytes);
    // LOOP parallel read=0 next.written=120 stored=120
    for (size_t i = 0; i < 16; i++)
        memset(next[i], 0, i);
}

CASE(widths_mixed_in_one_array)
{
    // LOOP a.written=64 a.read=16 a.exposed=8 a.touched=72
    for (int i = 0; i < 8; i++) {
        a[i] = b[i];
        text[i] = (char)(((char *)a)[hidden(0) + 8 * i] + ((char *)a)[800 + i]);
    }
}

int main(void)
{
    return 0;
}
