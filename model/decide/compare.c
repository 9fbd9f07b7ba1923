#include "model/decide/standings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MORE_CORES = 8, FASTER_HOST = 2 };

/* Each changes one assumption and describes the change; false where it does not apply. */
typedef bool variation(struct compare_request *request, struct sensitivity *described);

static bool described_as(struct sensitivity *described, const char *assumption, const char *option)
{
    described->assumption = assumption;
    described->option = option;
    return true;
}

static bool with_more_cores(struct compare_request *request, struct sensitivity *described)
{
    bool one_thread = !request->what_if.cpu_loop_speedup;
    LIST_EACH (job, request->jobs)
        one_thread &= job->profile->cpu.threads <= 1 && job->profile->ranks.count <= 1;
    request->what_if.cpu_loop_speedup = MORE_CORES;
    return one_thread && described_as(described, "more CPU cores run the parallel loops 8x as fast",
                                      "--cpu-loop-speedup 8");
}

static bool with_faster_host(struct compare_request *request, struct sensitivity *described)
{
    bool as_measured = !request->what_if.cpu_speedup;
    request->what_if.cpu_speedup = FASTER_HOST;
    return as_measured && described_as(described, "the CPU is twice as fast", "--cpu-speedup 2");
}

static bool with_other_port(struct compare_request *request, struct sensitivity *described)
{
    bool direct = request->options.port == PORT_DIRECT;
    request->options.port = direct ? PORT_IDEAL : PORT_DIRECT;
    return direct ? described_as(described, "the kernels are tuned to the limit", "--port ideal")
                  : described_as(described, "the kernels are not tuned", "--port direct");
}

static bool with_other_data(struct compare_request *request, struct sensitivity *described)
{
    bool resident = request->options.data == DATA_RESIDENT;
    request->options.data = resident ? DATA_PER_LAUNCH : DATA_RESIDENT;
    return resident
               ? described_as(described, "the port copies its arrays at every launch", "--data per-launch")
               : described_as(described, "the arrays stay on the device", "--data resident");
}

static bool with_other_memory(struct compare_request *request, struct sensitivity *described)
{
    bool pageable = request->options.memory == MEMORY_PAGEABLE;
    request->options.memory = pageable ? MEMORY_PINNED : MEMORY_PAGEABLE;
    if (request->options.streams > 1)
        return false;
    return pageable ? described_as(described, "host memory is pinned", "--host-memory pinned")
                    : described_as(described, "host memory is not pinned", "--host-memory pageable");
}

static bool with_other_launches(struct compare_request *request, struct sensitivity *described)
{
    bool queued = request->options.launch == LAUNCH_QUEUED;
    request->options.launch = queued ? LAUNCH_SYNCED : LAUNCH_QUEUED;
    if (request->options.streams > 1 || request->options.launch_batch > 1)
        return false;
    return queued ? described_as(described, "the host waits for each kernel", "--launch synced")
                  : described_as(described, "launches are queued", "--launch queued");
}

static bool with_other_precision(struct compare_request *request, struct sensitivity *described)
{
    request->what_if.fp32 = !request->what_if.fp32;
    return request->what_if.fp32 ? described_as(described, "fp32 is precise enough", "--fp64-as-fp32")
                                 : described_as(described, "fp64 is needed after all", "no --fp64-as-fp32");
}

static double figure_of(const struct standings *standings, size_t contender, enum criterion by)
{
    return standings->contenders.items[contender].mean.by[by].value;
}

static double factor_between(double a, double b)
{
    return a > 0 && b > 0 ? fmax(a / b, b / a) : 1;
}

static void measure(const struct comparison *comparison, const struct standings *then,
                    struct sensitivity *sensitivity)
{
    const struct standings *now = &comparison->standings;
    enum criterion by = comparison->request.criterion;
    double figure = figure_of(now, now->winner, by);
    size_t rival = then->winner == now->winner ? then->runner_up : then->winner;
    sensitivity->winner = then->winner;
    sensitivity->overturns = !then->contenders.items[now->winner].tied;
    sensitivity->figure = figure_of(then, now->winner, by);
    sensitivity->speedup = then->contenders.items[now->winner].speedup;
    double lead = figure_of(now, now->runner_up, by) / figure,
           lead_then = figure_of(then, rival, by) / sensitivity->figure;
    sensitivity->influence =
        fmax(factor_between(figure, sensitivity->figure), factor_between(lead, lead_then));
    sensitivity->influence =
        fmax(sensitivity->influence,
             factor_between(now->contenders.items[now->winner].speedup, sensitivity->speedup));
}

static int by_influence(const void *a, const void *b)
{
    const struct sensitivity *left = a, *right = b;
    if (left->overturns != right->overturns)
        return right->overturns - left->overturns;
    if (left->influence != right->influence)
        return left->influence > right->influence ? -1 : 1;
    return strcmp(left->option, right->option);
}

static void find_sensitivities(struct arena *arena, struct comparison *comparison)
{
    static variation *const variations[] = {with_more_cores,     with_faster_host,  with_other_port,
                                            with_other_data,     with_other_memory, with_other_launches,
                                            with_other_precision};
    for (size_t i = 0; i < ARRAY_LENGTH(variations); i++) {
        struct compare_request request = comparison->request;
        struct sensitivity sensitivity = {0};
        struct arena scratch = {0};
        struct standings then;
        struct error ignored = {0};
        if (variations[i](&request, &sensitivity) &&
            standings_of(&scratch, &request, &comparison->standings, &then, &ignored)) {
            measure(comparison, &then, &sensitivity);
            *LIST_PUSH(arena, comparison->sensitivities) = sensitivity;
        }
        arena_free(&scratch);
    }
    if (comparison->sensitivities.count)
        qsort(comparison->sensitivities.items, comparison->sensitivities.count, sizeof(struct sensitivity),
              by_influence);
}

/* The price at which a card's cost, which is linear in it, would be `cost`. */
static double price_for_cost(const struct comparison *comparison, const struct contender *card, double cost)
{
    const struct compare_request *request = &comparison->request;
    double at[2] = {0};
    for (size_t amount = 0; amount < ARRAY_LENGTH(at); amount++)
        for (size_t job = 0; job < request->jobs.count; job++)
            at[amount] +=
                request->jobs.items[job].share *
                costs_on_gpu(&card->jobs[job].projection, (struct tariff){card->tariff.kind, (double)amount},
                             &request->economics)
                    .by[BY_COST]
                    .value;
    return (cost - at[0]) / (at[1] - at[0]);
}

static void add_price_point(struct arena *arena, struct comparison *comparison, size_t card, size_t rival)
{
    const struct standings *standings = &comparison->standings;
    if (card == CPU_CONTENDER || card == rival)
        return;
    double price =
        price_for_cost(comparison, &standings->contenders.items[card], figure_of(standings, rival, BY_COST));
    if (price > 0 && isfinite(price))
        *LIST_PUSH(arena, comparison->tipping_points) =
            (struct tipping_point){TIPPING_PRICE, card, price, standings->runner_up};
}

/* As one job's share grows, with the others in proportion, each figure moves straight towards that job's. */
static void add_share_point(struct arena *arena, struct comparison *comparison, size_t job)
{
    const struct standings *standings = &comparison->standings;
    const struct contender *contenders = standings->contenders.items,
                           *winner = &contenders[standings->winner];
    enum criterion by = comparison->request.criterion;
    double share = comparison->request.jobs.items[job].share;
    struct tipping_point point = {TIPPING_SHARE, job, 1, standings->winner};
    for (size_t i = 0; i < standings->contenders.count; i++) {
        double lead = contenders[i].mean.by[by].value - winner->mean.by[by].value;
        double lead_alone = contenders[i].jobs[job].costs.by[by].value - winner->jobs[job].costs.by[by].value;
        double level = share + (1 - share) * lead / (lead - lead_alone);
        if (contenders[i].eligible && lead_alone < 0 && level < point.value)
            point = (struct tipping_point){TIPPING_SHARE, job, level, i};
    }
    if (point.winner != standings->winner)
        *LIST_PUSH(arena, comparison->tipping_points) = point;
}

bool compare(struct arena *arena, const struct compare_request *request, struct comparison *comparison,
             struct error *error)
{
    *comparison = (struct comparison){.request = *request};
    const struct standings *standings = &comparison->standings;
    if (!standings_of(arena, request, NULL, &comparison->standings, error))
        return false;
    find_sensitivities(arena, comparison);
    if (request->criterion == BY_COST) {
        add_price_point(arena, comparison, standings->winner, standings->runner_up);
        add_price_point(arena, comparison, standings->runner_up, standings->winner);
    }
    for (size_t job = 0; job < request->jobs.count && request->jobs.count > 1; job++)
        add_share_point(arena, comparison, job);
    return true;
}
