#include "profile/codec.h"
#include "profile/schema.h"

#include <string.h>

struct encoder {
    struct arena *arena;
    LIST(char) out;
};

static void put_number(struct encoder *encoder, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        *LIST_PUSH(encoder->arena, encoder->out) = (char)(number | 0x80);
    *LIST_PUSH(encoder->arena, encoder->out) = (char)number;
}

static void put_string(struct encoder *encoder, const char *text)
{
    size_t length = text ? strlen(text) : 0;
    put_number(encoder, length);
    for (size_t i = 0; i < length; i++)
        *LIST_PUSH(encoder->arena, encoder->out) = text[i];
}

static void put_struct(struct encoder *encoder, const struct stored_field *fields, const char *owner);

static void put_value(struct encoder *encoder, const struct stored_field *field, const void *value)
{
    uint64_t bits = 0;
    switch (field->type) {
    case STORED_BOOL:
        put_number(encoder, *(const bool *)value);
        break;
    case STORED_U32:
        put_number(encoder, *(const uint32_t *)value);
        break;
    case STORED_U64:
    case STORED_REAL:
        memcpy(&bits, value, sizeof bits);
        put_number(encoder, bits);
        break;
    case STORED_I64:
        memcpy(&bits, value, sizeof bits);
        put_number(encoder, bits << 1 ^ (0 - (bits >> 63)));
        break;
    case STORED_STRING:
        put_string(encoder, *(const char *const *)value);
        break;
    case STORED_STRUCT:
        put_struct(encoder, field->fields, value);
        break;
    }
}

static void put_values(struct encoder *encoder, const struct stored_field *field, const char *items,
                       size_t count)
{
    put_number(encoder, count);
    for (size_t i = 0; i < count; i++)
        put_value(encoder, field, items + i * field->size);
}

static void put_field(struct encoder *encoder, const struct stored_field *field, const void *member)
{
    if (field->shape == SHAPE_ONE) {
        put_value(encoder, field, member);
    } else if (field->shape == SHAPE_LIST) {
        LIST(char) list;
        memcpy(&list, member, sizeof list);
        put_values(encoder, field, list.items, list.count);
    } else {
        size_t count = OP_COUNT;
        while (count && !((const uint32_t *)member)[count - 1])
            count--;
        put_values(encoder, field, member, count);
    }
}

static void put_struct(struct encoder *encoder, const struct stored_field *fields, const char *owner)
{
    for (size_t i = 0; fields[i].size; i++) {
        size_t before = encoder->out.count;
        put_number(encoder, i + 1);
        size_t start = encoder->out.count;
        put_field(encoder, &fields[i], owner + fields[i].offset);
        /* Zero and empty values of every type are a single zero byte, and are left out. */
        if (encoder->out.count == start + 1 && encoder->out.items[start] == 0)
            encoder->out.count = before;
    }
    put_number(encoder, 0);
}

struct bytes profile_encode(struct arena *arena, const struct profile *profile)
{
    struct encoder encoder = {.arena = arena};
    put_struct(&encoder, profile_fields, (const char *)profile);
    return (struct bytes){encoder.out.items, encoder.out.count};
}
