#include "record.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define FIELD(member, type) {#member, offsetof(struct bench_device, member), BENCH_FIELD_##type}

const struct bench_device_field bench_device_fields[] = {
    FIELD(backend, TEXT),
    FIELD(type, TEXT),
    FIELD(name, TEXT),
    FIELD(vendor, TEXT),
    FIELD(driver, TEXT),
    FIELD(runtime, TEXT),
    FIELD(architecture, TEXT),
    FIELD(compute_units, FIGURE),
    FIELD(warp_width, FIGURE),
    FIELD(max_threads_per_unit, FIGURE),
    FIELD(max_blocks_per_unit, FIGURE),
    FIELD(max_threads_per_block, FIGURE),
    FIELD(registers_per_unit, FIGURE),
    FIELD(shared_bytes_per_unit, FIGURE),
    FIELD(shared_bytes_per_block, FIGURE),
    FIELD(l2_bytes, FIGURE),
    FIELD(memory_bytes, FIGURE),
    FIELD(memory_bus_bits, FIGURE),
    FIELD(clock_hertz, FIGURE),
    FIELD(memory_clock_hertz, FIGURE),
    FIELD(copy_engines, FIGURE),
    FIELD(integrated, FLAG),
    FIELD(concurrent_kernels, FLAG),
    FIELD(startup_seconds, FIGURE),
    {0},
};

const char *const bench_kind_names[BENCH_KIND_COUNT] = {"probe", "kernel", "pipeline"};
const char *const bench_status_names[BENCH_STATUS_COUNT] = {"not-run", "ok", "skipped", "failed", "wrong"};

struct bench_device bench_device_unknown(void)
{
    const double unknown = NAN;
    struct bench_device device = {0};
    for (const struct bench_device_field *field = bench_device_fields; field->key; field++)
        if (field->type != BENCH_FIELD_TEXT)
            memcpy((char *)&device + field->offset, &unknown, sizeof unknown);
    return device;
}

struct bench_result bench_result_not_run(const char *name, enum bench_kind kind)
{
    const struct bench_timing untimed = {NAN, NAN, NAN, 0};
    struct bench_result result = {
        .kind = kind, .bytes = NAN, .work = NAN, .hot = untimed, .cold = untimed, .clock_hertz = NAN};
    snprintf(result.name, sizeof result.name, "%s", name);
    return result;
}
