/* The entry points of abi.h where a module, a block, a marked region or the process begins or ends. */
#include "profiler/runtime/claim.h"
#include "profiler/runtime/marks.h"
#include "profiler/runtime/process.h"
#include "profiler/runtime/views.h"

#include <errno.h>

void OFFGAUGE_MODULE_HOOK(const struct site_module *module)
{
    int saved = errno;
    process_add_module(module);
    errno = saved;
}

void offgauge_allocated(uint64_t *counters, uint32_t call, uintptr_t address, uint64_t bytes)
{
    struct thread *thread = address && bytes ? claim_owner(counters) : NULL;
    if (!thread)
        return;
    process_lock();
    objects_add_block(thread, &context_of(counters)->calls[call], (struct extent){address, bytes});
    process_unlock();
    release(thread);
}

void offgauge_freeing(uintptr_t address)
{
    struct thread *thread = address ? claim(this_thread) : NULL;
    if (!thread)
        return;
    process_lock();
    struct object *object = objects_find(address);
    if (object && object->array->info.storage == STORAGE_HEAP && object->extent.base == address) {
        views_freeing(thread, object);
        objects_remove(object);
    }
    process_unlock();
    release(thread);
}

void offgauge_ending(uint32_t kind)
{
    if (kind == CALL_VANISH && signals_in_handler())
        process_cut_short(0);
    struct thread *thread = claim(this_thread);
    if (!thread)
        return;
    if (kind == CALL_VANISH) {
        process_hand_over(thread);
    } else {
        levels_unwind(thread, thread->start.owner);
        thread->host = &thread->start;
    }
    release(thread);
}

void offgauge_region_begins(uint64_t *counters, uint32_t call, const char *name, uint64_t length)
{
    struct thread *thread = claim_owner(counters);
    if (!thread)
        return;
    marks_begin(thread, context_of(counters)->calls[call].site, name, length);
    release(thread);
}

void offgauge_region_ends(uint64_t *counters, uint32_t call, const char *name, uint64_t length)
{
    struct thread *thread = claim_owner(counters);
    if (!thread)
        return;
    marks_end(thread, context_of(counters)->calls[call].site, name, length);
    release(thread);
}
