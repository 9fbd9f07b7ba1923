#include "tests/profiler/nests.h"

#include <math.h>

struct generator {
    uint64_t state;
    struct nest nest;
    int depth;
    long extents[NEST_LEVELS]; /* each variable stays below its own */
    long pitches[NEST_LEVELS]; /* give each iteration an element of its own */
    long margin;               /* added to every subscript, so that none is negative */
    struct nest_loop shapes[NEST_LEVELS];
    LIST(struct element) targets;
};

/* From 0 to count - 1, by SplitMix64. */
static long pick(struct generator *generator, long count)
{
    uint64_t bits = generator->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (long)((bits ^ bits >> 31) % (uint64_t)count);
}

static bool chance(struct generator *generator, long percent)
{
    return pick(generator, 100) < percent;
}

static struct nest_loop choose_shape(struct generator *generator, int level)
{
    static const long strides[] = {1, 1, 1, 1, -1, 2, -2};
    struct nest_loop shape = {.level = level, .last.constant = generator->extents[level] - 1};
    shape.stride = strides[pick(generator, ARRAY_LENGTH(strides))];
    shape.first.constant = pick(generator, 2);
    if (level == 0 || chance(generator, 65))
        return shape;
    long outer = pick(generator, level);
    if (generator->extents[outer] > generator->extents[level] || chance(generator, 50))
        shape.first.factors[outer] = 1;
    else
        shape.last.constant = 0, shape.last.factors[outer] = 1;
    return shape;
}

static void choose_space(struct generator *generator, long iterations)
{
    generator->depth = 1 + (int)pick(generator, NEST_LEVELS);
    long side = lround(pow((double)iterations, 1.0 / generator->depth)), pitch = 1 + chance(generator, 25);
    for (int level = 0; level < generator->depth; level++) {
        generator->extents[level] = side - pick(generator, side / 4 + 1);
        generator->shapes[level] = choose_shape(generator, level);
    }
    bool by_columns = chance(generator, 25);
    for (int i = 0; i < generator->depth; i++) {
        int level = by_columns ? i : generator->depth - 1 - i;
        generator->pitches[level] = pitch;
        pitch *= generator->extents[level];
    }
    generator->margin = pitch + 2 * side * NEST_LEVELS;
}

/* Usually an element for each iteration; sometimes one that the iterations of some level share. */
static struct element fresh_element(struct generator *generator, enum nest_array array, int level)
{
    struct element element = {.array = array, .index.constant = generator->margin};
    bool skewed = chance(generator, 10);
    for (int l = 0; l <= level; l++)
        element.index.factors[l] = skewed ? pick(generator, 4) - 1 : generator->pitches[l];
    if (array == ARRAY_SCRATCH)
        element.index.factors[0] = 0;
    if (chance(generator, 20))
        element.index.factors[pick(generator, level + 1)] = 0;
    element.indirect = !generator->nest.affine && chance(generator, 30);
    return element;
}

/* An element that some statement writes, a neighbour of it, or one far from it. */
static struct element related_element(struct generator *generator, int level)
{
    struct element element = generator->targets.items[pick(generator, (long)generator->targets.count)];
    for (int l = NEST_LEVELS - 1; l > level; l--)
        element.index.factors[l] = 0;
    long moved = pick(generator, level + 1), extent = generator->extents[moved];
    const long distances[] = {0, 0, 0, 0, 1, 2, extent / 2, extent - 2};
    long distance = distances[pick(generator, ARRAY_LENGTH(distances))] * generator->pitches[moved];
    element.index.constant = generator->margin + (chance(generator, 50) ? distance : -distance);
    return element;
}

static void choose_guard(struct generator *generator, struct step *step, int level)
{
    step->guard =
        generator->nest.affine ? GUARD_POSITIVE : (enum guard)(1 + pick(generator, GUARD_COUNT - 1));
    step->tested.factors[level] = 1;
    if (step->guard != GUARD_POSITIVE)
        return;
    if (level > 0 && chance(generator, 50))
        step->tested.factors[pick(generator, level)] = -1;
    else if (chance(generator, 50))
        step->tested.constant = -pick(generator, generator->extents[level] - 1);
    else
        step->tested.factors[level] = -1,
        step->tested.constant = 2 + pick(generator, generator->extents[level] - 1);
}

/* A subscript that can be negative is moved up, and the array grows to hold the largest. */
static void make_room(struct generator *generator, struct element *element)
{
    long lowest = element->index.constant, highest = lowest,
         *length = &generator->nest.lengths[element->array];
    for (int l = 0; l < NEST_LEVELS; l++)
        *(element->index.factors[l] < 0 ? &lowest : &highest) +=
            element->index.factors[l] * generator->extents[l];
    if (lowest < 0)
        element->index.constant -= lowest, highest -= lowest;
    if (highest >= *length)
        *length = highest + 1;
}

static struct step choose_statement(struct generator *generator, int level)
{
    static const enum form forms[] = {FORM_ASSIGN, FORM_ASSIGN, FORM_ASSIGN,
                                      FORM_ADD,    FORM_ADD,    FORM_MULTIPLY};
    struct step step = {.form = forms[pick(generator, ARRAY_LENGTH(forms))]};
    if (generator->targets.count && chance(generator, 15))
        step.target = related_element(generator, level);
    else
        step.target =
            fresh_element(generator, (enum nest_array)(1 + pick(generator, NEST_ARRAYS - 1)), level);
    make_room(generator, &step.target);
    *LIST_PUSH(&test_arena, generator->targets) = step.target;
    for (int i = 0; i < source_count(&step); i++) {
        step.sources[i] = chance(generator, 25) ? related_element(generator, level)
                                                : fresh_element(generator, ARRAY_INPUT, level);
        make_room(generator, &step.sources[i]);
    }
    if (chance(generator, 20))
        choose_guard(generator, &step, level);
    return step;
}

static int choose_loop(struct generator *generator, int level)
{
    int index = generator->nest.loop_count++;
    struct nest_loop *loop = &generator->nest.loops[index];
    *loop = generator->shapes[level];
    bool innermost = level == generator->depth - 1 || level == NEST_LEVELS - 1;
    if (innermost || chance(generator, 20))
        loop->steps[loop->step_count++] = choose_statement(generator, level);
    for (int children = innermost ? 0 : 1 + chance(generator, 30); children > 0; children--)
        loop->steps[loop->step_count++].loop = choose_loop(generator, level + 1);
    if (chance(generator, innermost ? 40 : 20))
        loop->steps[loop->step_count++] = choose_statement(generator, level);
    return index;
}

struct nest nest_generate(uint64_t seed, long iterations)
{
    struct generator generator = {.state = seed};
    generator.nest.single = chance(&generator, 30);
    generator.nest.pointers = chance(&generator, 50);
    generator.nest.affine = chance(&generator, 75);
    for (int array = 0; array < NEST_ARRAYS; array++)
        generator.nest.lengths[array] = generator.nest.affine ? 1 : TABLE_LENGTH;
    choose_space(&generator, iterations);
    choose_loop(&generator, 0);
    return generator.nest;
}
