#include "report/compare.h"
#include "report/table.h"

#include <math.h>

enum { USUAL_SENSITIVITY_LIMIT = 3 };

struct sheet {
    struct arena *arena;
    const struct comparison *comparison;
    const struct study *first;
    bool all;
    FILE *stream;
};

static void say(const struct sheet *sheet, const char *lead, const char *text)
{
    text_paragraph(sheet->arena, sheet->stream, lead, text);
}

static const char *range_text(const struct sheet *sheet, enum criterion by, struct ranged figure)
{
    struct arena *arena = sheet->arena;
    if (figure.low == figure.high || isnan(figure.value))
        return "";
    return arena_format(arena, "%s to %s", criterion_text(arena, sheet->comparison, by, figure.low),
                        criterion_text(arena, sheet->comparison, by, figure.high));
}

static bool host_power_known(const struct sheet *sheet)
{
    return !isnan(sheet->comparison->request.economics.host_watts);
}

static bool priced(const struct sheet *sheet)
{
    return sheet->comparison->request.economics.host.kind != TARIFF_NONE;
}

static struct table_row contender_row(const struct sheet *sheet, size_t index)
{
    struct arena *arena = sheet->arena;
    const struct contender *contender = &sheet->comparison->standings.contenders.items[index];
    const struct ranged *by = contender->mean.by;
    const char *energy =
        host_power_known(sheet) ? criterion_text(arena, sheet->comparison, BY_ENERGY, by[BY_ENERGY].value)
        : contender->target
            ? criterion_text(arena, sheet->comparison, BY_ENERGY, contender->mean.card_joules.value)
            : "";
    enum criterion criterion = sheet->comparison->request.criterion;
    const char *range = criterion == BY_TIME ? "" : range_text(sheet, criterion, by[criterion]);
    return (struct table_row){
        .cells = {arena_format(arena, "%s %s", contender->tied ? "*" : " ",
                               contender_name(sheet->comparison, index)),
                  text_seconds(arena, by[BY_TIME].value), range_text(sheet, BY_TIME, by[BY_TIME]),
                  text_factor(arena, contender->speedup), contender_memory_text(arena, contender), energy,
                  priced(sheet) ? criterion_text(arena, sheet->comparison, BY_COST, by[BY_COST].value)
                                : NULL},
        .note = *range && sheet->all ? arena_format(arena, "%s %s", criterion_names[criterion], range) : NULL,
        .note_indent = 4};
}

static void print_contenders(const struct sheet *sheet)
{
    const struct column columns[] = {
        {"  Machine", ALIGN_LEFT},
        {"Job time", ALIGN_RIGHT},
        {"Likely range", ALIGN_RIGHT},
        {"Speed-up", ALIGN_RIGHT},
        {"Memory", ALIGN_RIGHT},
        {host_power_known(sheet) ? "Energy" : "Card energy", ALIGN_RIGHT},
        {priced(sheet) ? "Cost" : NULL, ALIGN_RIGHT},
        {0},
    };
    struct table table = {.arena = sheet->arena, .columns = columns};
    for (size_t i = 0; i < sheet->comparison->standings.contenders.count; i++)
        table_add(&table, contender_row(sheet, i));
    const char *costs = priced(sheet) ? arena_format(sheet->arena, ", with the cost of %s",
                                                     comparison_costed_jobs(sheet->arena, sheet->comparison))
                                      : "";
    say(sheet, "",
        arena_format(
            sheet->arena, "For %s%s. The CPU's time is %s on %s, and the rest estimated; * leads or ties",
            sheet->comparison->request.jobs.count > 1 ? "the mean job" : "one job", costs,
            comparison_cpu_basis(sheet->comparison, sheet->first),
            text_counted(sheet->arena, sheet->first->program->profile->cpu.threads, "thread", "threads")));
    table_print(&table, sheet->stream);
    fputc('\n', sheet->stream);
}

static void print_jobs(const struct sheet *sheet)
{
    static const struct column columns[] = {{"Job", ALIGN_LEFT},
                                            {"Runs", ALIGN_RIGHT},
                                            {"CPU time", ALIGN_RIGHT},
                                            {"Leader", ALIGN_LEFT},
                                            {"Job time", ALIGN_RIGHT},
                                            {"Speed-up", ALIGN_RIGHT},
                                            {0}};
    const struct comparison *comparison = sheet->comparison;
    const struct contender *contenders = comparison->standings.contenders.items;
    struct arena *arena = sheet->arena;
    struct table table = {.arena = arena, .columns = columns, .indent = 2};
    for (size_t i = 0; i < comparison->request.jobs.count; i++) {
        size_t winner = comparison->standings.job_winners[i];
        double before = contenders[CPU_CONTENDER].jobs[i].costs.by[BY_TIME].value,
               after = contenders[winner].jobs[i].costs.by[BY_TIME].value;
        table_add(&table, (struct table_row){
                              .cells = {comparison->request.jobs.items[i].file,
                                        text_percent(arena, comparison->request.jobs.items[i].share),
                                        text_seconds(arena, before), contender_name(comparison, winner),
                                        text_seconds(arena, after), text_factor(arena, before / after)}});
    }
    fprintf(sheet->stream, "Each job alone, by estimated %s\n",
            criterion_names[comparison->request.criterion]);
    table_print(&table, sheet->stream);
    fputc('\n', sheet->stream);
}

static void print_sensitivities(const struct sheet *sheet)
{
    const struct comparison *comparison = sheet->comparison;
    size_t shown = 0;
    bool overturned = false;
    fputs("The assumptions that matter most\n", sheet->stream);
    LIST_EACH (sensitivity, comparison->sensitivities) {
        overturned |= sensitivity->overturns;
        bool matters =
            sensitivity->overturns || (shown < USUAL_SENSITIVITY_LIMIT && sensitivity_matters(sensitivity));
        if (!matters && !sheet->all)
            continue;
        say(sheet, "  - ", sensitivity_text(sheet->arena, comparison, sensitivity));
        shown++;
    }
    if (!overturned)
        fprintf(sheet->stream, "  None of the %zu that were tried gives a clearly different winner.\n",
                comparison->sensitivities.count);
    if (comparison->tipping_points.count)
        fputs("\nWhere the lead changes hands\n", sheet->stream);
    LIST_EACH (point, comparison->tipping_points)
        say(sheet, "  - ", tipping_point_text(sheet->arena, comparison, point));
    fputc('\n', sheet->stream);
}

static void print_basis(const struct sheet *sheet)
{
    struct arena *arena = sheet->arena;
    struct wording wording = wording_for(arena, sheet->first->program->profile);
    say(sheet, "CPU:      ", wording_cpu_timing(&wording));
    say(sheet, "Energy:   ",
        arena_format(arena, "a card's rated power while it is at work; %s",
                     host_power_known(sheet) ? arena_format(arena, "the host's %g W throughout",
                                                            sheet->comparison->request.economics.host_watts)
                                             : "--cpu-power adds the host's"));
    say(sheet, "Cost:     ", comparison_cost_basis(arena, sheet->comparison));
    say(sheet, "Assumed:  ", study_assumptions_text(arena, sheet->first));
}

void report_compare_text(struct arena *arena, const struct comparison *comparison, const struct study *first,
                         bool all, FILE *stream)
{
    struct sheet sheet = {arena, comparison, first, all, stream};
    say(&sheet, "", comparison_answer(arena, comparison));
    fputc('\n', stream);
    print_warnings(arena, comparison_warnings(arena, comparison), stream);
    print_contenders(&sheet);
    if (comparison->request.jobs.count > 1)
        print_jobs(&sheet);
    print_sensitivities(&sheet);
    print_basis(&sheet);
}
