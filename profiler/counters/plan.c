#include "profiler/counters/plan.h"

#include "profiler/counters/record.h"

#include <string.h>

/* Where runs are limited, the last go first. */
static const enum counter_kind by_importance[COUNTER_COUNT] = {
    COUNTER_FLOPS,    COUNTER_FP64_FLOPS, COUNTER_DRAM_BYTES, COUNTER_FP32_FLOPS,
    COUNTER_L3_BYTES, COUNTER_L2_BYTES,   COUNTER_LOADS,      COUNTER_STORES};

enum precisions { PRECISIONS_APART, PRECISIONS_TOGETHER };

static bool is_flops(enum counter_kind counter)
{
    return counter == COUNTER_FLOPS || counter == COUNTER_FP64_FLOPS || counter == COUNTER_FP32_FLOPS;
}

static bool is_wanted(const struct plan *plan, enum counter_kind counter, enum precisions precisions)
{
    if (!is_flops(counter))
        return !plan->limits.only_flops;
    return !plan->table.builtin || (counter == COUNTER_FLOPS) == (precisions == PRECISIONS_TOGETHER);
}

static struct planned_formula *best_formula(const struct plan *plan, enum counter_kind counter)
{
    struct planned_formula *best = NULL;
    LIST_EACH (formula, plan->formulas)
        if (formula->written.counter == counter && !formula->refusal.cause && (!best || best->written.proxy))
            best = formula;
    return best;
}

const struct planned_event *plan_event(const struct plan *plan, const char *name)
{
    LIST_EACH (event, plan->events)
        if (strcmp(event->name, name) == 0)
            return event;
    return NULL;
}

static void choose(struct arena *arena, struct plan *plan, enum precisions precisions)
{
    plan->events.count = 0;
    if (plan->heartbeat)
        LIST_PUSH(arena, plan->events)->name = plan->heartbeat;
    for (const enum counter_kind *counter = by_importance; counter < by_importance + COUNTER_COUNT;
         counter++) {
        plan->chosen[*counter] = is_wanted(plan, *counter, precisions) ? best_formula(plan, *counter) : NULL;
        if (plan->chosen[*counter])
            LIST_EACH (term, plan->chosen[*counter]->expanded.terms)
                if (!plan_event(plan, term->event))
                    LIST_PUSH(arena, plan->events)->name = term->event;
    }
}

/* Software-defined events exist only in the program, take no counter, and all go into the first run. */
static struct probed_event *ask(struct arena *arena, struct plan *plan, struct error *error)
{
    word_list hardware = {0};
    LIST_EACH (event, plan->events)
        if (!event_is_software(event->name))
            words_add(arena, &hardware, event->name);
    if (!machine_probe(arena, hardware, plan->heartbeat, &plan->papi, error))
        return NULL;
    struct probed_event *answers = ARENA_NEW(arena, struct probed_event, plan->events.count);
    for (size_t i = 0, asked = 0; i < plan->events.count; i++) {
        bool software = event_is_software(plan->events.items[i].name);
        if (!software)
            answers[i] = plan->papi.events[asked++];
        if (!plan->papi.version || (software && !plan->papi.software))
            answers[i].error = "not built";
    }
    return answers;
}

static bool refuse_impossible(struct arena *arena, const struct plan *plan, struct planned_formula *formula,
                              const struct probed_event *answers)
{
    LIST_EACH (term, formula->expanded.terms) {
        const struct probed_event *answer = &answers[plan_event(plan, term->event) - plan->events.items];
        if (answer->error)
            formula->refusal = machine_explain(arena, &plan->papi, term->event, answer);
        else if (answer->machine_wide && plan->limits.shared_machine)
            formula->refusal = (struct refusal){
                arena_format(arena, "%s counts the whole machine, and so the other ranks too", term->event),
                "profile one rank without the launcher"};
        if (formula->refusal.cause)
            return true;
    }
    return false;
}

static bool refuse_surplus(struct arena *arena, const struct plan *plan, struct planned_formula *formula,
                           const struct probed_event *answers)
{
    LIST_EACH (term, formula->expanded.terms) {
        size_t index = (size_t)(plan_event(plan, term->event) - plan->events.items), before = 0;
        for (size_t i = 0; i < index; i++)
            before += answers[i].run == answers[index].run;
        formula->no_room |= answers[index].run >= plan->limits.most_runs;
        if (before + 1 >= RECORD_EVENTS)
            formula->refusal =
                (struct refusal){arena_format(arena, "one run cannot hold over %d events", RECORD_EVENTS - 1),
                                 "give fewer with --events"};
    }
    if (formula->no_room)
        formula->refusal = (struct refusal){
            arena_format(arena, "the processor has too few counters to fit more events into %u run%s",
                         plan->limits.most_runs, plan->limits.most_runs == 1 ? "" : "s"),
            plan->limits.shared_machine ? "a launcher allows only one run, so profile one rank without it"
                                        : "allow more with --max-runs"};
    return formula->refusal.cause;
}

/* Dropping one formula makes room, so only the most important of those without any is dropped at a time. */
static bool refuse_some(struct arena *arena, struct plan *plan, const struct probed_event *answers)
{
    bool refused = plan->heartbeat && answers[0].error;
    for (int counter = 0; counter < COUNTER_COUNT; counter++)
        if (plan->chosen[counter])
            refused |= refuse_impossible(arena, plan, plan->chosen[counter], answers);
    if (plan->heartbeat && answers[0].error)
        plan->heartbeat = NULL;
    for (int i = 0; i < COUNTER_COUNT && !refused; i++)
        refused = plan->chosen[by_importance[i]] &&
                  refuse_surplus(arena, plan, plan->chosen[by_importance[i]], answers);
    return refused;
}

static void number_events(struct plan *plan, const struct probed_event *answers)
{
    size_t first = plan->heartbeat ? 1 : 0;
    plan->runs = 0;
    for (size_t i = first; i < plan->events.count; i++) {
        struct planned_event *event = &plan->events.items[i];
        event->run = answers[i].run;
        event->number = (uint32_t)first;
        for (size_t earlier = first; earlier < i; earlier++)
            event->number += answers[earlier].run == event->run;
        plan->runs = event->run < plan->runs ? plan->runs : event->run + 1;
    }
}

static bool arrange(struct arena *arena, struct plan *plan, enum precisions precisions, struct error *error)
{
    LIST_EACH (formula, plan->formulas)
        if (formula->no_room)
            *formula = (struct planned_formula){formula->written, .expanded = formula->expanded};
    for (;;) {
        choose(arena, plan, precisions);
        bool nothing = plan->events.count == (plan->heartbeat ? 1 : 0);
        const struct probed_event *answers = nothing ? NULL : ask(arena, plan, error);
        if (!nothing && !answers)
            return false;
        if (nothing || !refuse_some(arena, plan, answers)) {
            number_events(plan, answers);
            return true;
        }
    }
}

static bool lacks_room(const struct plan *plan, enum counter_kind counter)
{
    LIST_EACH (formula, plan->formulas)
        if (formula->written.counter == counter && formula->no_room)
            return !plan->chosen[counter];
    return false;
}

/* Counting the precisions together takes fewer events, and on some processors is the only way. */
bool plan_arrange(struct arena *arena, struct plan *plan, struct error *error)
{
    bool can_join = plan->table.builtin && best_formula(plan, COUNTER_FLOPS);
    bool can_part = best_formula(plan, COUNTER_FP64_FLOPS) && best_formula(plan, COUNTER_FP32_FLOPS);
    if (can_part || !can_join) {
        if (!arrange(arena, plan, PRECISIONS_APART, error))
            return false;
        if (!can_join || (plan->chosen[COUNTER_FP64_FLOPS] && plan->chosen[COUNTER_FP32_FLOPS] &&
                          !lacks_room(plan, COUNTER_DRAM_BYTES)))
            return true;
    }
    return arrange(arena, plan, PRECISIONS_TOGETHER, error) &&
           (plan->chosen[COUNTER_FLOPS] || arrange(arena, plan, PRECISIONS_APART, error));
}

static struct planned_formula expand(struct arena *arena, const struct formula *written)
{
    struct planned_formula formula = {*written, .expanded = {written->counter, .proxy = written->proxy}};
    LIST_EACH (term, written->terms) {
        word_list events = machine_expand(arena, term->event);
        if (!events.count)
            formula.refusal = (struct refusal){"the kernel shows no counters for the memory controllers",
                                               "use a physical Intel server"};
        LIST_EACH (event, events)
            *LIST_PUSH(arena, formula.expanded.terms) = (struct term){*event, term->weight};
    }
    return formula;
}

static bool find_table(struct arena *arena, const char *path, struct plan *plan, struct error *error)
{
    struct bytes text;
    if (path)
        return file_read(arena, path, EVENTS_FILE_BYTES, &text, error) &&
               events_parse(arena, path, text, &plan->table, error);
    return machine_probe(arena, (word_list){0}, false, &plan->papi, error) &&
           events_for_pmus(arena, plan->papi.pmus, &plan->table, error);
}

bool plan_start(struct arena *arena, const char *events_path, struct plan_limits limits, struct plan *plan,
                struct error *error)
{
    *plan = (struct plan){.limits = limits};
    if (!find_table(arena, events_path, plan, error))
        return false;
    if (plan->table.heartbeat && !event_is_software(plan->table.heartbeat))
        plan->heartbeat = plan->table.heartbeat;
    LIST_EACH (formula, plan->table.formulas)
        *LIST_PUSH(arena, plan->formulas) = expand(arena, formula);
    if (!plan_arrange(arena, plan, error))
        return false;
    bool hardware = false;
    LIST_EACH (event, plan->events)
        hardware |= plan->runs && !event_is_software(event->name);
    plan->pinned = hardware && machine_pin_to_counted_cores();
    return true;
}

word_list plan_run_events(struct arena *arena, const struct plan *plan, uint32_t run)
{
    word_list names = {0};
    LIST_EACH (event, plan->events)
        if (event->run == run || (plan->heartbeat && event == plan->events.items))
            words_add(arena, &names, event->name);
    return names;
}

/* The cause is NULL if the counter has a chosen formula, or was not wanted. */
static struct refusal plan_refusal(const struct plan *plan, enum counter_kind counter)
{
    struct refusal refusal = {0};
    LIST_EACH (formula, plan->formulas)
        if (formula->written.counter == counter && (!refusal.cause || formula->written.proxy))
            refusal = formula->refusal;
    return plan->chosen[counter] ? (struct refusal){0} : refusal;
}

struct refusal plan_first_refusal(const struct plan *plan)
{
    for (int i = 0; i < COUNTER_COUNT; i++)
        if (plan_refusal(plan, by_importance[i]).cause)
            return plan_refusal(plan, by_importance[i]);
    return (struct refusal){"the event table has no floating-point events", "give some with --events"};
}

static const struct formula *written_formula(const struct plan *plan, enum counter_kind counter)
{
    const struct formula *found = NULL;
    LIST_EACH (formula, plan->formulas)
        if (formula->written.counter == counter && (!found || formula->written.proxy))
            found = &formula->written;
    return plan->chosen[counter] ? &plan->chosen[counter]->written : found;
}

struct counting plan_describe(struct arena *arena, const struct plan *plan, enum counting_kind kind)
{
    struct counting counting = {kind, plan->table.name, plan->self_tested, plan->runs, .repeats = 1};
    bool counts_flops = plan->chosen[COUNTER_FP64_FLOPS] || plan->chosen[COUNTER_FP32_FLOPS];
    for (enum counter_kind counter = 0; counter < COUNTER_COUNT; counter++) {
        struct refusal refusal = plan_refusal(plan, counter);
        const struct formula *formula = written_formula(plan, counter);
        bool spare = counter == COUNTER_FLOPS && plan->table.builtin && counts_flops;
        if (plan->chosen[counter] || (refusal.cause && !spare))
            *LIST_PUSH(arena, counting.sources) = (struct counter_source){
                counter, formula_text(arena, formula), formula->proxy,
                refusal.cause ? arena_format(arena, "%s; %s", refusal.cause, refusal.fix) : ""};
    }
    if (plan->table.builtin && !written_formula(plan, COUNTER_FLOPS))
        *LIST_PUSH(arena, counting.sources) = (struct counter_source){
            COUNTER_FLOPS, "", false,
            "this processor has no event that counts them truly; build the program with offgauge-cc"};
    return counting;
}
