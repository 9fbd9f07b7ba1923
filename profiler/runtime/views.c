#include "profiler/runtime/views.h"

#include "profiler/runtime/dependence.h"
#include "profiler/runtime/process.h"

struct view *views_none(void)
{
    static struct view none;
    return &none;
}

static struct tally *tally_of(struct thread *thread, struct shared_array *array)
{
    struct tally *tally = NULL;
    HASH_FIND_PTR(thread->tally_table, &array, tally);
    if (!tally) {
        tally = ARENA_NEW(&thread->arena, struct tally, 1);
        tally->array = array;
        tally->id = (uint32_t)thread->tallies.count;
        *LIST_PUSH(&thread->arena, thread->tallies) = tally;
        HASH_ADD_PTR(thread->tally_table, array, tally);
    }
    tally->capacity = array->info.bytes;
    tally->reach = array->end > tally->reach ? array->end : tally->reach;
    return tally;
}

static struct view *take_view(struct thread *thread, struct extent extent, struct tally *tally)
{
    struct views *views = thread->views;
    struct view *view = views->spare;
    if (view) {
        views->spare = view->next;
        shadow_release(&views->pool, &view->shadow);
    } else {
        view = *LIST_PUSH(&thread->arena, views->all) = ARENA_NEW(&thread->arena, struct view, 1);
    }
    *view = (struct view){.extent = extent, .tally = tally, .owner = views};
    return view;
}

/* The owner may be another thread, so its shadow stays until it takes the view again. */
static void retire(struct view *view)
{
    view->extent.size = 0;
    view->object = NULL;
    view->next = view->owner->spare;
    view->owner->spare = view;
}

void views_retire(struct object *object)
{
    while (object->views) {
        struct view *view = object->views;
        object->views = view->next;
        retire(view);
    }
}

static struct view *own_view(const struct thread *thread, const struct object *object)
{
    struct view *view = object->views;
    while (view && view->owner != thread->views)
        view = view->next;
    return view;
}

void views_freeing(struct thread *thread, struct object *object)
{
    struct view *view = own_view(thread, object);
    if (!view)
        return;
    if (thread->now.depth && !thread->stretch.open &&
        (object->maker != thread || object->born_at < thread->now.iteration_start[thread->now.depth - 1]))
        dependence_on_free(thread, &view->shadow, view->tally);
    shadow_release(&thread->views->pool, &view->shadow);
    for (uint32_t l = 0; object->maker == thread && l < thread->now.depth; l++)
        view->tally->levels[l].renewed |= object->born_at >= thread->now.iteration_start[l];
}

static struct view *find_shared(struct thread *thread, uintptr_t address, bool adopt)
{
    process_lock();
    struct object *object = objects_find(address);
    if (!object && adopt)
        object = objects_adopt(address);
    struct view *view = object ? own_view(thread, object) : NULL;
    if (object && !view) {
        view = take_view(thread, object->extent, tally_of(thread, object->array));
        view->offset = object->offset;
        view->object = object;
        view->next = object->views;
        object->views = view;
    }
    process_unlock();
    return view;
}

struct view *views_find(struct thread *thread, uintptr_t address, bool adopt)
{
    struct view **cached = &thread->views->cache[(address >> 6 ^ address >> 18) % VIEW_CACHE_SIZE];
    if (*cached && view_holds(*cached, address))
        return *cached;
    struct view *on_stack = extents_find(&thread->views->stack, (struct extent){address, 1});
    return *cached = on_stack ? on_stack : find_shared(thread, address, adopt);
}

/* A variable's view stays after its function returns, until another variable takes its place. */
static void place_on_stack(struct thread *thread, struct local *local, struct extent extent)
{
    struct extent_set *stack = &thread->views->stack;
    process_lock();
    struct object *foreign = objects_find(extent.base);
    if (foreign && foreign->array->info.storage == STORAGE_FOREIGN)
        objects_remove(foreign);
    if (extent.size > local->tally->capacity)
        local->tally->reach = local->tally->capacity = local->tally->array->info.bytes = extent.size;
    struct view *view = local->view = take_view(thread, extent, local->tally);
    view->entry = (struct extent_entry){.extent = extent, .owner = view};
    for (struct view *dead; (dead = extents_add(stack, &view->entry));) {
        extents_remove(stack, &dead->entry);
        retire(dead);
    }
    process_unlock();
}

void views_declare(struct thread *thread, struct context *context, uint32_t variable, struct extent extent)
{
    struct local *local = &context->locals[variable];
    if (!local->tally) {
        const struct site_variable *site = &context->function->variables[variable];
        process_lock();
        local->tally = tally_of(thread, array_create((struct array){.key = mix(~context->key, variable),
                                                                    .name = site->name,
                                                                    .place = site->place,
                                                                    .storage = STORAGE_STACK}));
        process_unlock();
    }
    const struct view *view = local->view;
    if (!view || view->tally != local->tally || view->extent.base != extent.base ||
        view->extent.size != extent.size)
        place_on_stack(thread, local, extent);
    local->view->born_at = local->tally->born_at = ++thread->now.clock;
}

void views_forget_shadows(struct thread *thread)
{
    LIST_EACH (view, thread->views->all)
        if ((*view)->shadow.directory &&
            (!(*view)->tally->leftover_loops.count || thread->views->pool.used > SHADOW_CHUNKS_LIMIT))
            shadow_release(&thread->views->pool, &(*view)->shadow);
}

void views_free(struct thread *thread)
{
    LIST_EACH (each, thread->views->all) {
        struct view *view = *each;
        if (view->object) {
            struct view **link = &view->object->views;
            while (*link != view)
                link = &(*link)->next;
            *link = view->next;
        }
        shadow_release(&thread->views->pool, &view->shadow);
    }
    chunk_pool_free(&thread->views->pool);
}
