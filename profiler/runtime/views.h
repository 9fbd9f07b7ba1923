/* A thread's own records of the blocks that it touches, found without the process's lock once they exist. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_VIEWS_H
#define OFFGAUGE_PROFILER_RUNTIME_VIEWS_H

#include "profiler/runtime/objects.h"
#include "profiler/runtime/shadow.h"

/* Views are reused and never freed, so a pointer to one is good for as long as its extent holds the address.
 */
struct view {
    struct extent extent; /* empty once the block is gone */
    uint64_t offset;      /* in the array */
    uint64_t born_at;     /* older cells are those of an earlier variable */
    struct tally *tally;
    struct shadow shadow;
    struct views *owner;
    struct object *object;     /* NULL on the stack */
    struct view *next;         /* of the object's, or of the spare ones */
    struct extent_entry entry; /* on the stack */
};

/* A stack variable in one context. */
struct local {
    struct tally *tally;
    struct view *view;
};

enum { VIEW_CACHE_SIZE = 1 << 12, SHADOW_CHUNKS_LIMIT = 5 << 15 /* about 170 MB */ };

struct views {
    struct chunk_pool pool;
    struct extent_set stack;
    struct view *spare;
    LIST(struct view *) all;
    struct view *cache[VIEW_CACHE_SIZE];
};

static inline bool view_holds(const struct view *view, uintptr_t address)
{
    return address - view->extent.base < view->extent.size;
}

/* Holds no address. */
struct view *views_none(void);

/* With `adopt`, memory that nobody announced becomes part of one foreign array; without, it gives NULL. */
struct view *views_find(struct thread *thread, uintptr_t address, bool adopt);
void views_declare(struct thread *thread, struct context *context, uint32_t variable, struct extent extent);

/* To bound memory. Keeps those that a later load may still be checked against, if they fit. */
void views_forget_shadows(struct thread *thread);

/* Call these with the process's lock held. */
void views_retire(struct object *object);
/* Before the thread frees the block: what one iteration allocates and frees is its own. */
void views_freeing(struct thread *thread, struct object *object);
void views_free(struct thread *thread);

#endif
