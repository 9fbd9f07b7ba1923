#include "tests/fuzz/mutate_profile.h"

#include "profile/codec.h"
#include "profile/schema.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

static const char header[] = "offgauge profile 1\n";
enum { HEADER_SIZE = sizeof header - 1, UNPACKED_LIMIT = 1 << 20, FASTEST_LEVEL = -100, SMALL = 9 };

static bool is_file(struct bytes input)
{
    return input.size >= HEADER_SIZE && memcmp(input.data, header, strlen("offgauge")) == 0;
}

struct bytes profile_input_as_file(struct arena *arena, struct bytes input)
{
    if (is_file(input))
        return input;
    size_t room = ZSTD_compressBound(input.size);
    char *file = memcpy(arena_alloc(arena, HEADER_SIZE + room, 1), header, HEADER_SIZE);
    size_t size = ZSTD_compress(file + HEADER_SIZE, room, input.data, input.size, FASTEST_LEVEL);
    return (struct bytes){file, HEADER_SIZE + size};
}

static struct bytes encoded(struct arena *arena, struct bytes input)
{
    if (!is_file(input))
        return input;
    char *data = arena_alloc(arena, UNPACKED_LIMIT, 1);
    size_t size = ZSTD_decompress(data, UNPACKED_LIMIT, input.data + HEADER_SIZE, input.size - HEADER_SIZE);
    return (struct bytes){data, ZSTD_isError(size) ? 0 : size};
}

static size_t below(unsigned *seed, size_t limit)
{
    return (size_t)rand_r(seed) % limit;
}

static uint64_t changed_integer(unsigned *seed, uint64_t old, size_t bits)
{
    uint64_t power = (uint64_t)1 << below(seed, bits);
    const uint64_t choices[] = {0,     below(seed, SMALL), old + 1,   old - 1,    0 - old, old * power,
                                power, power - 1,          0 - power, UINT64_MAX, old / 2};
    return choices[below(seed, ARRAY_LENGTH(choices))];
}

static double changed_real(unsigned *seed, double old)
{
    const double choices[] = {0, 1, -old, old * 1e3, old / 1e3, old * 1e12, 1e-300, 1e300};
    double choice = choices[below(seed, ARRAY_LENGTH(choices))];
    return isfinite(choice) ? choice : 0;
}

static const char *changed_string(unsigned *seed)
{
    static const char *const choices[] = {"",     "a\x1b[31m\n", "\xff\xc3", "=\"<script>\"", "%s%n",
                                          "a/b/", "heat.c",      "main",     "MPI_Allreduce", "dgemm_"};
    return choices[below(seed, ARRAY_LENGTH(choices))];
}

static void change_struct(unsigned *seed, const struct stored_field *fields, char *owner);

static void change_value(unsigned *seed, const struct stored_field *field, void *value)
{
    if (field->type == STORED_STRUCT)
        change_struct(seed, field->fields, value);
    else if (field->type == STORED_BOOL)
        *(bool *)value = !*(bool *)value;
    else if (field->type == STORED_STRING)
        *(const char **)value = changed_string(seed);
    else if (field->type == STORED_REAL)
        *(double *)value = changed_real(seed, *(double *)value);
    else if (field->limit)
        *(uint32_t *)value = (uint32_t)below(seed, field->limit);
    else if (field->type == STORED_U32)
        *(uint32_t *)value = (uint32_t)changed_integer(seed, *(uint32_t *)value, 32);
    else
        *(uint64_t *)value = changed_integer(seed, *(uint64_t *)value, 64);
}

/* A list or a struct is picked more often than a single value, since it holds many. */
static const struct stored_field *pick_field(unsigned *seed, const struct stored_field *fields)
{
    const struct stored_field *picked = fields;
    size_t total = 0;
    for (; fields->size; fields++) {
        size_t weight = fields->type != STORED_STRUCT ? 1 : fields->shape == SHAPE_LIST ? 6 : 2;
        total += weight;
        picked = below(seed, total) < weight ? fields : picked;
    }
    return picked;
}

static void change_struct(unsigned *seed, const struct stored_field *fields, char *owner)
{
    const struct stored_field *field = pick_field(seed, fields);
    char *member = owner + field->offset;
    LIST(char) list = {member, field->shape == SHAPE_OPS ? OP_COUNT : 1, 0};
    if (field->shape == SHAPE_LIST)
        memcpy(&list, member, sizeof list);
    if (list.count == 0)
        return;
    size_t index = below(seed, list.count);
    if (field->shape == SHAPE_LIST && below(seed, SMALL) == 0) {
        list.count = index;
        memcpy(member, &list, sizeof list);
    } else {
        change_value(seed, field, list.items + index * field->size);
    }
}

struct bytes profile_input_mutated(struct arena *arena, struct bytes input, unsigned seed)
{
    struct profile profile;
    const char *problem = NULL;
    if (!profile_decode(arena, encoded(arena, input), &profile, &problem))
        return (struct bytes){0};
    change_struct(&seed, profile_fields, (char *)&profile);
    return profile_encode(arena, &profile);
}
