#include "model/occupancy.h"
#include "tests/kernel/fixture.h"

static void occupancy_names_the_scarcest_resource(void **state)
{
    (void)state;
    static const struct {
        const char *name, *target;
        uint32_t threads, registers, blocks;
        enum occupancy_limit limit;
    } cases[] = {
        {"tiny blocks run out of slots", "a100", 32, 16, 32, OCCUPANCY_BLOCKS},
        {"32 registers fill the unit", "a100", 256, 32, 8, OCCUPANCY_WARPS},
        {"33 registers cost as much as 40", "a100", 256, 33, 6, OCCUPANCY_REGISTERS},
        {"each scheduler rounds down alone", "a100", 32, 200, 8, OCCUPANCY_REGISTERS},
        {"a part of a warp takes a whole one", "a100", 65, 16, 21, OCCUPANCY_WARPS},
        {"a block with too many registers never runs", "a100", 1024, 128, 0, OCCUPANCY_REGISTERS},
        {"nor does one with too many threads", "a100", UINT32_MAX, UINT32_MAX, 0, OCCUPANCY_WARPS},
        {"RDNA3 hands out 24 at a time", "7900xtx", 256, 97, 3, OCCUPANCY_REGISTERS},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct target target = load_target(cases[i].target, NULL);
        struct occupancy got = occupancy_compute(&target, cases[i].threads, cases[i].registers);
        if (got.blocks_per_unit != cases[i].blocks || got.limited_by != cases[i].limit)
            fail_test("%s: got %u blocks, limit %d", cases[i].name, got.blocks_per_unit, got.limited_by);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(occupancy_names_the_scarcest_resource)};
    return cmocka_run_group_tests(tests, NULL, release_arena);
}
