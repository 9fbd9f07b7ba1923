/* Occupancy against the calculator that the CUDA toolkit ships as a header. It needs no GPU. */
#include "model/occupancy.h"
#include "tests/support/support.h"

#ifdef HAVE_CUDA_OCCUPANCY

#include <cuda_occupancy.h>

enum { KIB = 1024, MOST_THREADS = 1024, MOST_REGISTERS = 255 };

/* From the table of compute capabilities in the CUDA programming guide, not from our targets. */
static const struct board {
    const char *target;
    int major;
    size_t shared_kib, reserved_kib;
} boards[] = {{"a100", 8, 164, 1}, {"h100", 9, 228, 1}, {"v100-sxm2", 7, 96, 0}};

static cudaOccResult ask_toolkit(const struct board *board, struct block_needs block)
{
    cudaOccDeviceProp device = {
        .computeMajor = board->major,
        .maxThreadsPerBlock = MOST_THREADS,
        .maxThreadsPerMultiprocessor = 2048,
        .regsPerBlock = 65536,
        .regsPerMultiprocessor = 65536,
        .warpSize = 32,
        .sharedMemPerBlock = (size_t)48 * KIB,
        .sharedMemPerMultiprocessor = board->shared_kib * KIB,
        .numSms = 1,
        .sharedMemPerBlockOptin = (board->shared_kib - board->reserved_kib) * KIB,
        .reservedSharedMemPerBlock = board->reserved_kib * KIB,
    };
    cudaOccFuncAttributes kernel = {
        .maxThreadsPerBlock = INT_MAX,
        .numRegs = (int)block.registers_per_thread,
        .shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN,
        .maxDynamicSharedSizeBytes = device.sharedMemPerBlockOptin,
        .numBlockBarriers = 1,
    };
    cudaOccDeviceState settings = {.carveoutConfig = SHAREDMEM_CARVEOUT_DEFAULT};
    cudaOccResult result = {0};
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &settings, (int)block.threads,
                                                block.shared_bytes) != CUDA_OCC_SUCCESS)
        fail_test("the toolkit refused the question");
    return result;
}

static void compare(const struct board *board, const struct target *target, struct block_needs block)
{
    static const unsigned factors[] = {OCC_LIMIT_WARPS, OCC_LIMIT_BLOCKS, OCC_LIMIT_REGISTERS,
                                       OCC_LIMIT_SHARED_MEMORY};
    cudaOccResult expected = ask_toolkit(board, block);
    struct occupancy got = occupancy_of(target, block);
    if ((int)got.blocks_per_unit != expected.activeBlocksPerMultiprocessor ||
        !(expected.limitingFactors & factors[got.limited_by]))
        fail_test("%s, %d threads, %d registers, %d B: %u blocks by limit %d, but the toolkit has %d by %#x",
                  board->target, (int)block.threads, (int)block.registers_per_thread, (int)block.shared_bytes,
                  got.blocks_per_unit, got.limited_by, expected.activeBlocksPerMultiprocessor,
                  expected.limitingFactors);
}

static void every_launch_agrees(void **state)
{
    (void)state;
    for (const struct board *board = boards; board < boards + ARRAY_LENGTH(boards); board++) {
        struct target target;
        struct error error;
        assert_true(target_load(&test_arena, board->target, NULL, 0, &target, &error));
        for (uint64_t threads = 1; threads <= MOST_THREADS + 1; threads++)
            for (uint64_t registers = 0; registers <= MOST_REGISTERS; registers++) {
                compare(board, &target, (struct block_needs){threads, registers, 0});
                compare(board, &target,
                        (struct block_needs){threads, registers, threads * registers % 50000});
            }
        for (uint64_t bytes = 0; bytes <= (board->shared_kib + 1) * KIB; bytes++)
            compare(board, &target, (struct block_needs){32, 16, bytes});
    }
}

#else

static void every_launch_agrees(void **state)
{
    (void)state;
    print_message("cuda_occupancy.h was not found when the build was configured\n");
    skip();
}

#endif

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_launch_agrees)};
    int failed = cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
#ifndef HAVE_CUDA_OCCUPANCY
    enum { SKIPPED = 77 };
    failed = failed ? failed : SKIPPED;
#endif
    return failed;
}
