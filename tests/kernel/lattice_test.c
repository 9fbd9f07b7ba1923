/* Closed-form footprints against marking every byte. */
#include "model/kernel/lattice.h"
#include "tests/support/support.h"

enum { SPACE = 1 << 20, DIMENSIONS = 3 };

struct shape {
    const char *name;
    uint32_t width;
    uint32_t starts[8], start_count;
    uint32_t steps[DIMENSIONS], counts[DIMENSIONS];
    double tolerance;
};

static double by_marking(const struct shape *shape, uint32_t granule)
{
    bool *marked = ARENA_NEW(&test_arena, bool, SPACE);
    double bytes = 0;
    for (uint32_t point = 0; point < shape->counts[0] * shape->counts[1] * shape->counts[2]; point++) {
        uint32_t offset = 0;
        for (uint32_t d = 0, rest = point; d < DIMENSIONS; rest /= shape->counts[d++])
            offset += rest % shape->counts[d] * shape->steps[d];
        for (uint32_t i = 0; i < shape->start_count * shape->width; i++) {
            bool *mark = &marked[(offset + shape->starts[i / shape->width] + i % shape->width) / granule];
            bytes += *mark ? 0 : granule;
            *mark = true;
        }
    }
    arena_free(&test_arena);
    return bytes;
}

static double in_closed_form(const struct shape *shape, uint32_t granule)
{
    struct lattice_member members[LATTICE_MEMBERS];
    struct lattice lattice = {.members = members};
    double iterations[DIMENSIONS];
    for (uint32_t i = 0; i < shape->start_count; i++)
        lattice_add_member(&lattice, (struct lattice_member){shape->starts[i], shape->width});
    for (uint32_t d = 0; d < DIMENSIONS; d++) {
        iterations[d] = shape->counts[d];
        if (shape->steps[d])
            lattice_add_dimension(&lattice, (struct lattice_dimension){d, shape->steps[d]});
    }
    return lattice_cover(&lattice, iterations, granule).bytes;
}

static void footprints_match_a_count_of_granules(void **state)
{
    (void)state;
    static const struct shape shapes[] = {
        {"one element", 8, {40}, 1, {0}, {1, 1, 1}, 0},
        {"a misaligned run", 8, {8}, 1, {8}, {1000, 1, 1}, 0},
        {"a column", 4, {0}, 1, {4096}, {200, 1, 1}, 0},
        {"a column of odd pitch", 8, {0}, 1, {1000}, {800, 1, 1}, 0},
        {"a tile", 8, {64}, 1, {2048, 8}, {16, 20, 1}, 0},
        {"a tile walked down first", 8, {64}, 1, {8, 2048}, {20, 16, 1}, 0},
        {"a sliding window", 4, {0}, 1, {4, 4}, {1000, 31, 1}, 0},
        {"a sliding window down a column", 4, {0}, 1, {512, 512}, {100, 9, 1}, 0},
        {"two fields of five", 8, {0, 16}, 2, {40}, {2000, 1, 1}, 0.001},
        {"two columns far apart", 8, {0, 2000}, 2, {4096}, {100, 1, 1}, 0},
        {"three rows far apart", 8, {0, 80000, 160000}, 3, {8}, {1000, 1, 1}, 0},
        {"a five-point stencil", 8, {8, 2048, 2056, 2064, 4104}, 5, {2048, 8}, {100, 100, 1}, 0.01},
        {"a seven-point stencil",
         4,
         {260, 16388, 16640, 16644, 16648, 16900, 33028},
         7,
         {16384, 256, 4},
         {40, 40, 40},
         0.02},
    };
    static const uint32_t granules[] = {1, 32, 64};
    for (size_t i = 0; i < ARRAY_LENGTH(shapes) * ARRAY_LENGTH(granules); i++) {
        const struct shape *shape = &shapes[i / ARRAY_LENGTH(granules)];
        uint32_t granule = granules[i % ARRAY_LENGTH(granules)];
        double got = in_closed_form(shape, granule), expected = by_marking(shape, granule);
        if (got < expected * (1 - shape->tolerance) || got > expected * (1 + shape->tolerance))
            fail_test("%s in granules of %u: %.0f bytes, not %.0f", shape->name, granule, got, expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(footprints_match_a_count_of_granules)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
