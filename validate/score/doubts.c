#include "validate/score/doubts.h"

#include "validate/score/mismatch.h"

#include <math.h>
#include <string.h>

static const double clock_slack = 0.05, noisy_spread = 0.05;

static void doubt_device(struct arena *arena, const struct scorecard *card, word_list *doubts)
{
    const struct bench_device *device = &card->results->device;
    const char *mismatch = board_mismatch(arena, device, card->target);
    if (strcmp(device->type, "gpu") != 0)
        words_add(arena, doubts,
                  arena_format(arena, "%s is %s device: the errors say nothing about the model's accuracy",
                               device->name, strcmp(device->type, "cpu") == 0 ? "a CPU" : "not a GPU"));
    else if (mismatch)
        words_add(arena, doubts, mismatch);
    if (card->results->quick)
        words_add(arena, doubts,
                  "the sizes are tiny (--quick): the errors say nothing about the model's accuracy");
}

static bool is_shrunk(const struct score_row *row)
{
    return row->result.sizes.n < row->workload->sizes.n ||
           row->result.sizes.table < row->workload->sizes.table;
}

static void doubt_times(struct arena *arena, const struct scorecard *card, word_list *doubts)
{
    const double clock = card->target->clock;
    double furthest_clock = clock;
    size_t noisy = 0, shrunk = 0;
    LIST_EACH (row, card->rows) {
        if (row->state != ROW_SCORED)
            continue;
        noisy += row->result.hot.spread > noisy_spread;
        shrunk += is_shrunk(row);
        if (fabs(row->result.clock_hertz - clock) > fabs(furthest_clock - clock))
            furthest_clock = row->result.clock_hertz;
    }
    if (fabs(furthest_clock / clock - 1) > clock_slack)
        words_add(
            arena, doubts,
            arena_format(arena,
                         "the cores ran some kernels at %.0f MHz, and the target has %.0f MHz; if the card "
                         "is capped or throttled, try --set clock=%.0fMHz",
                         furthest_clock / 1e6, clock / 1e6, furthest_clock / 1e6));
    if (noisy)
        words_add(arena, doubts,
                  arena_format(arena,
                               "%zu of the times have a spread above %.0f%%; was something else using the "
                               "GPU or the host?",
                               noisy, 100 * noisy_spread));
    if (shrunk)
        words_add(arena, doubts,
                  arena_format(arena,
                               "%zu of the kernels shrank to fit the memory, and may meet other bounds than "
                               "they are meant to",
                               shrunk));
}

word_list scorecard_doubts(struct arena *arena, const struct scorecard *card)
{
    word_list doubts = {0};
    doubt_device(arena, card, &doubts);
    if (scorecard_makes_claim(card))
        doubt_times(arena, card, &doubts);
    return doubts;
}
