#include "tests/profiler/oracle.h"

#include <string.h>

enum touch { TOUCH_READ = 1, TOUCH_ASSIGN = 2, TOUCH_ADD = 4, TOUCH_MULTIPLY = 8 };

/* Of one element, in the current call of the loop at one level. Iterations count from 1. */
struct history {
    uint32_t touched_in, assigned_in, written_in; /* the latest iteration that did so */
    uint8_t touches;
    bool shared;  /* several iterations touched it */
    bool needed;  /* some iteration used a value that it had not assigned */
    bool exposed; /* the first touch used its value */
    bool fixed;   /* reached through a subscript that does not change in the loop */
};

struct cell {
    struct history levels[NEST_LEVELS];
    /* Bits of the loops that are sequential if its present value is used. */
    uint8_t lost_by_element, lost_by_array;
};

struct oracle {
    struct arena arena;
    const struct nest *nest;
    struct truth *truths;
    struct cell *cells[NEST_ARRAYS];
    long variables[NEST_LEVELS];
    uint32_t iterations[NEST_LEVELS];
    LIST(struct cell *) touched[NEST_LEVELS][NEST_ARRAYS];
};

static long evaluate(const struct oracle *oracle, const struct affine *affine)
{
    long value = affine->constant;
    for (int l = 0; l < NEST_LEVELS; l++)
        value += affine->factors[l] * oracle->variables[l];
    return value;
}

static void restrict_to(enum freedom *freedom, enum freedom limit)
{
    if (limit > *freedom)
        *freedom = limit;
}

static void use_value(struct oracle *oracle, const struct cell *cell)
{
    for (int loop = 0; cell->lost_by_array >> loop; loop++) {
        if (cell->lost_by_element >> loop & 1)
            oracle->truths[loop].by_element = FREEDOM_SEQUENTIAL;
        if (cell->lost_by_array >> loop & 1)
            oracle->truths[loop].by_array = FREEDOM_SEQUENTIAL;
    }
}

static void record(struct history *history, uint32_t iteration, enum touch touch)
{
    if (!history->touches)
        history->exposed = touch != TOUCH_ASSIGN;
    else if (history->touched_in != iteration)
        history->shared = true;
    if (touch == TOUCH_ASSIGN)
        history->assigned_in = iteration;
    if (touch != TOUCH_READ)
        history->written_in = iteration;
    history->needed |= history->assigned_in != iteration;
    history->touches |= touch;
    history->touched_in = iteration;
}

static void touch_element(struct oracle *oracle, const struct element *element, enum touch touch, int level)
{
    long index = evaluate(oracle, &element->index);
    if (element->indirect)
        index = table_entry(index);
    assert_in_range(index, 0, oracle->nest->lengths[element->array] - 1);
    struct cell *cell = &oracle->cells[element->array][index];
    if (touch != TOUCH_ASSIGN)
        use_value(oracle, cell);
    if (touch != TOUCH_READ)
        cell->lost_by_element = cell->lost_by_array = 0;
    bool fixed = true;
    for (int l = level; l >= 0; l--) {
        fixed = fixed && !element->index.factors[l];
        cell->levels[l].fixed |= fixed;
        if (!cell->levels[l].touches)
            *LIST_PUSH(&oracle->arena, oracle->touched[l][element->array]) = cell;
        record(&cell->levels[l], oracle->iterations[l], touch);
    }
}

/* Returns its flops. */
static uint64_t run_statement(struct oracle *oracle, const struct step *step, int level)
{
    static const enum touch touches[] = {
        [FORM_ASSIGN] = TOUCH_ASSIGN, [FORM_ADD] = TOUCH_ADD, [FORM_MULTIPLY] = TOUCH_MULTIPLY};
    long tested = evaluate(oracle, &step->tested);
    const bool passes[GUARD_COUNT] = {true, tested > 0, tested % 3 != 0, table_entry(tested) % 2 != 0};
    if (!passes[step->guard])
        return 0;
    for (int i = 0; i < source_count(step); i++)
        touch_element(oracle, &step->sources[i], TOUCH_READ, level);
    touch_element(oracle, &step->target, touches[step->form], level);
    return step->form == FORM_ASSIGN ? 3 : 2;
}

static bool is_scratch(const struct history *history)
{
    return history->shared && !history->needed;
}

static enum freedom freedom_of(const struct history *history)
{
    if (!history->shared || !history->written_in || is_scratch(history))
        return FREEDOM_PARALLEL;
    return history->touches == TOUCH_ADD || history->touches == TOUCH_MULTIPLY ? FREEDOM_UPDATES
                                                                               : FREEDOM_SEQUENTIAL;
}

static void keep_larger(uint64_t *kept, uint64_t value)
{
    if (value > *kept)
        *kept = value;
}

static void keep_largest(struct footprint *kept, struct footprint bytes)
{
    keep_larger(&kept->touched, bytes.touched);
    keep_larger(&kept->read, bytes.read);
    keep_larger(&kept->written, bytes.written);
    keep_larger(&kept->exposed, bytes.exposed);
}

static void add_element(struct footprint *bytes, const struct history *history, bool read, uint64_t width)
{
    bytes->touched += width;
    bytes->read += read ? width : 0;
    bytes->written += history->written_in ? width : 0;
    bytes->exposed += history->exposed ? width : 0;
}

static void measure_call(const struct oracle *oracle, int level, int array, struct truth *truth)
{
    uint64_t width = oracle->nest->single ? sizeof(float) : sizeof(double);
    struct footprint all = {0}, least = {0};
    LIST_EACH (cell, oracle->touched[level][array]) {
        const struct history *history = &(*cell)->levels[level];
        add_element(&all, history, history->touches != TOUCH_ASSIGN, width);
        add_element(&least, history, history->exposed, history->fixed ? 0 : width);
    }
    keep_largest(&truth->largest[array], all);
    keep_largest(&truth->least[array], least);
}

static void judge_call(struct oracle *oracle, int loop, int array)
{
    int level = oracle->nest->loops[loop].level;
    bool holds_scratch = false;
    LIST_EACH (cell, oracle->touched[level][array])
        holds_scratch |= is_scratch(&(*cell)->levels[level]);
    LIST_EACH (cell, oracle->touched[level][array]) {
        struct history *history = &(*cell)->levels[level];
        restrict_to(&oracle->truths[loop].by_element, freedom_of(history));
        restrict_to(&oracle->truths[loop].by_array, freedom_of(history));
        bool early = history->written_in && history->written_in != oracle->iterations[level];
        (*cell)->lost_by_element |= (early && is_scratch(history)) << loop;
        (*cell)->lost_by_array |= (early && holds_scratch) << loop;
        *history = (struct history){0};
    }
    oracle->touched[level][array].count = 0;
}

/* Returns its flops. */
static uint64_t run_loop(struct oracle *oracle, int index)
{
    const struct nest_loop *loop = &oracle->nest->loops[index];
    struct truth *truth = &oracle->truths[index];
    long first = evaluate(oracle, &loop->first), last = evaluate(oracle, &loop->last);
    uint64_t flops = 0;
    uint32_t *trips = &oracle->iterations[loop->level];
    *trips = 0;
    for (long value = loop->stride > 0 ? first : last; value >= first && value <= last;
         value += loop->stride) {
        oracle->variables[loop->level] = value;
        ++*trips;
        for (const struct step *step = loop->steps; step != loop->steps + loop->step_count; step++)
            flops += step->loop ? run_loop(oracle, step->loop) : run_statement(oracle, step, loop->level);
    }
    for (int array = 0; array < NEST_ARRAYS; array++) {
        measure_call(oracle, loop->level, array, truth);
        judge_call(oracle, index, array);
    }
    truth->calls++;
    truth->iterations += *trips;
    truth->flops += flops;
    keep_larger(&truth->most_trips, *trips);
    return flops;
}

void oracle_run(const struct nest *nest, struct truth truths[NEST_LOOPS])
{
    struct oracle oracle = {.nest = nest, .truths = memset(truths, 0, NEST_LOOPS * sizeof *truths)};
    for (int array = 0; array < NEST_ARRAYS; array++)
        oracle.cells[array] = ARENA_NEW(&oracle.arena, struct cell, (size_t)nest->lengths[array]);
    run_loop(&oracle, 0);
    for (int array = ARRAY_FIRST; array <= ARRAY_SECOND; array++)
        for (long i = 0; i < nest->lengths[array]; i++)
            use_value(&oracle, &oracle.cells[array][i]);
    arena_free(&oracle.arena);
}
