/* Memory that is freed all at once, and growable lists that live in it. */
#ifndef OFFGAUGE_BASE_ARENA_H
#define OFFGAUGE_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

#define ARRAY_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* A zeroed struct is an empty arena. */
struct arena {
    struct arena_block *blocks;
};

/* Zeroed and aligned for any type; never NULL. Running out of memory ends the process with a message. */
void *arena_alloc(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));
/* NULL stays NULL. */
char *arena_string(struct arena *arena, const char *text);
char *arena_format(struct arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));
/* Leaves the arena empty and usable. */
void arena_free(struct arena *arena);

#define ARENA_NEW(arena, type, count) ((type *)arena_alloc((arena), (count), sizeof(type)))

/* A zeroed list is empty. Growing moves the items, so keep indices across a push, not pointers. */
// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): arguments are types and names
#define LIST(type)              \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Appends a zeroed item and gives its address. `list` is evaluated more than once. */
#define LIST_PUSH(arena, list)                                                                              \
    ((list).items = list_grow((arena), (list).items, (list).count, &(list).capacity, sizeof *(list).items), \
     &(list).items[(list).count++])

/* Gives a copied list items of its own. */
#define LIST_OWN(arena, list)        \
    ((list).capacity = (list).count, \
     (list).items = arena_copy((arena), (list).items, (list).count, sizeof *(list).items))

#define LIST_EACH(item, list) \
    for (__typeof__(*(list).items) *item = (list).items; item && item != (list).items + (list).count; item++)
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)

/* For LIST_PUSH: returns storage that holds the `count` items and a zeroed one after them. */
void *list_grow(struct arena *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

#endif
