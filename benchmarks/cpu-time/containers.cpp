// Loops through iterators, lambdas and the standard library's own loops.
#include "timer.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <vector>

struct Particle {
    double x, v;
    void push(double dt)
    {
        v -= dt * x / std::sqrt(1 + x * x);
        x += dt * v;
    }
};

int main()
{
    std::vector<Particle> particles(200000, Particle{1, 0});
    std::vector<std::vector<double>> rows(1000, std::vector<double>(500, 1));
    double sum = 0;
    for (int step = 0; step < REPEATS(25); step++) {
        TIMER_START();
        for (Particle &particle : particles)
            particle.push(0.01);
        timer_stop();
        TIMER_START();
        for (auto &row : rows) {
            std::transform(row.begin(), row.end(), row.begin(), [&](double x) { return 0.5 * x + step; });
            sum += std::accumulate(row.begin(), row.end(), 0.0);
        }
        timer_stop();
        TIMER_START();
        for (int batch = 0; batch < 20; batch++) {
            std::vector<unsigned> keys;
            for (unsigned i = 0; i < 1000; i++)
                keys.push_back((i + batch + step) * (i + 7) * 2654435761U);
            std::sort(keys.begin(), keys.end());
            sum += keys[batch];
        }
        timer_stop();
    }
    std::printf("%g %g\n", sum, particles[7].x);
}
