#include "profile/codec.h"
#include "profile/schema.h"
#include "profile/validate.h"

#include <math.h>
#include <string.h>

/* An empty struct takes one byte in the file and hundreds in memory. Real profiles grow about tenfold. */
enum { GROWTH_LIMIT = 64, GROWTH_ALLOWANCE_BYTES = 1 << 20 };

struct decoder {
    struct arena *arena;
    const unsigned char *next, *end;
    size_t memory_left;
    const char *problem; /* once set, every number read is 0, which ends every loop */
};

static uint64_t reject(struct decoder *decoder, const char *problem)
{
    if (!decoder->problem)
        decoder->problem = problem;
    return 0;
}

static uint64_t get_number(struct decoder *decoder, uint64_t largest)
{
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64 && !decoder->problem; shift += 7) {
        if (decoder->next == decoder->end)
            return reject(decoder, "it ends too early");
        unsigned char byte = *decoder->next++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number <= largest ? number : reject(decoder, "a value is out of range");
    }
    return reject(decoder, "a number is too long");
}

/* Of things that take a byte or more each in the file, and `size` bytes in memory. */
static size_t get_count(struct decoder *decoder, size_t size)
{
    uint64_t count = get_number(decoder, UINT32_MAX);
    if (count > (size_t)(decoder->end - decoder->next) || count * size > decoder->memory_left)
        return reject(decoder, "a list is longer than its contents");
    decoder->memory_left -= count * size;
    return count;
}

static const char *get_string(struct decoder *decoder)
{
    size_t length = get_count(decoder, 1);
    if (!length)
        return "";
    const char *text = memcpy(arena_alloc(decoder->arena, length + 1, 1), decoder->next, length);
    decoder->next += length;
    return text;
}

static void get_struct(struct decoder *decoder, const struct stored_field *fields, char *owner);

static void get_value(struct decoder *decoder, const struct stored_field *field, void *value)
{
    uint64_t bits = 0;
    switch (field->type) {
    case STORED_BOOL:
        *(bool *)value = get_number(decoder, 1);
        break;
    case STORED_U32:
        *(uint32_t *)value = (uint32_t)get_number(decoder, field->limit ? field->limit - 1 : UINT32_MAX);
        break;
    case STORED_U64:
        *(uint64_t *)value = get_number(decoder, UINT64_MAX);
        break;
    case STORED_I64:
        bits = get_number(decoder, UINT64_MAX);
        *(int64_t *)value = (int64_t)(bits >> 1 ^ (0 - (bits & 1)));
        break;
    case STORED_REAL:
        bits = get_number(decoder, UINT64_MAX);
        memcpy(value, &bits, sizeof bits);
        if (!isfinite(*(double *)value))
            reject(decoder, "a number is not finite");
        break;
    case STORED_STRING:
        *(const char **)value = get_string(decoder);
        break;
    case STORED_STRUCT:
        get_struct(decoder, field->fields, value);
        break;
    }
}

static void get_field(struct decoder *decoder, const struct stored_field *field, char *member)
{
    char *items = member;
    size_t count = 1;
    if (field->shape == SHAPE_OPS) {
        count = get_number(decoder, OP_COUNT);
    } else if (field->shape == SHAPE_LIST) {
        count = get_count(decoder, field->size);
        items = arena_alloc(decoder->arena, count, field->size);
        LIST(char) list = {items, count, count};
        memcpy(member, &list, sizeof list);
    }
    for (size_t i = 0; i < count && !decoder->problem; i++)
        get_value(decoder, field, items + i * field->size);
}

static void empty_strings(const struct stored_field *field, char *member)
{
    if (field->shape == SHAPE_ONE && field->type == STORED_STRING)
        *(const char **)member = "";
    if (field->shape == SHAPE_ONE && field->type == STORED_STRUCT)
        for (const struct stored_field *inner = field->fields; inner->size; inner++)
            empty_strings(inner, member + inner->offset);
}

static void get_struct(struct decoder *decoder, const struct stored_field *fields, char *owner)
{
    uint64_t number = get_number(decoder, UINT32_MAX);
    for (size_t i = 0; fields[i].size; i++) {
        if (number == i + 1) {
            get_field(decoder, &fields[i], owner + fields[i].offset);
            number = get_number(decoder, UINT32_MAX);
        } else {
            empty_strings(&fields[i], owner + fields[i].offset);
        }
    }
    if (number)
        reject(decoder, "a field is unknown or out of order");
}

bool profile_decode(struct arena *arena, struct bytes bytes, struct profile *profile, const char **problem)
{
    const unsigned char *start = (const unsigned char *)bytes.data;
    struct decoder decoder = {.arena = arena,
                              .next = start,
                              .end = start + bytes.size,
                              .memory_left = GROWTH_LIMIT * bytes.size + GROWTH_ALLOWANCE_BYTES};
    *profile = (struct profile){0};
    get_struct(&decoder, profile_fields, (char *)profile);
    if (decoder.next != decoder.end)
        reject(&decoder, "there are bytes after its end");
    *problem = decoder.problem ? decoder.problem : profile_validate(arena, profile);
    return !*problem;
}
