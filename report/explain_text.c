#include "report/advice.h"
#include "report/explain.h"
#include "report/table.h"

#include <math.h>

enum { DIGITS = 4, SHOWN_ACCESSES = 10, NAME_WIDTH = 14, VALUE_WIDTH = 18 };

static const char *array_names(const struct wording *wording, index_list arrays)
{
    const char *names = "";
    LIST_EACH (array, arrays)
        names = text_join(wording->arena, names, ", ", wording_array(wording, *array));
    return names;
}

const char *wording_remedy(const struct wording *wording, const struct remedy *remedy)
{
    struct arena *arena = wording->arena;
    switch (remedy->change) {
    case CHANGE_COLLAPSE:
        return arena_format(arena, "Use collapse=%u", remedy->mapping.collapse);
    case CHANGE_ORDER:
        return arena_format(arena, "Move the loop at line %u innermost, with collapse=%u",
                            wording->profile->nodes.items[remedy->lane_node].place.line,
                            remedy->mapping.collapse);
    case CHANGE_BLOCK:
        return arena_format(arena, "Use block=%s", advice_block(arena, remedy->mapping.block));
    case CHANGE_LAYOUT:
        return arena_format(
            arena, "Transpose %s, or split its structures into arrays, so that lanes use adjacent elements",
            array_names(wording, remedy->arrays));
    case CHANGE_PADDING:
        return arena_format(arena, "Pad each row of %s by %u bytes", array_names(wording, remedy->arrays),
                            remedy->padding);
    case CHANGE_RESTRICT:
        return "Mark the pointers restrict, so that loads need not wait for stores";
    case CHANGE_FP32:
        return "Use fp32 for fp64, if the results allow it";
    default:
        return "The limit of tuning with this mapping: the ideal port";
    }
}

static void print_answer(const struct wording *wording, const struct explanation *explanation, FILE *stream)
{
    struct arena *arena = wording->arena;
    const struct kernel_estimate *estimate = &explanation->estimate;
    const struct target *target = explanation->scenario.target;
    text_paragraph(arena, stream, "",
                   arena_format(arena, "%s on %s is bound by %s: an estimated %s for %s, likely %s to %s.",
                                wording_place(wording, explained_place(explanation)), target->name,
                                bound_name(estimate->bound), text_seconds(arena, estimate_seconds(estimate)),
                                text_counted(arena, (double)estimate->launches, "launch", "launches"),
                                text_seconds(arena, estimate->low_seconds),
                                text_seconds(arena, estimate->high_seconds)));
    text_paragraph(
        arena, stream, "",
        arena_format(
            arena,
            "That is the direct port with collapse=%u,block=%s%s, with its launches and without copies.",
            explanation->offload.mapping.collapse, advice_block(arena, estimate->block),
            explanation->offload.teams ? ",teams" : ""));
    if (target_support(target) != SUPPORT_GOOD)
        text_paragraph(
            arena, stream, "",
            arena_format(arena, "%s: %s.", target->name, support_statement(target_support(target))));
    const struct node *dependent = &wording->profile->nodes.items[explanation->dependent_node];
    if (explanation->dependent_node != PROFILE_ROOT)
        text_paragraph(arena, stream, "Warning: ",
                       arena_format(arena, "threads may give wrong results, since the loop at %s is %s: %s",
                                    wording_place(wording, &dependent->place),
                                    parallelism_name(dependent->verdict.parallelism),
                                    wording_verdict(wording, &dependent->verdict)));
}

static const struct column remedy_columns[] = {{"Gain", ALIGN_RIGHT},
                                               {"Time", ALIGN_RIGHT},
                                               {"Then bound by", ALIGN_LEFT},
                                               {"Change", ALIGN_WRAPPED},
                                               {0}};

static void add_remedy(const struct wording *wording, struct table *table, const struct remedy *remedy)
{
    table_add(table, (struct table_row){
                         .cells = {text_factor(wording->arena, remedy->gain),
                                   text_seconds(wording->arena, estimate_seconds(&remedy->estimate)),
                                   bound_name(remedy->estimate.bound), wording_remedy(wording, remedy)}});
}

static void print_remedies(const struct wording *wording, const struct explanation *explanation, FILE *stream)
{
    static const char *const kinds[CHANGE_COUNT] = {
        "another collapse", "another loop order", "another block", "another layout",
        "padding",          "restrict",           "fp32"};
    struct arena *arena = wording->arena;
    struct table table = {.arena = arena, .columns = remedy_columns, .indent = 2};
    const char *useless = "";
    LIST_EACH (remedy, explanation->remedies)
        if (remedy->gain >= WORTHWHILE_GAIN || remedy->change == CHANGE_IDEAL)
            add_remedy(wording, &table, remedy);
        else
            useless = text_join(arena, useless, ", ", kinds[remedy->change]);
    fputs("\nWhat would lift the bound: each change alone, estimated for this loop only\n", stream);
    table_print(&table, stream);
    if (*useless)
        text_paragraph(arena, stream, "  ",
                       arena_format(arena, "Gaining less than %s: %s.",
                                    text_percent(arena, WORTHWHILE_GAIN - 1), useless));
}

static void print_sequence(const struct wording *wording, const struct explanation *explanation, FILE *stream)
{
    struct table table = {.arena = wording->arena, .columns = remedy_columns, .indent = 2};
    LIST_EACH (remedy, explanation->sequence)
        add_remedy(wording, &table, remedy);
    fputs("\nEach change on top of those above it\n", stream);
    table_print(&table, stream);
}

static const char *figure_text(struct arena *arena, double value)
{
    return value >= 1000 ? text_count(arena, round(value)) : arena_format(arena, "%.*g", DIGITS, value);
}

static const char *step_value(struct arena *arena, const struct step *step)
{
    if (step->unit == STEP_SECONDS)
        return text_seconds(arena, step->value);
    if (step->unit == STEP_BYTES)
        return text_bytes(arena, step->value);
    return arena_format(arena, "%s%s", figure_text(arena, step->value),
                        step->unit == STEP_CYCLES ? " cycles" : "");
}

static void print_step(struct arena *arena, const struct explanation *explanation, const struct step *step,
                       FILE *stream)
{
    const char *lead =
        arena_format(arena, "  %-*s%*s  ", NAME_WIDTH, step->name, VALUE_WIDTH - 2, step_value(arena, step));
    if (!step->formula) {
        text_paragraph(arena, stream, lead, step->meaning);
        return;
    }
    text_paragraph(arena, stream, arena_format(arena, "%s= ", lead), step->formula);
    text_paragraph(arena, stream, arena_format(arena, "  %*s= ", NAME_WIDTH + VALUE_WIDTH, ""),
                   working_arithmetic(arena, &explanation->working, explanation->scenario.target,
                                      step->formula, DIGITS));
}

static void print_working(struct arena *arena, const struct explanation *explanation, FILE *stream)
{
    const struct working *working = &explanation->working;
    const char *which = working->launches < (double)explanation->estimate.launches
                            ? arena_format(arena, "The launch with most of the work, which stands for %s",
                                           text_counted(arena, working->launches, "launch", "launches"))
                            : "One launch";
    fputc('\n', stream);
    text_paragraph(
        arena, stream, "",
        arena_format(
            arena,
            "%s, bound by bound. All is estimated; names without a line are in 'offgauge targets show'.",
            which));
    if (explanation->shared_node != PROFILE_ROOT)
        text_paragraph(
            arena, stream, "",
            arena_format(
                arena, "A team's shared loops are priced one by one. This is only the longest, at line %u.",
                explanation->scenario.program->profile->nodes.items[explanation->shared_node].place.line));
    LIST_EACH (section, working->sections) {
        if (section->bound == BOUND_COUNT)
            fprintf(stream, "\n%s\n", section->title);
        else
            fprintf(stream, "\n%s, %s: %s\n", bound_name(section->bound), section->title,
                    text_seconds(arena, section->seconds));
        LIST_EACH (step, section->steps)
            print_step(arena, explanation, step, stream);
    }
}

static void print_accesses(const struct wording *wording, const struct working *working, bool all,
                           FILE *stream)
{
    static const struct column columns[] = {{"Place", ALIGN_LEFT},       {"Array", ALIGN_LEFT},
                                            {"Kind", ALIGN_LEFT},        {"Lane stride", ALIGN_RIGHT},
                                            {"Requests", ALIGN_RIGHT},   {"L1 cycles", ALIGN_RIGHT},
                                            {"L2 sectors", ALIGN_RIGHT}, {0}};
    struct arena *arena = wording->arena;
    struct table table = {.arena = arena, .columns = columns, .indent = 2};
    size_t shown = all || working->accesses.count < SHOWN_ACCESSES ? working->accesses.count : SHOWN_ACCESSES;
    for (size_t i = 0; i < shown; i++) {
        const struct access_working *row = &working->accesses.items[i];
        table_add(&table, (struct table_row){.cells = {wording_place(wording, &row->access->place),
                                                       wording_array(wording, row->access->array), row->kind,
                                                       isnan(row->lane_stride)
                                                           ? "irregular"
                                                           : arena_format(arena, "%.0f B", row->lane_stride),
                                                       figure_text(arena, row->requests),
                                                       arena_format(arena, "%.2f", row->l1_cycles),
                                                       arena_format(arena, "%.2f", row->l2_sectors)}});
    }
    fputs("\nAccesses, dearest first, with the mean cost of one warp's request\n", stream);
    table_print(&table, stream);
    if (shown < working->accesses.count)
        fprintf(stream, "  and %zu more; --all lists them\n", working->accesses.count - shown);
}

void report_explain_text(struct arena *arena, explanation_list explanations, bool all, FILE *stream)
{
    struct wording wording = wording_for(arena, explanations.items[0].scenario.program->profile);
    print_profile_warnings(&wording, stream);
    print_scaled_size(&wording, stream);
    LIST_EACH (explanation, explanations) {
        fputs(explanation == explanations.items ? "" : "\n\n", stream);
        print_answer(&wording, explanation, stream);
        print_remedies(&wording, explanation, stream);
        if (explanation->sequence.count > 1)
            print_sequence(&wording, explanation, stream);
        print_working(arena, explanation, stream);
        if (explanation->working.accesses.count)
            print_accesses(&wording, &explanation->working, all, stream);
    }
}
