/* The prices and power figures that `offgauge compare` takes. */
#ifndef OFFGAUGE_CLI_PRICING_OPTIONS_H
#define OFFGAUGE_CLI_PRICING_OPTIONS_H

#include "cli/projecting.h"
#include "model/decide/compare.h"

struct named_tariff {
    const char *name;
    struct tariff tariff;
};

/* Zero it, and parse with the group {pricing_rows, &settings}. */
struct pricing_settings {
    word_list prices, hourly_prices;
    const char *years, *utilization, *energy_price, *cpu_power;
    /* Filled by pricing_read. */
    LIST(struct named_tariff) cards;
    struct economics economics;
};

extern const struct option_row pricing_rows[];

/* A failure of either is a wrong usage. */

bool pricing_read(struct invocation *call, struct pricing_settings *settings);

/* An offer for each loaded target. Either all have prices, or none. */
bool pricing_offers(struct invocation *call, const struct pricing_settings *settings,
                    const struct project_settings *projecting, struct compare_request *request);

#endif
