// Each loop is marked as taking the time or not, in every context.
#include <cstdio>

extern "C" void burn();

namespace kernels
{
template <class Body> void repeat(int count, Body body)
{
    for (int i = 0; i < count; i++) // hot
        body();
}
} // namespace kernels

int main(int argc, char **)
{
    double values[64] = {1};
    for (int step = 0; step <= argc; step++) { // hot
        kernels::repeat(argc + 1, [] { burn(); });
        for (int i = 1; i < 64 * argc; i++) // cold
            values[i] += values[i - 1];
        kernels::repeat(argc + 1, [&] {
            for (int i = 0; i <= argc; i++) // hot
                burn();
        });
    }
    std::printf("%g\n", values[63]);
}
