/* What a job costs in time, energy and money on one machine. docs/compare.md gives the formulae. */
#ifndef OFFGAUGE_MODEL_DECIDE_COSTS_H
#define OFFGAUGE_MODEL_DECIDE_COSTS_H

#include "model/projection/projection.h"

enum criterion { BY_TIME, BY_COST, BY_ENERGY, CRITERION_COUNT };

/* An estimate and its likely range. All three are NAN where it is unknown. */
struct ranged {
    double value, low, high;
};

enum tariff_kind { TARIFF_NONE, TARIFF_PURCHASE, TARIFF_HOURLY };

/* A purchase is of one card, or of the host; an hour is of the whole machine, power included. */
struct tariff {
    enum tariff_kind kind;
    double amount;
};

struct economics {
    struct tariff host;
    double host_watts;         /* NAN where it is unknown */
    double years, utilization; /* over which a purchase is written off, and the share of them that is used */
    double price_per_kwh;      /* 0 leaves electricity out */
};

struct job_costs {
    struct ranged by[CRITERION_COUNT]; /* seconds, money and joules */
    struct ranged card_joules;         /* the part that needs no host_watts */
};

struct job_costs costs_on_cpu(double seconds, const struct economics *economics);

struct job_costs costs_on_gpu(const struct projection *projection, struct tariff card,
                              const struct economics *economics);

void job_costs_add(struct job_costs *sum, const struct job_costs *more, double share);

#endif
