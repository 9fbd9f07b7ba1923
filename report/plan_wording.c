#include "report/plan_wording.h"

#include <math.h>
#include <string.h>

enum { NAME_LIMIT = 8 };

/* Of the job: copies that the estimate lacks are worth a warning from here up. */
static const double notable_copies = 0.1;

const char *const dialect_names[DIALECT_COUNT + 1] = {[DIALECT_OPENMP] = "openmp",
                                                      [DIALECT_OPENACC] = "openacc"};

/* In a text, $ stands for the task's subjects and @ for its place. */
static const struct {
    const char *name, *text;
} tasks[TASK_KIND_COUNT] = {
    [TASK_NO_SOURCE] = {"no-source",
                        "No directive: the source of @ cannot be read or followed, so its private variables "
                        "are unknown. If it has moved, give its folder to --sources."},
    [TASK_COUNTED_REGION] = {"counted-region",
                             "No directive: counters do not show a region's loops, or whether they are "
                             "parallel. Profile a build made with offgauge-cc."},
    [TASK_LIBRARY] = {"library",
                      "No directive: replace the call of $ by the GPU library's (cuBLAS, rocBLAS or "
                      "oneMKL), on the device's copies of its arrays."},
    [TASK_DEPENDENCE] = {"dependence", "No directive: the loop must first be rewritten to run on threads."},
    [TASK_NOT_A_LOOP] = {"not-a-loop",
                         "No directive: no loop starts at @. If that is an array expression, a macro or a "
                         "library's loop, write it out; if the file has changed, profile again."},
    [TASK_NOT_COUNTED] = {"not-counted",
                          "No directive: first write it as a plain loop that counts one index."},
    [TASK_SHARED_LINE] = {"shared-line", "No directive: first start the loop on a line of its own."},
    [TASK_POSITION] = {"position",
                       "No directive: no clause can keep $ with its minimum or maximum. Reduce the "
                       "value alone; if the position is needed, find it in a second loop, as the "
                       "least index that has that value."},
    [TASK_JUMP] = {"jump",
                   "No directive: a kernel cannot leave its loop early, as @ may. Set a flag or an index "
                   "with a reduction, and test it after the loop."},
    [TASK_ASSUMED] = {"assumed", "Check that its iterations are independent: that is assumed, not seen."},
    [TASK_OLD_DIRECTIVE] = {"old-directive", "Remove the directive at @, which this one replaces."},
    [TASK_OLD_REGION] = {"old-region", "Take the loop out of the region that the directive at @ opens."},
    [TASK_STORED_POINTER] = {"stored-pointer",
                             "The loop takes $ from a table of the host's addresses, which mean nothing "
                             "on the device: store offsets into one array instead."},
    [TASK_ALLOCATION] =
        {"allocation", "The kernels' arrays from @ are allocated again and again. That is slow on a device, "
                       "and not in the estimate: allocate them once, before the loop."},
    [TASK_COLLAPSE] = {"collapse", "The estimate collapses more loops than this: move the statements between "
                                   "them inwards, and make their bounds independent of each other."},
    [TASK_HOST_STATEMENT] =
        {"host-statement", "A kernel cannot print or leave its loop, as @ may: set a flag with a reduction, "
                           "and test it after the loop."},
    [TASK_CARRIED] = {"carried",
                      "An iteration reads $ before setting it: work it out from the loop's index, and "
                      "make it private."},
    [TASK_LIVE_OUT] = {"live-out",
                       "@ may read what the loop left in $, which a private variable loses: use a "
                       "reduction or lastprivate."},
    [TASK_REDUCTION] = {"reduction",
                        "No clause can name the reduction into $: gather it in a local scalar with a "
                        "reduction clause, and store that after the loop."},
    [TASK_ATOMIC] = {"atomic",
                     "The update of $ at @ must be atomic: write it as x += y on a line of its own, or "
                     "use atomic capture or compare."},
    [TASK_SCRATCH] = {"scratch",
                      "Each iteration needs its own $, which no clause can give: declare it inside the "
                      "loop, or allocate a slice for each iteration."},
    [TASK_CALLEE] = {"callee", "Compile $ for the device (omp declare target, or acc routine seq)."},
    [TASK_MAP] = {"map", "Put $ on the device by hand: no map clause can be written here."},
    [TASK_UPDATE_HOST] = {"update-host", "Copy $ back to the host before @, which reads it."},
    [TASK_UPDATE_DEVICE] = {"update-device", "Copy $ to the device after @, which writes it."},
    [TASK_NARROW_UPDATE] = {"narrow-update",
                            "The updates for @ copy all of $, and the estimate only the part that "
                            "it touches: narrow the section, or port that code too."},
    [TASK_EARLY_EXIT] = {"early-exit",
                         "The return at @ leaves a data region: repeat its exit directive there."},
};

static const struct {
    const char *name, *text;
} obstacles[MAP_OBSTACLE_COUNT] = {
    [MAP_NO_SOURCE] = {"no-source", "the source cannot be read or followed"},
    [MAP_MEMBER] = {"member", "they belong to a struct, class, container or derived type. Map each member by "
                              "itself, and give the kernels plain pointers or arrays"},
    [MAP_ROWS] = {"rows",
                  "they are rows behind a table of pointers. Store them in one block, and index it by "
                  "offsets"},
    [MAP_ELSEWHERE] = {"elsewhere",
                       "another function allocates them, so their names and lengths here are not "
                       "known. Map each here, or just after its allocation"},
    [MAP_SIZE] = {"size",
                  "the allocation does not show a size that still holds here. Map each with its length"},
    [MAP_REPOINTED] = {"repointed",
                       "their pointers are changed after the allocation. Map each through a pointer "
                       "that stays"},
    [MAP_NO_LINE] = {"no-line",
                     "those statements share their lines with others. Give them lines of their own"},
    [MAP_NO_KERNEL] = {"no-kernel", "none of their kernels has a directive yet"},
};

const char *task_kind_name(enum task_kind kind)
{
    return tasks[kind].name;
}

const char *map_obstacle_name(enum map_obstacle obstacle)
{
    return obstacles[obstacle].name;
}

const char *plan_obstacle_text(enum map_obstacle obstacle)
{
    return obstacles[obstacle].text;
}

const char *plan_list_text(struct arena *arena, name_list names, size_t limit)
{
    name_list distinct = {0};
    LIST_EACH (name, names) {
        bool known = false;
        LIST_EACH (earlier, distinct)
            known |= strcmp(*earlier, *name) == 0;
        if (!known)
            *LIST_PUSH(arena, distinct) = *name;
    }
    const char *text = "";
    for (size_t i = 0; i < distinct.count && i < limit; i++)
        text = text_join(arena, text, i + 1 == distinct.count ? " and " : ", ", distinct.items[i]);
    return distinct.count > limit ? arena_format(arena, "%s and %zu more", text, distinct.count - limit)
                                  : text;
}

static const char *subjects_text(struct arena *arena, const struct task *task)
{
    name_list quoted = {0};
    LIST_EACH (subject, task->subjects)
        if (**subject)
            *LIST_PUSH(arena, quoted) = arena_format(arena, "'%s'", *subject);
    return quoted.count ? plan_list_text(arena, quoted, NAME_LIMIT) : "a variable with no known name";
}

const char *plan_task_text(const struct wording *wording, const struct plan *plan, uint32_t kernel,
                           const struct task *task)
{
    struct arena *arena = wording->arena;
    const char *text = "";
    for (const char *rest = tasks[task->kind].text; *rest;) {
        size_t length = strcspn(rest, "$@");
        const char *value = rest[length] == '$'   ? subjects_text(arena, task)
                            : rest[length] == '@' ? wording_place(wording, &task->place)
                                                  : "";
        text = arena_format(arena, "%s%.*s%s", text, (int)length, rest, value);
        rest += length + (rest[length] != 0);
    }
    if (task->kind != TASK_DEPENDENCE)
        return text;
    const struct program *program = plan->projection->scenario.program;
    uint32_t unsafe = plan->projection->outcomes[kernel].unsafe_loop;
    if (unsafe == NO_LOOP)
        return text;
    const struct program_loop *loop = &program->loops.items[unsafe];
    return arena_format(arena, "%s The loop at %s: %s.", text, wording_place(wording, &loop->source.place),
                        advice_obstacle(wording, loop));
}

const char *plan_evidence_name(const struct program_loop *loop)
{
    return loop->assumption == ASSUME_PARALLEL ? "assumed" : evidence_name(loop->source.verdict.evidence);
}

const char *plan_region_name(const struct wording *wording, const struct data_region *region)
{
    bool own = region->obstacle == MAP_WRITTEN;
    return own ? region->name : wording_array(wording, region->array);
}

const char *plan_holdback_text(const struct wording *wording, const struct plan *plan,
                               const struct holdback *holdback)
{
    struct arena *arena = wording->arena;
    const char *text = plan->projection->outcomes[holdback->loop].holds_kernel
                           ? "it launches kernels; this is its code outside all inner loops, with library "
                             "calls and allocation"
                           : advice_reason(wording, plan->projection, holdback->loop);
    name_list arrays = {0};
    LIST_EACH (array, holdback->arrays)
        *LIST_PUSH(arena, arrays) = arena_format(arena, "'%s'", wording_array(wording, *array));
    if (arrays.count)
        text = arena_format(arena, "%s. It forces repeated copies of %s", text,
                            plan_list_text(arena, arrays, NAME_LIMIT));
    if (!isnan(holdback->rewritten_seconds))
        text =
            arena_format(arena, "%s. If it can be rewritten to run on threads, the job takes an estimated %s",
                         text, text_seconds(arena, holdback->rewritten_seconds));
    return text;
}

sentence_list plan_warnings(const struct wording *wording, const struct plan *plan)
{
    const struct projection_options *options = &plan->projection->scenario.options;
    sentence_list warnings = advice_warnings(wording, plan->projection);
    bool tuned = options->streams > 1 || options->launch_batch > 1 || options->hide_transfers ||
                 options->memory == MEMORY_PINNED || options->port == PORT_IDEAL;
    if (plan->steps.count && tuned)
        *LIST_PUSH(wording->arena, warnings) = "The times assume streams, batches, pinned memory or tuning, "
                                               "which the directives below do not add.";
    if (plan->advised_steps &&
        plan->unpriced_copy_seconds >
            notable_copies * plan->steps.items[plan->advised_steps - 1].job.planned_seconds)
        *LIST_PUSH(wording->arena, warnings) = arena_format(
            wording->arena,
            "The data directives copy whole arrays in and back, which takes at least %s more than the "
            "estimate's transfers. Leave out the copies that the program does not need.",
            text_seconds(wording->arena, plan->unpriced_copy_seconds));
    return warnings;
}
