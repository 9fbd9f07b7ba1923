/* The prices and power figures that `offgauge compare` takes. */
#ifndef OFFGAUGE_CLI_TARIFFS_H
#define OFFGAUGE_CLI_TARIFFS_H

#include "cli/projecting.h"
#include "model/decide/compare.h"

struct named_tariff {
    const char *name;
    struct tariff tariff;
};

/* Zero it, and parse with the group {tariff_rows, &settings}. */
struct tariff_settings {
    word_list prices, hourly_prices;
    const char *years, *utilization, *energy_price, *cpu_power;
    /* Filled by tariffs_read. */
    LIST(struct named_tariff) cards;
    struct economics economics;
};

extern const struct option_row tariff_rows[];

/* A failure of either is a wrong usage. */

bool tariffs_read(struct invocation *call, struct tariff_settings *settings);

/* An offer for each loaded target. Either all have prices, or none. */
bool tariffs_offer(struct invocation *call, const struct tariff_settings *settings,
                   const struct project_settings *projecting, struct compare_request *request);

#endif
