/* offgauge validate: checks the model's estimates against times measured on GPUs. */
#include "cli/published.h"

static const struct syntax syntax = {
    .synopsis = "(--target NAME_OR_FILE [BENCH_RESULTS] | --published) [OPTION]...",
    .description =
        "Compares the model's estimates for a set of kernels with their times on your GPU. It measures them "
        "with offgauge-bench, or takes the results that offgauge-bench wrote on another machine, and "
        "profiles "
        "the same kernels as plain C. It exits with 1 unless every kernel ran and the mean error is within "
        "the tolerance, and with 77 if there is no GPU.",
    .example = "offgauge validate --target h100 --save h100.json\n"
               "offgauge validate --target a100-pcie-40gb results.json --format csv\n"
               "offgauge validate --published",
    .operand_name = "BENCH_RESULTS",
    .most_operands = 1,
};

static int perform(struct invocation *call)
{
    struct scoring_settings scoring = {0};
    struct output_settings output = {0};
    bool published = false;
    if (!command_parse(call, &syntax,
                       (struct option_group[]){{scoring_rows, &scoring},
                                               {published_rows, &published},
                                               {page_destination_rows, &output},
                                               {0}}))
        return call->status;
    return published ? published_perform(call, &scoring, &output) : scoring_perform(call, &scoring, &output);
}

const struct command validate_command = {"validate", TOPIC_CHECKING, perform,
                                         "Check the estimates against times measured on GPUs"};
