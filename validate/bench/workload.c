#include "workload.h"

#include <stdint.h>
#include <string.h>

enum { LINE_INTS = 32 };

#define FUNCTION_NAME(name, arrays) "k_" #name,
#define ARRAY_COUNT(name, arrays) arrays,
const char *const bench_kernel_functions[KERNEL_COUNT] = {KERNEL_LIST(FUNCTION_NAME)};
const int bench_kernel_arrays[KERNEL_COUNT] = {KERNEL_LIST(ARRAY_COUNT)};

const struct bench_workload *bench_workload_named(const char *name)
{
    for (const struct bench_workload *workload = bench_workloads; workload->name; workload++)
        if (strcmp(workload->name, name) == 0)
            return workload;
    return NULL;
}

int bench_dimensions(const struct bench_workload *workload)
{
    return 1 + (workload->block[1] > 0) + (workload->block[2] > 0);
}

int bench_period(struct bench_sizes sizes)
{
    int period = sizes.table / sizes.m > BENCH_BLOCK ? sizes.table / sizes.m : BENCH_BLOCK;
    return period < sizes.n ? period : sizes.n;
}

bool bench_is_output(const struct bench_array *array)
{
    return array->fill == FILL_OUTPUT || array->fill == FILL_CURSORS;
}

size_t bench_element_size(enum bench_element element)
{
    return element == ELEMENT_FP64 || element == ELEMENT_INT64 ? sizeof(uint64_t) : sizeof(uint32_t);
}

static size_t power(size_t base, int exponent)
{
    size_t product = 1;
    while (exponent-- > 0)
        product *= base;
    return product;
}

size_t bench_array_length(const struct bench_workload *workload, const struct bench_array *array,
                          struct bench_sizes sizes)
{
    const size_t n = (size_t)sizes.n, m = (size_t)sizes.m;
    const size_t extents[] = {
        [EXTENT_NONE] = 0,
        [EXTENT_ONE] = 1,
        [EXTENT_THREADS] = power(n, bench_dimensions(workload)),
        [EXTENT_HALO] = power(n + 2, bench_dimensions(workload)),
        [EXTENT_BLOCKS] = (n + BENCH_BLOCK - 1) / BENCH_BLOCK,
        [EXTENT_M] = m,
        [EXTENT_N_PLUS_M] = n + m,
        [EXTENT_N_BY_M] = n * m,
        [EXTENT_TABLE] = (size_t)sizes.table,
    };
    return extents[array->extent] * (size_t)(array->width ? array->width : 1);
}

size_t bench_array_bytes(const struct bench_workload *workload, const struct bench_array *array,
                         struct bench_sizes sizes)
{
    return bench_array_length(workload, array, sizes) * bench_element_size(array->element);
}

/* Knuth's linear congruential generator, of which only the high bits are good. */
static uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*state >> 32);
}

static int random_below(uint64_t *state, int limit)
{
    return (int)((uint64_t)next_random(state) * (uint64_t)limit >> 32);
}

static void fill_random(enum bench_element element, void *data, size_t length, uint64_t state)
{
    if (element == ELEMENT_FP32)
        for (size_t i = 0; i < length; i++)
            ((float *)data)[i] = 0.5f + (float)(int)(next_random(&state) >> 9) * 0x1p-23f;
    else if (element == ELEMENT_FP64)
        for (size_t i = 0; i < length; i++)
            ((double *)data)[i] = 0.5 + next_random(&state) * 0x1p-32;
    else
        for (size_t i = 0; i < length * bench_element_size(element) / sizeof(uint32_t); i++)
            ((uint32_t *)data)[i] = next_random(&state);
}

/* Sattolo's shuffle, which always gives a single cycle. */
static void fill_cycle(int *next, int lines, uint64_t state)
{
    for (int line = 0; line < lines; line++)
        next[(size_t)line * LINE_INTS] = line * LINE_INTS;
    for (int line = lines - 1; line > 0; line--) {
        int *one = next + (size_t)line * LINE_INTS;
        int *other = next + (size_t)random_below(&state, line) * LINE_INTS;
        const int kept = *one;
        *one = *other;
        *other = kept;
    }
}

static int place_at(enum bench_fill fill, int i, struct bench_sizes sizes, uint64_t *state)
{
    if (fill == FILL_ROW_STARTS)
        return i < sizes.n ? i * sizes.m + random_below(state, sizes.m) : sizes.n * sizes.m;
    if (fill == FILL_BAND)
        return (i / sizes.m + random_below(state, sizes.table)) % sizes.n;
    if (fill == FILL_CURSORS)
        return random_below(state, sizes.table / LINE_INTS) * LINE_INTS;
    return random_below(state, sizes.table);
}

static void fill_array(const struct bench_array *array, struct bench_sizes sizes, void *data, size_t length,
                       uint64_t state)
{
    if (array->fill == FILL_OUTPUT || array->fill == FILL_CYCLE)
        memset(data, 0, length * bench_element_size(array->element));
    if (array->fill == FILL_CYCLE)
        fill_cycle(data, sizes.table / LINE_INTS, state);
    else if (array->fill == FILL_RANDOM)
        fill_random(array->element, data, length, state);
    else if (array->fill != FILL_OUTPUT)
        for (size_t i = 0; i < length; i++)
            ((int *)data)[i] = place_at(array->fill, (int)i, sizes, &state);
}

void bench_fill(const struct bench_workload *workload, struct bench_sizes sizes, void *const *arrays)
{
    uint64_t seeds = 1;
    for (const struct bench_array *array = workload->arrays; array->extent; array++)
        fill_array(array, sizes, *arrays++, bench_array_length(workload, array, sizes), next_random(&seeds));
}
