#include "validate/import/port_check.h"

#include "model/projection/mapping.h"
#include "validate/import/kernel_name.h"

#include <math.h>
#include <string.h>

/* A kernel's name has the line of its directive, which may stand this far above the loop. */
enum { DIRECTIVE_LINES = 8 };

struct checker {
    struct arena *arena;
    const struct scenario *scenario;
    const char **functions; /* for each loop */
    bool *taken;            /* for each loop */
    struct error *error;
};

bool kernel_match_parse(struct arena *arena, const char *text, struct kernel_match *match,
                        struct error *error)
{
    size_t length = strcspn(text, "=");
    if (!length || !text[length] || !strchr(text + length, ':')) {
        error_set(error, "--match '%.200s' is not KERNEL=FILE:LINE", text);
        return error_hint(error, "for example, --match stencil=heat.c:12,collapse=2");
    }
    match->kernel = arena_format(arena, "%.*s", (int)length, text);
    if (!offload_parse(arena, text + length + 1, &match->loop, error))
        return false;
    match->loop.option = "--match";
    return true;
}

/* A port adds "_kernel" or the like to a function's name, and Fortran a module before it and an underscore
 * after. */
static bool names_function(const char *kernel, const char *function)
{
    static const char *const endings[] = {"", "_", "_kernel", "kernel", "_gpu", "_cuda", "_hip", "_device"};
    size_t length = strlen(function);
    for (const char *at = kernel; length && at; at = strchr(at, '_') ? strchr(at, '_') + 1 : NULL)
        for (size_t i = 0; i < ARRAY_LENGTH(endings) && strncasecmp(at, function, length) == 0; i++)
            if (strcasecmp(at + length, endings[i]) == 0)
                return true;
    return false;
}

/* Of the functions that the name could mean, the one with the longest name; NULL if there is none. */
static const char *find_function(const struct checker *checker, const char *kernel)
{
    const char *best = NULL;
    for (size_t i = 0; i < checker->scenario->program->loops.count; i++)
        if (names_function(kernel, checker->functions[i]) &&
            (!best || strlen(checker->functions[i]) > strlen(best)))
            best = checker->functions[i];
    return best;
}

static uint32_t loop_under_line(const struct checker *checker, const char *function, uint32_t line)
{
    const struct program *program = checker->scenario->program;
    uint32_t best = NO_LOOP, nearest = DIRECTIVE_LINES + 1;
    for (uint32_t i = 0; i < program->loops.count; i++) {
        uint32_t own = program->loops.items[i].source.place.line;
        if (own >= line && own - line < nearest && strcmp(checker->functions[i], function) == 0) {
            best = i;
            nearest = own - line;
        }
    }
    return best;
}

/* Whether it could be a kernel, and no loop of its function around it could. */
static bool is_outermost(const struct checker *checker, uint32_t loop)
{
    const struct program_loop *loops = checker->scenario->program->loops.items;
    uint32_t above = loops[loop].parent;
    for (size_t steps = 0; above != NO_LOOP && steps < checker->scenario->program->loops.count;
         steps++, above = loops[above].parent)
        if (loop_portable(&loops[above]) && strcmp(checker->functions[above], checker->functions[loop]) == 0)
            return false;
    return loop_portable(&loops[loop]);
}

static size_t count_outermost(const struct checker *checker, const char *function, uint32_t *last)
{
    size_t count = 0;
    for (uint32_t i = 0; i < checker->scenario->program->loops.count; i++)
        if (strcmp(checker->functions[i], function) == 0 && is_outermost(checker, i)) {
            *last = i;
            count++;
        }
    return count;
}

/* NULL once it has found the loop; otherwise why not. */
static const char *find_loop(const struct checker *checker, struct checked_kernel *checked)
{
    struct kernel_name name = kernel_name_parse(checker->arena, checked->kernel->name);
    const char *function = find_function(checker, name.function);
    if (!function)
        return "no profiled function has this name";
    if (name.line) {
        checked->loop = loop_under_line(checker, function, name.line);
        if (checked->loop == NO_LOOP)
            return arena_format(checker->arena, "no loop of %s starts at line %u or just below", function,
                                name.line);
    } else {
        size_t count = count_outermost(checker, function, &checked->loop);
        if (count != 1)
            return arena_format(checker->arena, "%s has %zu parallel nests", function, count);
    }
    const struct program_loop *loop = &checker->scenario->program->loops.items[checked->loop];
    if (checker->taken[checked->loop])
        return "another kernel has its loop";
    if (!loop->traced || !loop->source.measured ||
        !price_best(checker->scenario, checked->loop, &checked->price))
        return "the profile knows too little of its loop";
    checker->taken[checked->loop] = true;
    checked->matched_by = name.line ? MATCHED_BY_LINE : MATCHED_BY_NAME;
    return NULL;
}

/* A kernel whose function has exactly the name wins over those that only hold it. */
static struct checked_kernel *named_kernel(const struct checker *checker, const char *text,
                                           struct port_check *check)
{
    struct checked_kernel *found[2] = {NULL, NULL};
    size_t counts[2] = {0, 0};
    LIST_EACH (checked, check->kernels)
        if (kernel_name_matches(checked->kernel->name, text)) {
            bool exact = strcmp(kernel_name_parse(checker->arena, checked->kernel->name).function, text) == 0;
            found[exact] = checked;
            counts[exact]++;
        }
    bool exact = counts[true] > 0;
    if (counts[exact] == 1 && !found[exact]->matched_by)
        return found[exact];
    if (counts[exact] == 1)
        error_set(checker->error, "--match: the kernel '%.200s' is matched twice", text);
    else
        error_set(checker->error, "--match: '%.200s' matches %zu kernels", text, counts[exact]);
    error_hint(checker->error,
               "give a part of the name that only one kernel has; --format json shows the full names");
    return NULL;
}

static bool apply_match(const struct checker *checker, struct kernel_match *match, struct port_check *check)
{
    struct checked_kernel *checked = named_kernel(checker, match->kernel, check);
    offload_list offloads;
    if (!checked || !offloads_find(checker->arena, check->program, (offload_request_list){&match->loop, 1, 1},
                                   &offloads, checker->error))
        return false;
    if (offloads.count != 1)
        return error_set(checker->error,
                         "--match '%.200s': several loops start there; add the column, as FILE:LINE:COLUMN",
                         match->loop.text);
    checked->loop = offloads.items[0].loop;
    checked->matched_by = MATCHED_BY_USER;
    checker->taken[checked->loop] = true;
    return price_loop(checker->scenario, offloads.items[0], (index_list){0}, &checked->price, checker->error);
}

/* What each kernel finds in the caches depends on which other loops are kernels. */
static bool price_together(const struct checker *checker, struct port_check *check)
{
    index_list nodes = {0};
    LIST_EACH (checked, check->kernels)
        if (checked->matched_by)
            LIST_EACH (node, check->program->loops.items[checked->loop].source.nodes)
                *LIST_PUSH(checker->arena, nodes) = *node;
    LIST_EACH (checked, check->kernels) {
        struct offload offload = {checked->loop, checked->price.mapping, checked->price.teams};
        if (checked->matched_by &&
            !price_loop(checker->scenario, offload, nodes, &checked->price, checker->error))
            return false;
    }
    return true;
}

static void score(struct port_check *check)
{
    double seconds = 0, matched_seconds = 0, errors = 0;
    LIST_EACH (checked, check->kernels) {
        seconds += checked->kernel->seconds;
        if (!checked->matched_by)
            continue;
        checked->measured_seconds = checked->kernel->seconds / checked->kernel->count;
        checked->estimated_seconds =
            checked->price.estimate.kernel_seconds / (double)checked->price.estimate.launches;
        checked->error = checked->estimated_seconds / checked->measured_seconds - 1;
        matched_seconds += checked->kernel->seconds;
        errors += fabs(checked->error);
        check->worst_error = fmax(check->worst_error, fabs(checked->error));
        check->matched++;
    }
    check->mean_error = errors / (double)check->matched;
    check->matched_share = matched_seconds / seconds;
}

static bool fail_unmatched(const struct checker *checker, const struct port_check *check)
{
    if (!check->kernels.count)
        return error_set(checker->error, "the run has no kernel to check");
    const struct checked_kernel *first = check->kernels.items;
    const char *function = kernel_name_parse(checker->arena, first->kernel->name).function;
    error_set(checker->error, "no kernel was matched with a loop of the profile; for '%.200s', %s", function,
              first->reason);
    return error_hint(checker->error, "say which loop it is, as in --match '%.200s=FILE:LINE'", function);
}

bool port_check_make(struct arena *arena, const struct gpu_run *run, const struct scenario *scenario,
                     kernel_match_list matches, struct port_check *check, struct error *error)
{
    const struct program *program = scenario->program;
    struct checker checker = {arena, scenario, ARENA_NEW(arena, const char *, program->loops.count),
                              ARENA_NEW(arena, bool, program->loops.count), error};
    for (size_t i = 0; i < program->loops.count; i++)
        checker.functions[i] =
            kernel_name_parse(arena, program->loops.items[i].source.place.function).function;
    *check = (struct port_check){.program = program, .target = scenario->target};
    LIST_EACH (activity, run->activities)
        if (activity->engine == GPU_KERNEL)
            LIST_PUSH(arena, check->kernels)->kernel = activity;
    LIST_EACH (match, matches)
        if (!apply_match(&checker, match, check))
            return false;
    LIST_EACH (checked, check->kernels)
        if (!checked->matched_by)
            checked->reason = find_loop(&checker, checked);
    if (!price_together(&checker, check))
        return false;
    score(check);
    return check->matched || fail_unmatched(&checker, check);
}
