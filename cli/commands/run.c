/* offgauge run: profiles a program that was built with the wrappers, or counts one from any compiler. */
#include "cli/profiling_job.h"

#include <string.h>

struct run_settings {
    const char *output, *baseline;
    struct profiling profiling;
    struct counting_settings counting;
};

static const struct option_row options[] = {
    {"output", .letter = 'o', .kind = OPTION_TEXT, .offset = offsetof(struct run_settings, output),
     .value_name = "PROFILE",
     .help = "Where to write the profile (default: the program's name and .profile)"},
    {"baseline", .kind = OPTION_TEXT, .offset = offsetof(struct run_settings, baseline),
     .value_name = "NATIVE",
     .help = "Then run your own optimised build (any compiler, with -g) on the same arguments and input, to "
             "measure CPU times"},
    {0},
};

static const struct syntax syntax = {
    .synopsis = "[OPTION]... -- PROGRAM [ARGUMENT]...",
    .description =
        "Runs a program that was built with offgauge-cc, offgauge-c++ or offgauge-fc, and writes its "
        "profile. The program keeps its standard streams, and its exit status becomes ours. A failed "
        "run never replaces a profile. Under mpirun or srun, the ranks write one profile together. With "
        "--counters, a program from any compiler is measured at its markers instead.",
    .example = "offgauge-cc -o heat examples/heat.c && cc -O2 -g -o heat-native examples/heat.c\n"
               "offgauge run -o heat.profile --baseline ./heat-native -- ./heat 1024 50",
    .operand_name = "the program to run",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .trailing = TRAILING_COMMAND,
};

static int profile_and_save(struct invocation *call, const struct run_settings *settings)
{
    struct launch_request request = {call->line.operands, .native = settings->baseline};
    struct launch_result result;
    bool done = counting_launch(call, &settings->counting, &settings->profiling, request, &result) &&
                profiling_save(call, &result, settings->output);
    return done || result.status ? result.status : STATUS_FAILED;
}

static int perform(struct invocation *call)
{
    struct run_settings settings = {0};
    const struct option_group groups[] = {{options, &settings},
                                          {profiling_options, &settings.profiling},
                                          {counting_options, &settings.counting},
                                          {0}};
    if (!command_parse(call, &syntax, groups))
        return call->status;
    if (!profiling_parse(call, &settings.profiling))
        return STATUS_USAGE;
    const char *files[] = {settings.baseline, settings.counting.events};
    word_list inputs = {0};
    words_add(call->arena, &inputs, call->line.operands.items[0]);
    for (size_t i = 0; i < ARRAY_LENGTH(files); i++)
        if (files[i])
            words_add(call->arena, &inputs, files[i]);
    if (!settings.output)
        settings.output = arena_format(call->arena, "%s.profile", basename(call->line.operands.items[0]));
    if (!profiling_check_output(call, settings.output, inputs))
        return STATUS_FAILED;
    sigset_t before = interrupts_hold();
    struct membership member = ranks_detect();
    int status =
        counting_prepare(call, &settings.counting, &settings.profiling, settings.baseline, member.size > 1);
    if (status == STATUS_DONE && member.size > 1)
        status = profiling_rank(call, (struct rank_run){member, &settings.profiling, &settings.counting,
                                                        settings.output, settings.baseline});
    else if (status == STATUS_DONE)
        status = profile_and_save(call, &settings);
    profiling_end(call, before);
    return status;
}

const struct command run_command = {"run", TOPIC_PROFILING, perform,
                                    "Profile a program, by instrumentation or with counters"};
