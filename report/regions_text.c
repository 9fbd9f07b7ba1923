#include "model/projection/host_time.h"
#include "profile/regions.h"
#include "report/regions.h"
#include "report/table.h"

#include <math.h>

enum { USUAL_ROW_LIMIT = 40, INDENT = 2, NOTE_INDENT = 4 };

static const struct column columns[] = {{"Region", ALIGN_LEFT},
                                        {"Begins at", ALIGN_LEFT},
                                        {"CPU time", ALIGN_RIGHT},
                                        {"Calls", ALIGN_RIGHT},
                                        {"FLOP", ALIGN_RIGHT},
                                        {"DRAM traffic", ALIGN_RIGHT},
                                        {0}};

/* For the note under a region's row. */
static const struct {
    const char *words;
    bool bytes;
} details[COUNTER_COUNT] = {
    [COUNTER_FP64_FLOPS] = {"fp64", false},       [COUNTER_FP32_FLOPS] = {"fp32", false},
    [COUNTER_LOADS] = {"loads", false},           [COUNTER_STORES] = {"stores", false},
    [COUNTER_L2_BYTES] = {"from L2 to L1", true}, [COUNTER_L3_BYTES] = {"between L2 and L3", true},
};

struct tree {
    struct wording wording;
    const double *seconds; /* of each node */
    const struct work *work;
    size_t limit;
    struct table table;
};

static const char *time_text(struct arena *arena, const struct node *node)
{
    if (node->region.unmatched)
        return "unknown";
    return node->cpu_samples ? text_seconds(arena, node->cpu_seconds) : "too short";
}

static const char *spread_text(struct arena *arena, const struct counted_region *region, bool timed)
{
    double counts = 0;
    LIST_EACH (reading, region->readings)
        counts = fmax(counts, reading->spread);
    const char *text = arena_format(arena, "spread of counts %s", text_percent(arena, counts));
    return timed ? arena_format(arena, "%s, of time %s", text, text_percent(arena, region->seconds_spread))
                 : text;
}

static const char *note_text(struct arena *arena, const struct profile *profile, const struct node *node)
{
    const struct counted_region *region = &node->region;
    const char *note = "";
    LIST_EACH (reading, region->readings)
        if (details[reading->counter].words)
            note = text_join(arena, note, ", ",
                             arena_format(arena, "%s %s",
                                          (details[reading->counter].bytes ? text_bytes : text_count)(
                                              arena, (double)reading->value),
                                          details[reading->counter].words));
    if (region->iterations && node->calls)
        note = text_join(
            arena, note, "; ",
            arena_format(arena, "declared parallel over %s",
                         text_counted(arena, round((double)region->iterations / (double)node->calls),
                                      "iteration", "iterations")));
    if (profile->counting.repeats > 1 && region->readings.count)
        note = text_join(arena, note, "; ", spread_text(arena, region, node->cpu_samples > 0));
    return *note ? note : NULL;
}

static void add_row(struct tree *tree, uint32_t index)
{
    struct arena *arena = tree->wording.arena;
    const struct node *node = &tree->wording.profile->nodes.items[index];
    const struct counted_region *region = &node->region;
    const struct counter_reading *dram = region_reading(region, COUNTER_DRAM_BYTES);
    bool flops = region_knows_flops(tree->wording.profile, region);
    size_t indent = (size_t)INDENT * (node->depth - 1);
    table_add(&tree->table,
              (struct table_row){
                  .cells = {arena_format(arena, "%*s%s", (int)indent, "", region->name),
                            node->place.line ? wording_place(&tree->wording, &node->place) : "unknown",
                            time_text(arena, node), text_count(arena, (double)node->calls),
                            flops ? text_count(arena, (double)tree->work[index].fp64_flops +
                                                          (double)tree->work[index].fp32_flops)
                                  : "unavailable",
                            dram ? text_bytes(arena, (double)dram->value) : "unavailable"},
                  .note = note_text(arena, tree->wording.profile, node),
                  .note_indent = indent + NOTE_INDENT});
}

/* Those that take at least `least` seconds; a region takes no less than those inside it. */
static void add_children(struct tree *tree, uint32_t node, double least)
{
    index_list children = tree->wording.profile->nodes.items[node].children;
    LIST_OWN(tree->wording.arena, children);
    sort_heaviest_first(children, tree->seconds);
    LIST_EACH (child, children) {
        if (tree->seconds[*child] < least || tree->table.rows.count == tree->limit)
            return;
        add_row(tree, *child);
        add_children(tree, *child, least);
    }
}

static void print_tree(struct arena *arena, const struct profile *profile, bool all, FILE *stream)
{
    double *seconds = ARENA_NEW(arena, double, profile->nodes.count);
    index_list order = {0};
    for (uint32_t i = (uint32_t)profile->nodes.count; i-- > 1;) {
        const struct node *node = &profile->nodes.items[i];
        seconds[i] = fmax(seconds[i], node->cpu_seconds);
        seconds[node->parent] = fmax(seconds[node->parent], seconds[i]);
        *LIST_PUSH(arena, order) = i;
    }
    sort_heaviest_first(order, seconds);
    struct tree tree = {wording_for(arena, profile),
                        seconds,
                        profile_work(arena, profile),
                        all ? SIZE_MAX : USUAL_ROW_LIMIT,
                        {.arena = arena, .columns = columns}};
    add_children(&tree, PROFILE_ROOT, order.count > tree.limit ? seconds[order.items[tree.limit - 1]] : 0);
    table_print(&tree.table, stream);
    if (tree.table.rows.count < order.count)
        fprintf(stream, "... and %s; --all shows them.\n",
                text_counted(arena, (double)(order.count - tree.table.rows.count), "smaller region",
                             "smaller regions"));
}

static const char *method_text(struct arena *arena, const struct profile *profile)
{
    const struct counting *counting = &profile->counting;
    const char *runs = text_counted(arena, counting->runs, "run", "runs");
    return arena_format(
        arena,
        "Measured on the CPU over all calls, with the regions inside, in %s%s. The events are "
        "those of %s, and %s on known loops.",
        runs,
        counting->repeats > 1 ? arena_format(arena,
                                             "; the median of %u repeats, whose spread is "
                                             "the range over the median",
                                             counting->repeats)
                              : "",
        counting->table, counting->self_tested ? "passed the self-test" : "were not tested");
}

static void print_legend(const struct wording *wording, FILE *stream)
{
    struct arena *arena = wording->arena;
    const struct profile *profile = wording->profile;
    const struct counter_source *dram = counter_source_of(profile, COUNTER_DRAM_BYTES);
    fputc('\n', stream);
    text_paragraph(arena, stream, "CPU:      ", wording_cpu_timing(wording));
    if (profile->ranks.count)
        text_paragraph(arena, stream, "MPI:      ",
                       arena_format(arena, "Counts are sums over %zu ranks, and times are means.",
                                    profile->ranks.count));
    text_paragraph(arena, stream, "Counts:   ", method_text(arena, profile));
    if (dram && dram->proxy && !*dram->problem)
        text_paragraph(arena, stream, "DRAM:     ",
                       "A proxy: the lines that the cores fetched from memory. It leaves out write-backs.");
    const char *lead = "Events:   ";
    LIST_EACH (source, profile->counting.sources) {
        text_paragraph(arena, stream, lead,
                       arena_format(arena, "%s = %s", counter_name(source->counter),
                                    *source->problem ? "unavailable" : source->formula));
        lead = "          ";
    }
    text_paragraph(
        arena, stream, "Verdicts: ",
        "Unknown: counters cannot tell whether iterations are independent. A build with offgauge-cc can.");
}

void report_regions_text(struct arena *arena, const struct profile *profile, bool all, FILE *stream)
{
    struct wording wording = wording_for(arena, profile);
    text_paragraph(arena, stream, "",
                   arena_format(arena, "%s: %s ran; the whole job took %s on the CPU (measured).",
                                wording_command(&wording),
                                text_counted(arena, (double)profile_source_loops(arena, profile).count,
                                             "region", "regions"),
                                text_seconds(arena, program_cpu_seconds(profile))));
    fputc('\n', stream);
    print_profile_warnings(&wording, stream);
    print_tree(arena, profile, all, stream);
    print_legend(&wording, stream);
}
