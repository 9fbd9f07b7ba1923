#include "report/plan.h"
#include "report/plan_wording.h"
#include "report/table.h"

#include <math.h>
#include <string.h>

enum { USUAL_KERNEL_LIMIT = 8, USUAL_REGION_LIMIT = 6, USUAL_NAME_LIMIT = 12, STEP_LOOP_LIMIT = 4 };

struct sheet {
    struct arena *arena;
    struct wording wording;
    const struct study *study;
    const struct plan *plan;
    bool all;
    FILE *stream;
};

static void say(const struct sheet *sheet, const char *lead, const char *text)
{
    text_paragraph(sheet->arena, sheet->stream, lead, text);
}

static const struct program_loop *loop_of(const struct sheet *sheet, uint32_t loop)
{
    return &sheet->study->program->loops.items[loop];
}

static const char *loop_name(const struct sheet *sheet, uint32_t loop)
{
    const struct place *place = &loop_of(sheet, loop)->source.place;
    const char *name = wording_place(&sheet->wording, place);
    return *place->function ? arena_format(sheet->arena, "%s in %s", name, place->function) : name;
}

static const char *target_name(const struct plan *plan)
{
    return plan->projection->scenario.target->name;
}

static const char *outcome_text(const struct sheet *sheet)
{
    struct arena *arena = sheet->arena;
    const struct job_estimate *job = &sheet->plan->projection->job;
    if (isnan(job->cpu_seconds))
        return arena_format(
            arena,
            "That takes an estimated %s there. The gain is unknown, since the profile has no CPU times.",
            text_seconds(arena, job->offloaded_seconds));
    const char *text = arena_format(
        arena, "The job then takes an estimated %s (%s to %s), against %s: %s%s %s.",
        text_seconds(arena, job->projected_seconds), text_seconds(arena, job->low_seconds),
        text_seconds(arena, job->high_seconds), study_cpu_time(arena, sheet->study),
        profile_has_regions(sheet->wording.profile) ? "at best " : "",
        text_factor(arena, fmax(job->speedup, 1 / job->speedup)), job->speedup >= 1 ? "faster" : "slower");
    if (job->startup_seconds < NOTABLE_STARTUP * job->projected_seconds)
        return text;
    return arena_format(arena, "%s Starting the device adds %s to each run.", text,
                        text_seconds(arena, job->startup_seconds));
}

static const char *answer(const struct sheet *sheet)
{
    const struct plan *plan = sheet->plan;
    if (!plan->steps.count)
        return arena_format(sheet->arena, "no loop that is known to be parallel is worth porting to %s.",
                            target_name(plan));
    return arena_format(sheet->arena, "port %s to %s, in %s. %s",
                        text_counted(sheet->arena, (double)plan->projection->kernels.count, "loop", "loops"),
                        target_name(plan),
                        text_counted(sheet->arena, (double)plan->steps.count, "step", "steps"),
                        outcome_text(sheet));
}

/* A step's loops are sorted by place, so those of one function are neighbours. */
static name_list step_parts(const struct sheet *sheet, index_list loops)
{
    name_list parts = {0};
    for (size_t first = 0, next; first < loops.count; first = next) {
        const struct place *place = &loop_of(sheet, loops.items[first])->source.place;
        next = first + 1;
        while (next < loops.count && same_function(place, &loop_of(sheet, loops.items[next])->source.place))
            next++;
        const char *part = *place->function ? place->function : wording_file(&sheet->wording, place->file);
        if (next > first + 1)
            part = arena_format(sheet->arena, "%s (%zu loops)", part, next - first);
        *LIST_PUSH(sheet->arena, parts) = loops.count == 1 ? loop_name(sheet, loops.items[0]) : part;
    }
    return parts;
}

static void print_steps(const struct sheet *sheet)
{
    static const struct column columns[] = {
        {"Step", ALIGN_RIGHT},
        {"Job time", ALIGN_RIGHT},
        {"Speed-up", ALIGN_RIGHT},
        {"CPU left", ALIGN_RIGHT},
        {"Transfers", ALIGN_RIGHT},
        {"Port", ALIGN_WRAPPED},
        {0},
    };
    struct arena *arena = sheet->arena;
    struct table table = {.arena = arena, .columns = columns, .indent = 2};
    LIST_EACH (step, sheet->plan->steps) {
        name_list loops = step_parts(sheet, step->loops);
        table_add(
            &table,
            (struct table_row){
                .cells = {text_count(arena, (double)table.rows.count + 1),
                          text_seconds(arena, step->job.projected_seconds),
                          text_factor(arena, step->job.speedup), text_seconds(arena, step->job.host_seconds),
                          text_seconds(arena, step->job.transfer_seconds),
                          plan_list_text(arena, loops, sheet->all ? SIZE_MAX : STEP_LOOP_LIMIT)}});
    }
    say(sheet, "", arena_format(arena, "The job after each step, estimated on %s", target_name(sheet->plan)));
    table_print(&table, sheet->stream);
    fputc('\n', sheet->stream);
}

static void print_holdbacks(const struct sheet *sheet)
{
    static const struct column columns[] = {{"Loop", ALIGN_LEFT},
                                            {"CPU time", ALIGN_RIGHT},
                                            {"Copies", ALIGN_RIGHT},
                                            {"Why it stays", ALIGN_WRAPPED},
                                            {0}};
    struct table table = {.arena = sheet->arena, .columns = columns, .indent = 2};
    LIST_EACH (holdback, sheet->plan->holdbacks)
        table_add(&table,
                  (struct table_row){
                      .cells = {wording_place(&sheet->wording, &loop_of(sheet, holdback->loop)->source.place),
                                text_seconds(sheet->arena, holdback->host_seconds),
                                text_seconds(sheet->arena, holdback->copy_seconds),
                                plan_holdback_text(&sheet->wording, sheet->plan, holdback)}});
    if (!table.rows.count)
        return;
    fputs("What holds the job back on the CPU (copies are estimated)\n", sheet->stream);
    table_print(&table, sheet->stream);
    fputc('\n', sheet->stream);
}

static void print_directive(const struct sheet *sheet, const struct directive *directive, bool with_place)
{
    struct place place = {directive->file, "", directive->line, 0};
    if (with_place)
        say(sheet, "  ",
            arena_format(sheet->arena, "%s %s", directive_comes_after(directive) ? "After" : "Before",
                         wording_place(&sheet->wording, &place)));
    LIST_EACH (line, directive->lines)
        fprintf(sheet->stream, "      %s\n", text_printable(sheet->arena, *line));
}

static void print_tasks(const struct sheet *sheet, uint32_t kernel, task_list tasks, size_t limit)
{
    for (size_t i = 0; i < tasks.count && (sheet->all || i < limit); i++)
        say(sheet, "    - ", plan_task_text(&sheet->wording, sheet->plan, kernel, &tasks.items[i]));
    if (!sheet->all && tasks.count > limit)
        fprintf(sheet->stream, "    ... and %zu more; --all shows them.\n", tasks.count - limit);
}

/* Those after the loop's own. Neighbours that are spelled alike, as atomics are, are shown once. */
static void print_inner_directives(const struct sheet *sheet, directive_list directives)
{
    name_list places = {0};
    for (size_t i = 1; i < directives.count; i++) {
        const struct directive *own = &directives.items[i];
        bool same_file = places.count && strcmp(own->file, own[-1].file) == 0;
        *LIST_PUSH(sheet->arena, places) =
            same_file ? arena_format(sheet->arena, "%u", own->line)
                      : wording_place(&sheet->wording, &(struct place){own->file, "", own->line, 0});
        if (i + 1 < directives.count && strcmp(own->text, own[1].text) == 0)
            continue;
        say(sheet, "    and before ", plan_list_text(sheet->arena, places, SIZE_MAX));
        print_directive(sheet, own, false);
        places.count = 0;
    }
}

static void print_kernel(const struct sheet *sheet, size_t step, const struct kernel_port *port)
{
    struct arena *arena = sheet->arena;
    const struct loop_outcome *outcome = &sheet->plan->projection->outcomes[port->loop];
    const struct program_loop *loop = loop_of(sheet, port->loop);
    const char *verdict =
        loop->region ? "a counted region"
                     : arena_format(arena, "%s, %s", parallelism_name(loop->source.verdict.parallelism),
                                    plan_evidence_name(loop));
    say(sheet, arena_format(arena, "  Step %zu: ", step),
        arena_format(arena, "%s (%s%s)", loop_name(sheet, port->loop), verdict,
                     outcome->saves_copies ? "; it saves copies" : ""));
    if (port->directives.count)
        print_directive(sheet, port->directives.items, false);
    print_inner_directives(sheet, port->directives);
    print_tasks(sheet, port->loop, port->tasks, SIZE_MAX);
}

static void print_kernels(const struct sheet *sheet)
{
    const struct plan *plan = sheet->plan;
    size_t shown = 0, limit = sheet->all ? SIZE_MAX : USUAL_KERNEL_LIMIT;
    fputs("Directives, each to go before its loop; a dash marks work to do by hand\n", sheet->stream);
    for (size_t step = 0; step < plan->advised_steps; step++)
        for (size_t i = 0; i < plan->steps.items[step].loops.count && shown < limit; i++)
            print_kernel(sheet, step + 1, &plan->port.kernels.items[shown++]);
    if (shown < plan->port.kernels.count)
        fprintf(sheet->stream, "  ... and %zu more; --all shows them.\n", plan->port.kernels.count - shown);
    fputc('\n', sheet->stream);
}

static bool same_stretch(const struct data_region *a, const struct data_region *b)
{
    return place_compare(&a->first, &b->first) == 0 && place_compare(&a->last, &b->last) == 0;
}

static void print_arrays(const struct sheet *sheet, const struct data_region *first,
                         const struct data_region *end, bool in, bool back)
{
    static const char *const leads[2][2] = {{"      allocate:     ", "      copy back:    "},
                                            {"      copy in:      ", "      in and back:  "}};
    struct arena *arena = sheet->arena;
    name_list names = {0};
    double bytes = 0;
    for (const struct data_region *region = first; region < end; region++)
        if (region->copied_in == in && region->copied_back == back) {
            *LIST_PUSH(arena, names) = plan_region_name(&sheet->wording, region);
            bytes += region->bytes;
        }
    if (names.count)
        say(sheet, leads[in][back],
            arena_format(arena, "%s (%s)",
                         plan_list_text(arena, names, sheet->all ? SIZE_MAX : USUAL_NAME_LIMIT),
                         text_bytes(arena, bytes)));
}

/* Those with one stretch, from `first` on. Returns the one after them. */
static const struct data_region *print_stretch(const struct sheet *sheet, const struct data_region *first)
{
    struct arena *arena = sheet->arena;
    const struct data_region *end = sheet->plan->port.regions.items + sheet->plan->port.regions.count,
                             *next = first;
    say(sheet, "  ",
        first->first.line
            ? arena_format(arena, "%s to %u in %s", wording_place(&sheet->wording, &first->first),
                           first->last.line, first->first.function)
            : "Throughout");
    for (const struct data_region *alike = first; alike < end && same_stretch(alike, first); alike = next) {
        while (next < end && same_stretch(next, first) && next->obstacle == alike->obstacle)
            next++;
        print_arrays(sheet, alike, next, true, false);
        print_arrays(sheet, alike, next, true, true);
        print_arrays(sheet, alike, next, false, true);
        print_arrays(sheet, alike, next, false, false);
        if (alike->obstacle != MAP_WRITTEN)
            say(sheet, "    - ",
                arena_format(arena, "No directive: %s.", plan_obstacle_text(alike->obstacle)));
    }
    return next;
}

static void print_data(const struct sheet *sheet)
{
    const struct port_advice *port = &sheet->plan->port;
    if (!port->regions.count)
        return;
    fprintf(sheet->stream, "Data that stays on the device, once step %zu is done\n",
            sheet->plan->advised_steps);
    const struct data_region *next = port->regions.items, *end = next + port->regions.count;
    for (size_t shown = 0; next < end && (sheet->all || shown < USUAL_REGION_LIMIT); shown++)
        next = print_stretch(sheet, next);
    if (next < end)
        fprintf(sheet->stream, "  ... and %td more; --all shows them.\n", end - next);
    LIST_EACH (directive, port->data_directives)
        print_directive(sheet, directive, true);
    print_tasks(sheet, NO_LOOP, port->data_tasks, USUAL_REGION_LIMIT);
    fputc('\n', sheet->stream);
}

static void print_basis(const struct sheet *sheet, const struct plan *plans)
{
    struct arena *arena = sheet->arena;
    const char *others = "";
    for (const struct plan *plan = plans; plan < plans + sheet->study->projections.count; plan++)
        if (plan != sheet->plan)
            others = text_join(
                arena, others, "; ",
                arena_format(arena, "%s, %s with %s", target_name(plan),
                             text_seconds(arena, plan->projection->job.projected_seconds),
                             text_counted(arena, (double)plan->projection->kernels.count, "loop", "loops")));
    if (*others)
        say(sheet, "Others:   ", arena_format(arena, "%s (estimated; --target shows their plans)", others));
    print_scaled_size(&sheet->wording, sheet->stream);
    say(sheet, "CPU:      ", wording_cpu_timing(&sheet->wording));
    say(sheet, "Assumed:  ", study_assumptions_text(arena, sheet->study));
    if (sheet->plan->steps.count)
        say(sheet, "Check:    ",
            "verdicts that are not proven, and all copies, hold for the code that this input ran: a result "
            "that it never read is not copied back. Compare the results after each step.");
}

void report_plan_text(struct arena *arena, const struct study *study, const struct plan *plans, bool all,
                      FILE *stream)
{
    struct sheet sheet = {arena, wording_for(arena, study->program->profile),
                          study, &plans[study_best(study) - study->projections.items],
                          all,   stream};
    say(&sheet, "", arena_format(arena, "%s: %s", wording_command(&sheet.wording), answer(&sheet)));
    fputc('\n', stream);
    print_profile_warnings(&sheet.wording, stream);
    print_warnings(arena, plan_warnings(&sheet.wording, sheet.plan), stream);
    if (sheet.plan->steps.count)
        print_steps(&sheet);
    print_holdbacks(&sheet);
    if (sheet.plan->steps.count)
        print_kernels(&sheet);
    print_data(&sheet);
    print_basis(&sheet, plans);
}
