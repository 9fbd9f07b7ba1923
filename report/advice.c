#include "report/advice.h"

#include <string.h>

const char *const port_names[PORT_COUNT + 1] = {[PORT_DIRECT] = "direct", [PORT_IDEAL] = "ideal"};
const char *const launch_names[LAUNCH_MODE_COUNT + 1] = {[LAUNCH_QUEUED] = "queued",
                                                         [LAUNCH_SYNCED] = "synced"};
const char *const data_names[DATA_MODE_COUNT + 1] = {[DATA_RESIDENT] = "resident",
                                                     [DATA_PER_LAUNCH] = "per-launch"};
const char *const host_memory_names[HOST_MEMORY_COUNT + 1] = {[MEMORY_PAGEABLE] = "pageable",
                                                              [MEMORY_PINNED] = "pinned"};
const char *const assumption_options[ASSUMPTION_COUNT] = {[ASSUME_PARALLEL] = "--assume-parallel",
                                                          [ASSUME_DEPENDENT] = "--assume-dependent",
                                                          [ASSUME_EXCLUDED] = "--exclude"};

const char *const decision_names[DECISION_COUNT] = {
    [DECISION_KERNEL] = "kernel",
    [DECISION_INSIDE_KERNEL] = "inside-kernel",
    [DECISION_NOT_PARALLEL] = "not-parallel",
    [DECISION_UNDECIDED] = "undecided",
    [DECISION_EXCLUDED] = "excluded",
    [DECISION_OBSTACLE] = "outside-call",
    [DECISION_NOT_NAMED] = "not-named",
    [DECISION_OTHER_LEVEL] = "other-level",
    [DECISION_TOO_SMALL] = "too-small",
    [DECISION_LAUNCHES] = "launches",
    [DECISION_FEW_THREADS] = "few-threads",
    [DECISION_SLOWER] = "slower",
    [DECISION_TRANSFERS] = "transfers",
    [DECISION_SMALL_GAIN] = "small-gain",
};

static const struct program_loop *loop_at(const struct projection *projection, uint32_t loop)
{
    return &projection->scenario.program->loops.items[loop];
}

static const char *loop_place(const struct wording *wording, const struct projection *projection,
                              uint32_t loop)
{
    return wording_place(wording, &loop_at(projection, loop)->source.place);
}

const char *advice_obstacle(const struct wording *wording, const struct program_loop *loop)
{
    static const char *const effects[EFFECT_COUNT] = {
        [EFFECT_UNKNOWN] = "was not built with offgauge and may do anything",
        [EFFECT_IO] = "does input or output",
        [EFFECT_STATE] = "keeps state from one call to the next",
        [EFFECT_ALLOCATION] = "allocates or frees memory",
        [EFFECT_MPI] = "communicates through MPI",
        [EFFECT_BLAS] = "is a routine of BLAS",
    };
    const struct verdict *verdict = &loop->source.verdict;
    if (loop->assumption == ASSUME_DEPENDENT)
        return "its iterations are assumed to depend on each other";
    if (loop->region_unportable)
        return loop->region_unportable;
    bool once = verdict->cause == CAUSE_ONE_ITERATION;
    if (once && !loop->obstacle)
        return "it has only one iteration in each call";
    bool call_decides = loop->obstacle && (once || loop->obstacle->effect == EFFECT_BLAS) &&
                        verdict->parallelism != PARALLELISM_SEQUENTIAL;
    if (!verdict_allows_threads(verdict) && !call_decides)
        return arena_format(wording->arena, "%s: %s",
                            verdict->parallelism == PARALLELISM_SEQUENTIAL ? "sequential"
                                                                           : "not known to be parallel",
                            wording_verdict(wording, verdict));
    if (!loop->traced && !call_decides)
        return "calls of it were not traced, so the data that it needs is unknown";
    if (!loop->obstacle)
        return "some of its calls are too deep in a nest or recursion for their work to be known";
    return arena_format(wording->arena, "it calls '%s' at %s, which %s", loop->obstacle->callee,
                        wording_place(wording, &loop->obstacle->place), effects[loop->obstacle->effect]);
}

const char *advice_reason(const struct wording *wording, const struct projection *projection, uint32_t loop)
{
    static const char *const fixed[DECISION_COUNT] = {
        [DECISION_EXCLUDED] = "--exclude keeps it, or a loop in its nest, on the CPU",
        [DECISION_NOT_NAMED] = "not named by --offload",
        [DECISION_TOO_SMALL] = "it is too short to matter",
        [DECISION_LAUNCHES] = "launches outweigh its work",
        [DECISION_SLOWER] = "it is no faster on the GPU",
        [DECISION_TRANSFERS] = "transfers outweigh the gain",
        [DECISION_SMALL_GAIN] = "the gain is too small",
    };
    const struct loop_outcome *outcome = &projection->outcomes[loop];
    switch (outcome->decision) {
    case DECISION_KERNEL:
        if (!projection->automatic)
            return "named by --offload";
        return outcome->saves_copies ? "it saves copies" : "it shortens the job";
    case DECISION_INSIDE_KERNEL:
        return arena_format(wording->arena, "it runs inside the kernel at %s",
                            loop_place(wording, projection, outcome->other));
    case DECISION_OTHER_LEVEL:
        return arena_format(wording->arena, "%s, in the same nest, is the better kernel",
                            loop_place(wording, projection, outcome->other));
    case DECISION_NOT_PARALLEL:
    case DECISION_UNDECIDED:
    case DECISION_OBSTACLE:
        return advice_obstacle(wording, loop_at(projection, loop));
    case DECISION_FEW_THREADS:
        return arena_format(
            wording->arena, "%s cannot fill the GPU",
            text_counted(wording->arena, outcome->price.estimate.threads, "thread", "threads"));
    default:
        return fixed[outcome->decision];
    }
}

const char *advice_block(struct arena *arena, const uint32_t block[3])
{
    const char *text = "";
    for (int i = 0; i < 3 && block[i]; i++)
        text = text_join(arena, text, "x", arena_format(arena, "%u", block[i]));
    return text;
}

static bool shares_line(const struct program *program, uint32_t loop)
{
    const struct place *place = &program->loops.items[loop].source.place;
    for (size_t i = loop ? loop - 1 : 1; i <= loop + 1 && i < program->loops.count; i++) {
        const struct place *other = &program->loops.items[i].source.place;
        if (i != loop && other->line == place->line && strcmp(other->file, place->file) == 0)
            return true;
    }
    return false;
}

const char *advice_offload(const struct wording *wording, const struct projection *projection, uint32_t loop)
{
    const struct mapping *mapping = &projection->outcomes[loop].price.mapping;
    const char *text = loop_place(wording, projection, loop);
    if (loop_at(projection, loop)->region)
        return arena_format(wording->arena, "region=%s", loop_at(projection, loop)->region);
    uint32_t column = loop_at(projection, loop)->source.place.column;
    if (column && shares_line(projection->scenario.program, loop))
        text = arena_format(wording->arena, "%s:%u", text, column);
    if (mapping->collapse > 1)
        text = arena_format(wording->arena, "%s,collapse=%u", text, mapping->collapse);
    if (mapping->block[0])
        text =
            arena_format(wording->arena, "%s,block=%s", text, advice_block(wording->arena, mapping->block));
    return projection->outcomes[loop].price.teams ? arena_format(wording->arena, "%s,teams", text) : text;
}

const char *advice_copy_cause(const struct wording *wording, const struct projection *projection,
                              const struct copy *copy)
{
    if (projection->scenario.options.data == DATA_PER_LAUNCH)
        return "at every launch";
    if (!copy->host)
        return "it starts on the host";
    if (!*copy->host->file && copy->direction == FROM_DEVICE && profile_has_regions(wording->profile))
        return "the host is taken to read it at the end";
    return arena_format(wording->arena, "the host %s it at %s",
                        copy->direction == TO_DEVICE ? "writes" : "reads",
                        wording_place(wording, copy->host));
}

const char *advice_copy(const struct wording *wording, const struct projection *projection,
                        const struct copy *copy)
{
    return arena_format(wording->arena, "'%s' to the %s, %s in %s (%s)", wording_array(wording, copy->array),
                        copy->direction == TO_DEVICE ? "GPU" : "host",
                        text_bytes(wording->arena, copy->bytes),
                        text_counted(wording->arena, copy->count, "copy", "copies"),
                        advice_copy_cause(wording, projection, copy));
}

const char *advice_pipeline(const struct wording *wording, const struct projection *projection,
                            const struct pipeline *pipeline)
{
    static const char *const bounds[ENGINE_COUNT] = {
        [ENGINE_COPY_IN] = "copying in sets the pace",
        [ENGINE_KERNELS] = "the kernels set the pace",
        [ENGINE_COPY_OUT] = "copying out sets the pace",
        [ENGINE_COPIES] = "copies set the pace, since the two directions take turns",
        [ENGINE_STREAMS] = "more streams would be faster",
    };
    struct arena *arena = wording->arena;
    const struct stages *stages = &pipeline->stages;
    return arena_format(
        arena, "%u streams overlap %s %s (%s in, %s of kernels, %s out) and hide %s; %s.",
        projection->scenario.options.streams,
        pipeline->cut ? "pieces of each launch of" : "the iterations, taken to be independent, of",
        wording_place(wording, &wording->profile->nodes.items[pipeline->node].place),
        text_seconds(arena, stages->in_seconds), text_seconds(arena, stages->kernel_seconds),
        text_seconds(arena, stages->out_seconds),
        text_seconds(arena, pipeline->serial_seconds - pipeline->seconds), bounds[pipeline->bound]);
}
