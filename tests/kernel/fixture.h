/* Kernels built by hand, on top of the sketches, and their estimates on the GPU of round.yaml. */
#ifndef OFFGAUGE_TESTS_KERNEL_FIXTURE_H
#define OFFGAUGE_TESTS_KERNEL_FIXTURE_H

#include "model/kernel.h"
#include "tests/projection/sketch.h"

/* With `settings` separated by commas, or NULL. */
struct target load_target(const char *name, const char *settings);
struct target round_gpu(const char *settings);

/* A loop that is entered once in each iteration of its parent. */
uint32_t add_loop(struct profile *profile, uint32_t parent, uint64_t trips);
/* The segment that runs in each of a loop's iterations. */
struct segment *body_of(struct profile *profile, uint32_t node);

struct strided {
    uint32_t node, array;
    enum access_kind kind;
    uint32_t width; /* 0: 8 bytes */
    int64_t base, steps[4];
};

/* Adds an access to the loop's body. The pointer lasts until the next is added. */
struct access *add_strided(struct profile *profile, struct strided access);
/* Marks one level of an access as irregular. */
void scatter_level(struct access *access, uint32_t level);
/* States what each call of a loop touches. */
struct array_use *add_use(struct profile *profile, uint32_t node, uint32_t array, uint64_t read,
                          uint64_t written);
/* A full window, with nothing in it yet. */
struct window *add_window(struct profile *profile, uint32_t node);

/* Fails the test unless there is one. A collapse of 0 is 1, and a block of 0 is 256. */
struct kernel_estimate estimate(struct profile *profile, struct target target, struct kernel_request request);
/* One bound in cycles of the round GPU, over all launches. */
double cycles(struct profile *profile, uint32_t node, const char *settings, enum bound bound);

int release_arena(void **state);

#endif
