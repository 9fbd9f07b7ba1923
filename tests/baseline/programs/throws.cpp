// Spends its time in the exception unwinder, which rewrites the stack that the sampler walks.
#include <stdexcept>
#include <vector>

__attribute__((noinline)) static void fail(int size)
{
    std::vector<int> to_destroy(size % 8 + 1);
    throw std::runtime_error("expected");
}

int main()
{
    int caught = 0;
    for (int i = 0; i < 100000; i++) {
        try {
            fail(i);
        } catch (const std::runtime_error &) {
            caught++;
        }
    }
    return caught != 100000;
}
