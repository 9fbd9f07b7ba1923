/* What a reader must know before trusting a projection's figures. */
#include "report/advice.h"

#include <string.h>

enum { UNDECIDED_LIMIT = 3 };

/* Of the projected job. */
static const double notable_share = 0.05;

void sentences_add(struct arena *arena, sentence_list *list, const char *sentence)
{
    LIST_EACH (known, *list)
        if (strcmp(*known, sentence) == 0)
            return;
    *LIST_PUSH(arena, *list) = sentence;
}

void print_warnings(struct arena *arena, sentence_list warnings, FILE *stream)
{
    LIST_EACH (warning, warnings)
        text_paragraph(arena, stream, "Warning: ", *warning);
    if (warnings.count)
        fputc('\n', stream);
}

struct notes {
    const struct wording *wording;
    const struct projection *projection;
    sentence_list list;
};

static void note(struct notes *notes, const char *sentence)
{
    *LIST_PUSH(notes->wording->arena, notes->list) = sentence;
}

static const struct program_loop *loop_at(const struct notes *notes, uint32_t loop)
{
    return &notes->projection->scenario.program->loops.items[loop];
}

static const char *loop_place(const struct notes *notes, uint32_t loop)
{
    return wording_place(notes->wording, &loop_at(notes, loop)->source.place);
}

static void note_unsafe(struct notes *notes, uint32_t kernel)
{
    struct arena *arena = notes->wording->arena;
    uint32_t unsafe = notes->projection->outcomes[kernel].unsafe_loop;
    if (unsafe == NO_LOOP)
        return;
    const char *subject =
        unsafe == kernel ? "it" : arena_format(arena, "the collapsed loop at %s", loop_place(notes, unsafe));
    note(notes,
         arena_format(arena, "%s is priced as --offload asks, but %s cannot run on threads as written (%s).",
                      loop_place(notes, kernel), subject,
                      advice_obstacle(notes->wording, loop_at(notes, unsafe))));
}

static void note_uncounted_call(struct notes *notes, uint32_t kernel)
{
    const struct outside_call *call = loop_at(notes, kernel)->obstacle;
    if (call && call->effect != EFFECT_BLAS)
        note(notes,
             arena_format(notes->wording->arena,
                          "The kernel at %s calls '%s' at %s, whose work is unknown and is left out of "
                          "its GPU time.",
                          loop_place(notes, kernel), call->callee,
                          wording_place(notes->wording, &call->place)));
}

static void note_memory(struct notes *notes)
{
    struct arena *arena = notes->wording->arena;
    const struct job_estimate *job = &notes->projection->job;
    const struct target *target = notes->projection->scenario.target;
    if (job->fits)
        return;
    note(notes,
         arena_format(arena,
                      "The job does not fit %s: its kernels need %s and the device has %s. Its data needs "
                      "at least %s; the figures assume that it fits %s.",
                      target->name, text_bytes(arena, job->device_bytes),
                      text_bytes(arena, target->memory_size),
                      text_counted(arena, job->cards_needed, "card", "cards"),
                      job->gpus > 1 ? text_count(arena, job->gpus) : "one"));
}

static void note_undecided(struct notes *notes)
{
    struct arena *arena = notes->wording->arena;
    const struct projection *projection = notes->projection;
    const char *places = "";
    double seconds = 0;
    for (size_t i = 0; i < projection->undecided.count; i++) {
        seconds += loop_at(notes, projection->undecided.items[i])->host_seconds;
        if (i <= UNDECIDED_LIMIT)
            places =
                text_join(arena, places, ", ",
                          i < UNDECIDED_LIMIT ? loop_place(notes, projection->undecided.items[i]) : "...");
    }
    if (projection->undecided.count && projection->automatic)
        note(notes,
             arena_format(arena,
                          "The profile cannot tell whether %s could run on a GPU (%s of the projected job), "
                          "so the gain may be larger. --assume-parallel shows how large.",
                          places, text_percent(arena, seconds / projection->job.planned_seconds)));
}

static void note_rough_prices(struct notes *notes)
{
    double count = 0;
    LIST_EACH (kernel, notes->projection->kernels)
        count += notes->projection->outcomes[*kernel].price.method == PRICING_ROUGH;
    if (count)
        note(notes,
             arena_format(notes->wording->arena,
                          "The %s with the least time at stake got only a roofline estimate, with a wider "
                          "range.",
                          text_counted(notes->wording->arena, count, "kernel", "kernels")));
}

static void note_counted_regions(struct notes *notes)
{
    if (profile_has_regions(notes->wording->profile) && notes->projection->kernels.count)
        note(notes,
             "Counters show no access pattern or dependence, so each region is taken to be parallel and "
             "its GPU time is a bound: a real kernel may be slower.");
}

/* Of the loops that matter to the job, before or after the port, the hottest. */
static void note_doubtful_scaling(struct notes *notes)
{
    const struct projection *projection = notes->projection;
    LIST_EACH (index, projection->scenario.program->hottest) {
        const struct program_loop *loop = loop_at(notes, *index);
        if (loop->source.scaling != SCALING_DOUBTFUL ||
            loop->host_seconds < notable_share * projection->job.planned_seconds)
            continue;
        note(notes, arena_format(notes->wording->arena, "The scaling of %s is doubtful: %s",
                                 loop_place(notes, *index), loop->source.doubt));
        return;
    }
}

sentence_list advice_warnings(const struct wording *wording, const struct projection *projection)
{
    struct notes notes = {wording, projection, {0}};
    LIST_EACH (kernel, projection->kernels) {
        note_unsafe(&notes, *kernel);
        note_uncounted_call(&notes, *kernel);
    }
    note_memory(&notes);
    note_undecided(&notes);
    note_rough_prices(&notes);
    note_counted_regions(&notes);
    note_doubtful_scaling(&notes);
    return notes.list;
}
