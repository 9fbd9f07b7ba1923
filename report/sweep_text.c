#include "report/sweep.h"
#include "report/table.h"

#include <math.h>
#include <string.h>

enum { VALUE_DIGITS = 4, NAMED_KERNEL_LIMIT = 4 };

const char *sweep_value_text(struct arena *arena, const struct sweep_request *request, double value)
{
    if (request->field && request->field->quantity == QUANTITY_BYTES)
        return text_bytes(arena, value);
    if (request->field) {
        const char *text = units_format(arena, value, request->field->quantity, VALUE_DIGITS);
        return strstr(text, "e+") ? units_format(arena, value, request->field->quantity, VALUE_DIGITS + 1)
                                  : text;
    }
    return arena_format(arena, value == round(value) ? "%.0f" : "%.4g", value);
}

const char *sweep_change_text(struct arena *arena, const struct sweep_request *request,
                              const struct sweep_change *change)
{
    const struct job_estimate *above = &change->above.job;
    const char *value = sweep_value_text(arena, request, change->above.value),
               *name = sweep_axis_name(request);
    switch (change->kind) {
    case CHANGE_BREAK_EVEN:
        return arena_format(arena, "Offloading breaks even at %s = %s, and gains %s that.", name, value,
                            above->speedup > 1 ? "above" : "below");
    case CHANGE_WITH_STARTUP:
        return arena_format(arena, "With the device's start-up counted, it gains %s %s = %s.",
                            above->speedup_with_startup > 1 ? "from" : "below", name, value);
    case CHANGE_BOUND:
        return arena_format(arena, "The bound changes from %s to %s at %s = %s.",
                            bound_name(change->below.bound), bound_name(change->above.bound), name, value);
    default:
        return arena_format(arena, "The job %s the device's memory from %s = %s.",
                            above->fits ? "fits" : "does not fit", name, value);
    }
}

sentence_list sweep_warnings(struct arena *arena, const struct sweep *sweep)
{
    struct wording wording = wording_for(arena, sweep->projection.scenario.program->profile);
    struct projection fitting = sweep->projection;
    fitting.job.fits = true; /* each point says that for itself */
    sentence_list warnings = advice_warnings(&wording, &fitting);
    if (wording.profile->partial)
        *LIST_PUSH(arena, warnings) = partial_profile_text;
    LIST_EACH (warning, sweep->warnings)
        *LIST_PUSH(arena, warnings) = *warning;
    return warnings;
}

static bool has_change(const struct sweep *sweep, enum change_kind kind)
{
    LIST_EACH (change, sweep->changes)
        if (change->kind == kind)
            return true;
    return false;
}

const char *sweep_answer(struct arena *arena, const struct sweep_request *request, const struct sweep *sweep)
{
    const struct sweep_point *first = sweep->points.items;
    if (!sweep->port.count)
        return "no loop that is known to be parallel could be a kernel.";
    const char *text = "";
    if (isnan(first->job.speedup))
        text = "The break-even is unknown, since there are no CPU times.";
    else if (!has_change(sweep, CHANGE_BREAK_EVEN))
        text = first->job.speedup > 1 ? "Offloading gains at every point." : "Offloading gains at no point.";
    if (first->job.speedup > 1 && first->job.speedup_with_startup <= 1 &&
        !has_change(sweep, CHANGE_WITH_STARTUP))
        text = text_join(arena, text, " ", "The run is too short to pay for the device's start-up.");
    LIST_EACH (change, sweep->changes)
        text = text_join(arena, text, " ", sweep_change_text(arena, request, change));
    if (!has_change(sweep, CHANGE_BOUND))
        text = arena_format(arena, "%s The bound stays %s.", text, bound_name(first->bound));
    return text;
}

static struct table_row point_row(struct arena *arena, const struct sweep_request *request,
                                  const struct sweep_point *point)
{
    const struct job_estimate *job = &point->job;
    return (struct table_row){
        .cells = {sweep_value_text(arena, request, point->value), text_seconds(arena, job->cpu_seconds),
                  text_seconds(arena, job->projected_seconds), text_factor(arena, job->speedup),
                  text_seconds(arena, job->kernel_seconds + job->launch_seconds),
                  text_seconds(arena, job->transfer_seconds),
                  point->has_bound ? bound_name(point->bound) : "",
                  job->fits ? "fits"
                            : arena_format(arena, "needs %s",
                                           text_counted(arena, job->cards_needed, "card", "cards"))}};
}

static const char *port_text(struct arena *arena, const struct sweep_request *request,
                             const struct sweep *sweep)
{
    struct wording wording = wording_for(arena, sweep->projection.scenario.program->profile);
    const char *loops = "";
    for (size_t i = 0; i < sweep->port.count && i < NAMED_KERNEL_LIMIT; i++)
        loops = text_join(arena, loops, ", ", wording_place(&wording, &sweep->port.items[i].place));
    if (sweep->port.count > NAMED_KERNEL_LIMIT)
        loops = arena_format(arena, "%s and %zu more", loops, sweep->port.count - NAMED_KERNEL_LIMIT);
    if (!sweep->projection.automatic || !sweep->worthwhile)
        return arena_format(arena, "%s, %s.", loops,
                            sweep->worthwhile
                                ? "as --offload names"
                                : "the hottest parallel loop, since none is chosen at either end");
    return arena_format(arena, "%s, as chosen at %s = %s.", loops, sweep_axis_name(request),
                        sweep_value_text(arena, request, sweep->chosen_at));
}

static void print_sweep(struct arena *arena, const struct sweep_request *request, const struct sweep *sweep,
                        FILE *stream)
{
    const struct column columns[] = {
        {text_printable(arena, sweep_axis_name(request)), ALIGN_RIGHT},
        {"CPU alone", ALIGN_RIGHT},
        {"Job time", ALIGN_RIGHT},
        {"Speed-up", ALIGN_RIGHT},
        {"Kernels", ALIGN_RIGHT},
        {"Transfers", ALIGN_RIGHT},
        {"Bound", ALIGN_LEFT},
        {"Memory", ALIGN_LEFT},
        {0},
    };
    text_paragraph(
        arena, stream, "",
        arena_format(arena, "%s, estimated: %s", sweep->target->name, sweep_answer(arena, request, sweep)));
    fputc('\n', stream);
    if (!sweep->port.count)
        return;
    struct table table = {.arena = arena, .columns = columns, .indent = 2};
    LIST_EACH (point, sweep->points)
        table_add(&table, point_row(arena, request, point));
    table_print(&table, stream);
    text_paragraph(arena, stream, "  Kernels: ", port_text(arena, request, sweep));
    fputc('\n', stream);
}

static void print_all_warnings(struct arena *arena, const struct sweep_study *study, FILE *stream)
{
    sentence_list distinct = {0};
    LIST_EACH (sweep, study->sweeps) {
        sentence_list warnings = sweep_warnings(arena, sweep);
        LIST_EACH (warning, warnings)
            sentences_add(arena, &distinct, *warning);
    }
    LIST_EACH (warning, distinct)
        text_paragraph(arena, stream, "Warning:  ", *warning);
}

void report_sweep_text(struct arena *arena, const struct sweep_study *study, FILE *stream)
{
    LIST_EACH (sweep, study->sweeps)
        print_sweep(arena, study->request, sweep, stream);
    print_all_warnings(arena, study, stream);
    struct wording wording = wording_for(arena, study->request->scaling.runs->profile);
    print_scaled_size(&wording, stream);
    const char *timing = wording_cpu_timing(&wording);
    if (!study->request->field)
        timing = arena_format(arena, "%s Times at other sizes are extrapolated from %zu runs.", timing,
                              study->request->scaling.run_count);
    text_paragraph(arena, stream, "CPU:      ", timing);
    text_paragraph(arena, stream, "Assumed:  ", study_assumptions_text(arena, &study->study));
}
