/* Walks the stack from its unwind tables, with a private copy of the compiler's unwinder. That finds the
 * tables through _dl_find_object, which takes no lock, so it is safe in a signal handler. */
#include "profiler/baseline/sampler/sampler.h"

#include <dlfcn.h>
#include <link.h>
#include <setjmp.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>

/* Set during a walk. The tables are wrong in places, such as in the middle of swapcontext or of a jump to a
 * catch block, and the unwinder then reads wild addresses. */
static _Thread_local sigjmp_buf *escape __attribute__((tls_model("initial-exec")));

struct walker {
    struct log *log;
    struct walk *walk;
    bool past_handler;
    const struct link_map *last_map; /* and its index: neighbouring frames are mostly in one module */
    uint64_t last_module;
};

static uint64_t add_module(struct log *log, const char *name)
{
    size_t size = strlen(name) + 1;
    uint32_t index = size <= PATH_MAX ? atomic_fetch_add(&log->module_count, 1) : LOG_NO_MODULE;
    if (index >= LOG_MODULES)
        return LOG_NO_MODULE;
    struct log_module *module = &log->modules[index];
    memcpy(module->name, name, size);
    if (*name && *name != '/' && !getcwd(module->folder, sizeof module->folder))
        module->folder[0] = '\0';
    module->written = true;
    return index;
}

/* Two threads may add the same module; both entries are then good. */
static uint64_t find_module(struct log *log, const char *name)
{
    uint32_t count = log->module_count;
    for (uint32_t i = 0; i < count && i < LOG_MODULES; i++)
        if (log->modules[i].written && strcmp(log->modules[i].name, name) == 0)
            return i;
    return count < LOG_MODULES ? add_module(log, name) : LOG_NO_MODULE;
}

static uint64_t encode_frame(struct walker *walker, uintptr_t address)
{
    struct dl_find_object found;
    if (_dl_find_object((void *)address, &found) != 0) // NOLINT(performance-no-int-to-ptr)
        return (uint64_t)LOG_NO_MODULE << LOG_ADDRESS_BITS;
    if (found.dlfo_link_map != walker->last_map) {
        walker->last_map = found.dlfo_link_map;
        walker->last_module = find_module(walker->log, walker->last_map->l_name);
    }
    return walker->last_module << LOG_ADDRESS_BITS | (address - walker->last_map->l_addr);
}

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *data)
{
    struct walker *walker = data;
    struct walk *walk = walker->walk;
    int interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
    walker->past_handler = walker->past_handler || interrupted;
    if (!walker->past_handler)
        return _URC_NO_REASON;
    if (!address) { /* what the tables give as the caller of a thread's first frame */
        walk->whole = true;
        return _URC_END_OF_STACK;
    }
    /* A return address lies past its call, perhaps in the next line's code. */
    walk->frames[walk->count] = encode_frame(walker, interrupted ? address : address - 1);
    walk->count++;
    return walk->count == LOG_FRAMES ? _URC_END_OF_STACK : _URC_NO_REASON;
}

void walk_stack(struct log *log, struct walk *walk)
{
    sigjmp_buf here;
    walk->count = 0;
    walk->whole = false;
    escape = &here;
    if (sigsetjmp(here, 0) == 0)
        _Unwind_Backtrace(visit_frame, &(struct walker){.log = log, .walk = walk});
    escape = NULL;
}

void walk_abandon(void)
{
    if (escape)
        siglongjmp(*escape, 1);
}

static _Unwind_Reason_Code visit_nothing(struct _Unwind_Context *context, void *data)
{
    (void)context, (void)data;
    return _URC_END_OF_STACK;
}

void walk_prepare(void)
{
    _Unwind_Backtrace(visit_nothing, NULL); /* its first call sets up tables, under a lock */
}
