/* The two calculators, as users call them. Expected values are worked by hand from the data sheets. */
#include "model/occupancy.h"
#include "tests/support/reading.h"
#include "tests/support/support.h"

static const char *text(const json_t *object, const char *key)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value ? value : "null";
}

static void occupancy_gives_blocks_warps_and_the_limit(void **state)
{
    (void)state;
    static const struct {
        const char *arguments;
        double threads, blocks, warps, grid;
        const char *limit;
    } cases[] = {
        {"a100 --threads 256 --registers 64", 256, 4, 32, 432, "registers"},
        {"a100 --threads 128 --registers 16 --shared 48KiB", 128, 3, 12, 324, "shared_memory"},
        {"a100 --threads 32 --registers 16 --shared 164KiB", 32, 0, 0, 0, "shared_memory"},
        {"a100 --threads 4294967552 --registers 1e18 --shared 1e18", 4294967552, 0, 0, 0, "warps"},
        {"7900xtx --threads 32 --registers 16 --shared 4097", 32, 12, 12, 1152, "shared_memory"},
        {"mi210 --threads 256 --registers 65", 256, 7, 28, 728, "registers"},
        {"gen9 --threads 16 --registers 8 --shared 4", 16, 16, 16, 0, "blocks"},
        {"a100 --candidates 1024,256,96,512 --registers 32", 256, 8, 64, 864, "warps"},
        {"a100 --registers 32", 64, 32, 64, 3456, "warps"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        json_t *got = shell_json("offgauge occupancy --format json --target %s", cases[i].arguments);
        assert_near(number_at(got, "threads"), cases[i].threads, 0);
        assert_near(number_at(got, "blocks_per_unit"), cases[i].blocks, 0);
        assert_near(number_at(got, "warps_per_unit"), cases[i].warps, 0);
        assert_near(number_at(got, "cooperative_grid_blocks"), cases[i].grid, 0);
        assert_string_equal(text(got, "limited_by"), cases[i].limit);
    }
    assert_contains(shell_ok("offgauge occupancy -t a100 --threads 256 --registers 64").out,
                    "50% occupancy on a100");
    assert_contains(shell_ok("offgauge occupancy -t a100 --threads 256 --registers 64 --format csv").out,
                    "\na100-sxm4-80gb,256,64,0,4,32,0.5,registers,true,432,,\n");
}

static void no_input_overflows(void **state)
{
    (void)state;
    static const uint64_t huge[] = {1ULL << 32, 1ULL << 59, UINT64_MAX - 1023, UINT64_MAX};
    struct target target;
    struct error error;
    assert_true(target_load(&test_arena, "h100", NULL, 0, &target, &error));
    assert_int_equal(occupancy_of(&target, (struct block_needs){0, 32, 0}).blocks_per_unit, 0);
    for (size_t i = 0; i < ARRAY_LENGTH(huge); i++) {
        const struct block_needs blocks[] = {{huge[i], 1, 0}, {1, huge[i], 0}, {1, 1, huge[i]}};
        for (size_t k = 0; k < ARRAY_LENGTH(blocks); k++) {
            assert_int_equal(occupancy_of(&target, blocks[k]).warps_per_unit, 0);
            assert_int_equal(occupancy_sharing(&target, blocks[k], blocks[k]), UNIT_SHARING_CANNOT_RUN);
        }
    }
}

static void two_kernels_share_a_unit_or_are_told_why_not(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"a100 --threads 1024 --registers 32 --with-threads 1024 --with-registers 32", "null"},
        {"gen9 --threads 16 --registers 8 --with-threads 16 --with-registers 8", "device"},
        {"a100 --threads 32 --registers 8 --with-threads 2048 --with-registers 8", "cannot_run"},
        {"7900xtx --threads 1024 --registers 8 --with-threads 1 --with-registers 8", "warps"},
        {"a100 --threads 1024 --registers 32 --with-threads 1024 --with-registers 33", "registers"},
        /* 63,488 registers would do in all, but one scheduler would need 17,408 of its 16,384. */
        {"a100 --threads 640 --registers 96 --with-threads 32 --with-registers 64", "registers"},
        {"a100 --threads 32 --registers 8 --shared 81KiB --with-threads 32 --with-registers 8 --with-shared "
         "81KiB",
         "null"},
        {"a100 --threads 32 --registers 8 --shared 81KiB --with-threads 32 --with-registers 8 --with-shared "
         "82945",
         "shared_memory"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        json_t *with =
            json_object_get(shell_json("offgauge occupancy --format json -t %s", cases[i][0]), "with");
        assert_string_equal(text(with, "reason"), cases[i][1]);
        assert_int_equal(json_is_true(json_object_get(with, "can_share")), cases[i][1][0] == 'n');
    }
}

static void the_roofline_follows_its_rules(void **state)
{
    (void)state;
    static const struct {
        const char *arguments;
        double intensity, ridge, attainable;
        const char *bound;
    } cases[] = {
        {"fp16 --flops 1e9 --bytes 2GB", 0.5, 156, 1e12, "memory"},
        {"fp16 --flops 156 --bytes 1 --accumulate fp16", 156, 156, 312e12, "compute"},
        {"fp64 --flops 0 --bytes 8", 0, 4.85, 0, "memory"},
        {"fp64 --flops 5GFLOP --bytes 1GB", 5, 4.85, 9.7e12, "compute"},
        {"fp64 --matmul 1200 --matrix-units", 100, 9.75, 19.5e12, "compute"},
        {"tf32 --matmul 1x2x3", 12.0 / 44, 78, 12.0 / 44 * 2e12, "memory"},
        {"fp32 --dense-layer 16", 8, 9.75, 16e12, "memory"},
        {"fp16 --decode-attention", 0.5, 156, 1e12, "memory"},
        {"bf16 --prefill-attention 128", 32, 156, 64e12, "memory"},
        {"bf16 --dense-layer 512 --sustained --set gemm_bf16=250e12 --set dram_read_efficiency=0.5", 512, 250,
         250e12, "compute"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        json_t *got =
            shell_json("offgauge roofline -t a100 --set dram_bandwidth=2TB/s --format json --precision %s",
                       cases[i].arguments);
        assert_near(number_at(got, "intensity"), cases[i].intensity, 1e-9);
        assert_near(number_at(got, "ridge"), cases[i].ridge, 1e-9);
        assert_near(number_at(got, "attainable_flops_per_second"), cases[i].attainable, 1e-9);
        assert_string_equal(text(got, "bound"), cases[i].bound);
    }
    assert_contains(shell_ok("offgauge roofline -t h100 --precision fp16 --decode-attention").out,
                    "2d operations on 2d values");
    assert_contains(
        shell_ok("offgauge roofline -t gen9 --precision fp16 --flops 1 --bytes 0 --format csv").out,
        "\ngen9-gt2,fp16,,23,compute,");
}

static void wrong_questions_are_refused(void **state)
{
    (void)state;
    static const struct {
        const char *arguments, *message;
        int status;
    } cases[] = {
        {"occupancy --threads 32 --registers 8", "--target is missing", 2},
        {"occupancy -t a100 --threads 32", "--registers is missing", 2},
        {"occupancy -t a100 --threads 0 --registers 8", "--threads must be a whole number from 1", 2},
        {"occupancy -t a100 --threads 32 --registers -1", "--registers must be", 2},
        {"occupancy -t a100 --threads 32 --candidates 64 --registers 8", "not both", 2},
        {"occupancy -t a100 --candidates 64,,128 --registers 8", "--candidates: '' is not", 2},
        {"occupancy -t a100 --threads 32 --registers 8 --with-registers 8", "--with-threads is missing", 2},
        {"roofline -t a100 --flops 1 --bytes 1", "--precision is missing", 2},
        {"roofline -t a100 --precision fp32 --flops 1", "--bytes is missing", 2},
        {"roofline -t a100 --precision fp32 --flops 0 --bytes 0", "no work", 2},
        {"roofline -t a100 --precision fp32 --flops 1 --matmul 8", "exactly one way", 2},
        {"roofline -t a100 --precision fp32 --matmul 8x8", "one size or three", 2},
        {"roofline -t a100 --precision fp32 --matmul 8 --accumulate fp16", "only with --precision fp16", 2},
        {"roofline -t 7900xtx --precision tf32 --matmul 8", "has no matrix units for tf32", 1},
        {"roofline -t a100 --set matrix_bf16=unknown --precision bf16 --matmul 8",
         "no figure for matrix_bf16", 1},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct outcome outcome = shell("offgauge %s", cases[i].arguments);
        assert_contains(outcome.err, cases[i].message);
        assert_int_equal(outcome.status, cases[i].status);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(occupancy_gives_blocks_warps_and_the_limit),
        cmocka_unit_test(no_input_overflows),
        cmocka_unit_test(two_kernels_share_a_unit_or_are_told_why_not),
        cmocka_unit_test(the_roofline_follows_its_rules),
        cmocka_unit_test(wrong_questions_are_refused),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
