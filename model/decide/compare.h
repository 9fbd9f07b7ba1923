/* Which GPU to buy, if any, for a mix of jobs. See docs/compare.md. */
#ifndef OFFGAUGE_MODEL_DECIDE_COMPARE_H
#define OFFGAUGE_MODEL_DECIDE_COMPARE_H

#include "model/decide/costs.h"
#include "model/projection/what_if.h"

struct compared_job {
    const char *file;
    const struct profile *profile;
    double share; /* of all runs; the shares add up to 1 */
};

struct offer {
    const struct target *target;
    struct tariff tariff;
};

struct compare_request {
    LIST(struct compared_job) jobs;
    LIST(struct offer) offers;
    struct projection_options options;
    struct what_if what_if;
    offload_request_list offloads;
    struct economics economics;
    enum criterion criterion;
};

struct job_outcome {
    struct projection projection; /* zeroed on the CPU */
    struct job_costs costs;
};

/* The CPU alone, or with a card. */
struct contender {
    const struct target *target; /* NULL for the CPU */
    struct tariff tariff;
    struct job_outcome *jobs;
    struct job_costs mean; /* of one run of the mix */
    double speedup;
    double device_bytes, cards_needed; /* the most that any job needs */
    bool fits, used;                   /* every job fits it; some job has a kernel on it */
    bool eligible;                     /* both, and its figure is known */
    bool tied;                         /* its range meets the winner's; true of the winner too */
};

enum { CPU_CONTENDER = 0 };

struct standings {
    LIST(struct contender) contenders; /* the CPU, and then the offers */
    size_t winner, runner_up;          /* the same where only one is eligible */
    size_t *job_winners;               /* for each job, if it were the only one */
};

/* The comparison again with one assumption changed, and the same kernels. */
struct sensitivity {
    const char *assumption, *option; /* the change in words, and as an option */
    size_t winner;
    bool overturns;   /* the first winner is then not even tied */
    double figure;    /* the first winner's */
    double speedup;   /* also the first winner's */
    double influence; /* the largest factor by which its figure, speed-up or lead changes; at least 1 */
};

/* A price, or a job's share of the runs, at which another contender draws level with the winner. */
struct tipping_point {
    enum { TIPPING_PRICE, TIPPING_SHARE } kind;
    size_t subject; /* the contender whose price it is, or the job */
    double value;
    size_t winner; /* beyond it */
};

struct comparison {
    struct compare_request request;
    struct standings standings;
    LIST(struct sensitivity) sensitivities; /* those that matter most first */
    LIST(struct tipping_point) tipping_points;
};

/* Every profile must have CPU times, and the criterion must be known for the CPU. */
bool compare(struct arena *arena, const struct compare_request *request, struct comparison *comparison,
             struct error *error);

#endif
