#include "profiler/runtime/paint.h"

#include "profiler/runtime/pages.h"

/* 64 grains of the array. */
struct word {
    uint64_t read, written;
};

struct canvas {
    int64_t start, end; /* bytes */
    uint32_t grain_log2;
    struct word *words;
    struct footprint grains;
    bool reading, writing;
    uint64_t steps;
};

struct repeat {
    int64_t step, count;
};

static inline uint64_t count_bits(uint64_t bits)
{
    return !bits ? 0 : bits == UINT64_MAX ? 64 : (uint64_t)__builtin_popcountll(bits);
}

static inline void paint_word(struct canvas *canvas, struct word *word, uint64_t mask)
{
    uint64_t fresh = count_bits(mask & ~(word->read | word->written));
    canvas->grains.touched += fresh;
    if (canvas->reading) {
        canvas->grains.exposed += fresh;
        canvas->grains.read += count_bits(mask & ~word->read);
        word->read |= mask;
    }
    if (canvas->writing) {
        canvas->grains.written += count_bits(mask & ~word->written);
        word->written |= mask;
    }
    canvas->steps++;
}

/* Only the grains that `pattern` has in each word. */
static void paint_run(struct canvas *canvas, int64_t from, int64_t to, uint64_t pattern)
{
    from = from > canvas->start ? from : canvas->start;
    to = to < canvas->end ? to : canvas->end;
    if (from >= to)
        return;
    uint64_t first = (uint64_t)(from - canvas->start) >> canvas->grain_log2;
    uint64_t last = (uint64_t)(to - 1 - canvas->start) >> canvas->grain_log2;
    for (uint64_t word = first / 64; word <= last / 64; word++) {
        uint64_t mask = pattern & (word == first / 64 ? UINT64_MAX << first % 64 : UINT64_MAX);
        paint_word(canvas, &canvas->words[word],
                   word == last / 64 ? mask & UINT64_MAX >> (63 - last % 64) : mask);
    }
}

/* For a step that divides a word. */
static uint64_t pattern_of(const struct canvas *canvas, int64_t base, int64_t width, int64_t step)
{
    uint64_t pattern = 0, shift = (uint64_t)((base - canvas->start) >> canvas->grain_log2) % 64;
    for (int64_t grain = 0; grain < 64; grain += step >> canvas->grain_log2)
        pattern |= ((UINT64_C(1) << (width >> canvas->grain_log2)) - 1) << grain;
    return shift ? pattern << shift | pattern >> (64 - shift) : pattern;
}

static void paint_repeats(struct canvas *canvas, const struct repeat *repeats, uint32_t count, int64_t base,
                          int64_t width)
{
    if (!count)
        paint_run(canvas, base, base + width, UINT64_MAX);
    else if (count == 1 && width < repeats->step && (INT64_C(64) << canvas->grain_log2) % repeats->step == 0)
        paint_run(canvas, base, base + (repeats->count - 1) * repeats->step + width,
                  pattern_of(canvas, base, width, repeats->step));
    else
        for (int64_t i = 0; i < repeats[count - 1].count; i++)
            paint_repeats(canvas, repeats, count - 1, base + i * repeats[count - 1].step, width);
}

/* Repeats that leave no gaps become one long run, and those of one step become one repeat. */
static void paint_rectangle(struct canvas *canvas, struct repeat *repeats, uint32_t count, int64_t base,
                            int64_t width)
{
    for (uint32_t i = 1; i < count; i++) {
        for (uint32_t j = i; j > 0 && repeats[j].step < repeats[j - 1].step; j--) {
            struct repeat moved = repeats[j];
            repeats[j] = repeats[j - 1], repeats[j - 1] = moved;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct repeat *last = kept ? &repeats[kept - 1] : NULL;
        if (!last && repeats[i].step <= width)
            width += repeats[i].step * (repeats[i].count - 1);
        else if (last && repeats[i].step % last->step == 0 && repeats[i].step / last->step <= last->count)
            last->count += repeats[i].step / last->step * (repeats[i].count - 1);
        else
            repeats[kept++] = repeats[i];
    }
    paint_repeats(canvas, repeats, kept, base, width);
}

/* Takes the axes that steer others one index at a time; what is left is then a rectangle. */
static void paint_from(struct canvas *canvas, const struct box *box, uint32_t axis, int64_t *index,
                       int64_t base)
{
    for (; axis < box->axis_count && !axis_steers(box, axis); axis++)
        index[axis] = 0;
    if (axis < box->axis_count) {
        int64_t trips = axis_trips(box->axes, axis, index);
        for (index[axis] = 0; index[axis] < trips; index[axis]++)
            paint_from(canvas, box, axis + 1, index, base + index[axis] * box->axes[axis].step);
        return;
    }
    struct repeat repeats[PROFILE_LEVELS];
    uint32_t count = 0;
    for (axis = 0; axis < box->axis_count; axis++) {
        int64_t step = box->axes[axis].step, trips = axis_trips(box->axes, axis, index);
        if (!trips)
            return;
        if (axis_steers(box, axis))
            continue;
        base += step < 0 ? step * (trips - 1) : 0;
        repeats[count++] = (struct repeat){step < 0 ? -step : step, trips};
    }
    paint_rectangle(canvas, repeats, count, base, box->width);
}

static void include(struct canvas *canvas, const struct box *box, uint64_t *alignment)
{
    int64_t start = box->base, end = box->base + box->width;
    *alignment |= (uint64_t)box->base | (uint64_t)box->width;
    for (uint32_t axis = 0; axis < box->axis_count; axis++) {
        int64_t reach = box->axes[axis].step * (box->axes[axis].most_trips - 1);
        *(reach < 0 ? &start : &end) += reach;
        *alignment |= (uint64_t)box->axes[axis].step;
    }
    canvas->start = start < canvas->start ? start : canvas->start;
    canvas->end = end > canvas->end ? end : canvas->end;
}

struct footprint paint_boxes(const struct box *const *boxes, size_t count, uint64_t capacity, uint64_t *steps)
{
    struct canvas canvas = {.start = INT64_MAX, .end = 0};
    uint64_t alignment = 64;
    for (size_t i = 0; i < count; i++)
        include(&canvas, boxes[i], &alignment);
    canvas.grain_log2 = (uint32_t)__builtin_ctzll(alignment);
    canvas.start = canvas.start > 0 ? canvas.start : 0;
    canvas.end = canvas.end < (int64_t)capacity ? canvas.end : (int64_t)capacity;
    if (canvas.start >= canvas.end)
        return canvas.grains;
    size_t bytes =
        (((uint64_t)(canvas.end - canvas.start) >> canvas.grain_log2) / 64 + 1) * sizeof(struct word);
    canvas.words = pages_take(bytes, false);
    for (size_t i = 0; i < count; i++) {
        int64_t index[PROFILE_LEVELS] = {0};
        canvas.reading = boxes[i]->probe->site->kind != ACCESS_STORE;
        canvas.writing = box_stores(boxes[i]);
        paint_from(&canvas, boxes[i], 0, index, boxes[i]->base);
    }
    pages_give_back(canvas.words, bytes);
    *steps += canvas.steps + bytes / 64;
    uint32_t log2 = canvas.grain_log2;
    return (struct footprint){canvas.grains.read << log2, canvas.grains.written << log2,
                              canvas.grains.exposed << log2, canvas.grains.touched << log2};
}
