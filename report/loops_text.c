#include "model/projection/host_time.h"
#include "profile/scale/label.h"
#include "report/counting.h"
#include "report/loops.h"
#include "report/regions.h"
#include "report/run.h"
#include "report/table.h"
#include "report/wording.h"

#include <math.h>

enum { USUAL_ROW_LIMIT = 40, DEEPEST_INDENT = 16 };

static const struct column columns[] = {
    {"Loop", ALIGN_LEFT},  {"CPU time", ALIGN_RIGHT}, {"Calls", ALIGN_RIGHT},  {"Trips", ALIGN_RIGHT},
    {"FLOP", ALIGN_RIGHT}, {"Accessed", ALIGN_RIGHT}, {"Verdict", ALIGN_LEFT}, {0},
};

struct tree {
    struct wording wording;
    source_loop_list loops;
    const double *weights; /* of each node */
    uint32_t *loop_of;     /* for each node */
    bool *waiting;         /* for each loop: it is to be shown, and has no row yet */
    struct table table;
};

static const char *note_of(const struct wording *wording, const struct source_loop *loop)
{
    const char *note = wording_verdict(wording, &loop->verdict);
    if (loop->scaling != SCALING_DOUBTFUL)
        return note;
    return text_join(wording->arena, note ? note : "", "; ",
                     arena_format(wording->arena, "doubtful at this size: %s", loop->doubt));
}

static void add_row(struct tree *tree, const struct source_loop *loop, size_t indent)
{
    struct arena *arena = tree->wording.arena;
    const struct work *work = &loop->work;
    double flops = (double)work->fp64_flops + (double)work->fp32_flops;
    double bytes = (double)work->bytes_loaded + (double)work->bytes_stored;
    const char *verdict = parallelism_name(loop->verdict.parallelism);
    if (loop->verdict.parallelism != PARALLELISM_UNKNOWN && loop->verdict.evidence == EVIDENCE_SAMPLED)
        verdict = arena_format(arena, "%s*", verdict);
    const char *region =
        loop->marked_by && *loop->marked_by && !indent ? arena_format(arena, " [%s]", loop->marked_by) : "";
    table_add(
        &tree->table,
        (struct table_row){
            .cells = {arena_format(arena, "%*s%s %s%s", (int)indent, "",
                                   wording_place(&tree->wording, &loop->place), loop->place.function, region),
                      wording_cpu_time(&tree->wording, loop), text_count(arena, (double)loop->calls),
                      text_count(arena, (double)loop->iterations / fmax((double)loop->calls, 1)),
                      loop->measured ? text_count(arena, flops) : "unknown",
                      text_bytes(arena, loop->measured ? bytes : NAN), verdict},
            .note = note_of(&tree->wording, loop),
            .note_indent = indent + 4});
}

static void add_children(struct tree *tree, uint32_t node, size_t indent)
{
    index_list children = tree->wording.profile->nodes.items[node].children;
    children.items = arena_copy(tree->wording.arena, children.items, children.count, sizeof *children.items);
    sort_heaviest_first(children, tree->weights);
    LIST_EACH (child, children) {
        uint32_t loop = tree->loop_of[*child];
        bool shown_here = tree->waiting[loop];
        if (shown_here)
            add_row(tree, &tree->loops.items[loop], indent);
        tree->waiting[loop] = false;
        add_children(tree, *child, shown_here && indent < DEEPEST_INDENT ? indent + 2 : indent);
    }
}

static void pick_loops(struct tree *tree, size_t limit)
{
    struct arena *arena = tree->wording.arena;
    double *weights = ARENA_NEW(arena, double, tree->loops.count);
    index_list order = {0};
    for (uint32_t i = 0; i < tree->loops.count; i++) {
        weights[i] = loop_sum(&tree->loops.items[i], tree->weights);
        *LIST_PUSH(arena, order) = i;
        LIST_EACH (node, tree->loops.items[i].nodes)
            tree->loop_of[*node] = i;
    }
    sort_heaviest_first(order, weights);
    for (size_t i = 0; i < order.count && i < limit; i++)
        tree->waiting[order.items[i]] = true;
}

static void print_tables(const struct tree *tree, bool all, FILE *stream)
{
    struct arena *arena = tree->wording.arena;
    size_t hidden = tree->loops.count - tree->table.rows.count;
    if (tree->loops.count)
        table_print(&tree->table, stream);
    if (hidden)
        fprintf(stream, "... and %s; --all shows them.\n",
                text_counted(arena, (double)hidden, "smaller loop", "smaller loops"));
    print_library_calls(&tree->wording, all, stream);
    print_ranks(&tree->wording, all, stream);
}

static void print_legend(const struct tree *tree, FILE *stream)
{
    struct arena *arena = tree->wording.arena;
    fputc('\n', stream);
    text_paragraph(arena, stream, "CPU:      ", wording_cpu_timing(&tree->wording));
    print_run_summary(&tree->wording, stream);
    const char *cross_check = cross_check_text(arena, tree->wording.profile);
    if (cross_check)
        text_paragraph(arena, stream, "Counters: ", cross_check);
    text_paragraph(
        arena, stream, "Counts:   ",
        arena_format(arena,
                     "%s over all calls of a loop, with the loops and functions inside it. Trips is the "
                     "mean for one call; Accessed is the bytes loaded and stored.",
                     profile_is_scaled(tree->wording.profile) ? "Extrapolated" : "Measured"));
    bool sampled = false;
    LIST_EACH (loop, tree->loops)
        sampled |=
            loop->verdict.parallelism != PARALLELISM_UNKNOWN && loop->verdict.evidence == EVIDENCE_SAMPLED;
    text_paragraph(arena, stream, "Verdicts: ",
                   sampled
                       ? "They hold for this run's input; those marked * rest on a sample of the iterations."
                       : "They hold for this run's input.");
}

void report_loops_text(struct arena *arena, const struct profile *profile, bool all, FILE *stream)
{
    if (profile_has_regions(profile)) {
        report_regions_text(arena, profile, all, stream);
        return;
    }
    struct tree tree = {.wording = wording_for(arena, profile),
                        .loops = profile_source_loops(arena, profile),
                        .weights = planning_host_seconds(arena, profile),
                        .loop_of = ARENA_NEW(arena, uint32_t, profile->nodes.count),
                        .waiting = ARENA_NEW(arena, bool, profile->nodes.count),
                        .table = {.arena = arena, .columns = columns}};
    double seconds = program_cpu_seconds(profile);
    text_paragraph(
        arena, stream, "",
        arena_format(arena, "%s: %s ran%s.", wording_command(&tree.wording),
                     text_counted(arena, (double)tree.loops.count, "loop", "loops"),
                     isnan(seconds)
                         ? ""
                         : arena_format(arena, "; the whole job took %s on the CPU (%s)",
                                        text_seconds(arena, seconds),
                                        profile_is_scaled(profile) ? "extrapolated" : "measured")));
    if (profile_is_scaled(profile))
        text_paragraph(arena, stream, "", scaling_label(arena, profile));
    fputc('\n', stream);
    print_profile_warnings(&tree.wording, stream);
    pick_loops(&tree, all ? SIZE_MAX : USUAL_ROW_LIMIT);
    add_children(&tree, PROFILE_ROOT, 0);
    print_tables(&tree, all, stream);
    if (tree.loops.count)
        print_legend(&tree, stream);
}
