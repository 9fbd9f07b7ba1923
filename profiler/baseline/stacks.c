#include "profiler/baseline/stacks.h"

#include "profiler/baseline/module.h"

#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <uthash.h>

enum role { ROLE_OTHER, ROLE_LIBC, ROLE_SYSTEM, ROLE_OPENMP, ROLE_MPI };

/* By file name. Waiting in the OpenMP runtime goes through the C library, the clock and our sampler. */
static const struct {
    const char *pattern;
    enum role role;
} roles[] = {
    {"*/libc.so*", ROLE_LIBC},       {"*linux-vdso.so*", ROLE_SYSTEM}, {"/proc/self/fd/*", ROLE_SYSTEM},
    {"*/libgomp[.-]*", ROLE_OPENMP}, {"*/libomp[.-]*", ROLE_OPENMP},   {"*/libiomp5[.-]*", ROLE_OPENMP},
    {"*/libnvomp.so*", ROLE_OPENMP}, {"*/libmpi[._cf]*", ROLE_MPI},    {"*/libopen-pal.so*", ROLE_MPI},
};

struct loaded {
    enum role role;
    struct module *module; /* NULL if it has no line information */
    time_t built;
};

struct known_frame {
    uint64_t frame;
    site_list sites;
    UT_hash_handle hh;
};

struct resolver {
    struct arena *arena;
    struct sources *sources;
    struct stacks *stacks;
    LIST(struct loaded) modules;
    struct known_frame *known;
};

static enum role role_of(const char *path)
{
    for (size_t i = 0; i < ARRAY_LENGTH(roles); i++)
        if (fnmatch(roles[i].pattern, path, 0) == 0)
            return roles[i].role;
    return ROLE_OTHER;
}

static time_t modified(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtime : 0;
}

static struct site site_in(struct resolver *resolver, const struct loaded *loaded,
                           struct source_position position)
{
    struct site site = sources_site(resolver->sources, position);
    if (site.file == NO_SOURCE)
        return site;
    resolver->stacks->shares_source = true;
    if (!resolver->stacks->newer_source && modified(position.file) > loaded->built)
        resolver->stacks->newer_source = resolver->sources->files.items[site.file].path;
    return site;
}

static void load_module(struct resolver *resolver, const char *path)
{
    struct loaded *loaded = LIST_PUSH(resolver->arena, resolver->modules);
    loaded->role = role_of(path);
    resolver->stacks->has_mpi |= loaded->role == ROLE_MPI;
    if (loaded->role != ROLE_OTHER || !(loaded->module = module_open(resolver->arena, path)))
        return;
    loaded->built = modified(path);
    word_list files = module_sources(loaded->module);
    LIST_EACH (file, files)
        site_in(resolver, loaded, (struct source_position){.file = *file});
}

static struct loaded module_of(const struct resolver *resolver, uint64_t frame)
{
    uint64_t index = frame >> LOG_ADDRESS_BITS;
    return index != LOG_NO_MODULE && index < resolver->modules.count ? resolver->modules.items[index]
                                                                     : (struct loaded){0};
}

static site_list locate(struct resolver *resolver, uint64_t frame)
{
    struct loaded loaded = module_of(resolver, frame);
    site_list sites = {0};
    if (!loaded.module)
        return sites;
    position_list positions = module_locate(loaded.module, frame & ((UINT64_C(1) << LOG_ADDRESS_BITS) - 1));
    LIST_EACH (position, positions) {
        struct site site = site_in(resolver, &loaded, *position);
        if (site.file != NO_SOURCE)
            *LIST_PUSH(resolver->arena, sites) = site;
    }
    return sites;
}

static site_list sites_of(struct resolver *resolver, uint64_t frame)
{
    struct known_frame *known = NULL;
    HASH_FIND(hh, resolver->known, &frame, sizeof frame, known);
    if (!known) {
        known = ARENA_NEW(resolver->arena, struct known_frame, 1);
        known->frame = frame;
        known->sites = locate(resolver, frame);
        HASH_ADD(hh, resolver->known, frame, sizeof frame, known);
    }
    return known->sites;
}

static enum activity resolve_stack(struct resolver *resolver, const struct raw_stack *raw,
                                   struct stack *stack)
{
    bool spinning = false, after_source = false;
    stack->cut = !raw->whole;
    for (uint32_t i = raw->count; i-- > 0;) {
        enum role role = module_of(resolver, raw->frames[i]).role;
        site_list sites = sites_of(resolver, raw->frames[i]);
        LIST_EACH (site, sites)
            *LIST_PUSH(resolver->arena, stack->frames) = *site;
        stack->through_openmp |= role == ROLE_OPENMP;
        stack->in_mpi |= role == ROLE_MPI;
        stack->openmp_worker |= role == ROLE_OPENMP && !stack->frames.count;
        stack->ends_in_libc = role == ROLE_LIBC && after_source;
        spinning = role == ROLE_OPENMP || (spinning && role != ROLE_OTHER);
        after_source = sites.count > 0;
    }
    if (spinning)
        return ACTIVITY_SPINNING;
    return stack->frames.count ? ACTIVITY_PROGRAM : ACTIVITY_FOREIGN;
}

struct stacks stacks_resolve(struct arena *arena, const struct recording *recording, struct sources *sources)
{
    struct stacks stacks = {.activities = ARENA_NEW(arena, enum activity, recording->stacks.count)};
    struct resolver resolver = {arena, sources, .stacks = &stacks};
    LIST_EACH (path, recording->modules)
        load_module(&resolver, *path);
    for (size_t i = 0; i < recording->stacks.count; i++)
        stacks.activities[i] =
            resolve_stack(&resolver, &recording->stacks.items[i], LIST_PUSH(arena, stacks.list));
    HASH_CLEAR(hh, resolver.known);
    LIST_EACH (loaded, resolver.modules)
        module_close(loaded->module);
    return stacks;
}
