#include "cli/counting.h"

#include "profiler/counters/self_test.h"
#include "report/counting.h"

enum { MOST_REPEATS = 100 };

const struct option_row counting_options[] = {
    {"counters", .kind = OPTION_FLAG, .offset = offsetof(struct counting_settings, wanted),
     .help = "Read hardware counters through PAPI: at the markers of a program from any compiler, or to "
             "cross-check an instrumented one"},
    {"events", .kind = OPTION_TEXT, .offset = offsetof(struct counting_settings, events),
     .value_name = "FILE",
     .help = "With --counters: your own event table, in place of the built-in one and its self-test"},
    {"repeat", .kind = OPTION_TEXT, .offset = offsetof(struct counting_settings, repeat_text),
     .value_name = "N", .help = "With --counters: count N times, and keep the median and the spread"},
    {"max-runs", .kind = OPTION_TEXT, .offset = offsetof(struct counting_settings, most_runs_text),
     .value_name = "N",
     .help = "With --counters: drop the least important events that do not fit into N runs of the program"},
    {0},
};

static bool refuse(struct invocation *call, const char *message, const char *hint)
{
    error_set(&call->error, "%s", message);
    return error_hint(&call->error, "%s", hint);
}

static bool check_combination(struct invocation *call, const struct counting_settings *settings,
                              const struct profiling *profiling, const char *native, bool several_ranks)
{
    if (settings->instrumented && settings->repeats > 1)
        return refuse(call, "--repeat is for programs that were not built with offgauge-cc",
                      "an instrumented program's counts are exact, so leave it out");
    if (several_ranks && settings->repeats > 1)
        return refuse(call,
                      "--repeat cannot run under an MPI launcher, which starts each rank's MPI only once",
                      "leave it out, or profile a single rank without the launcher");
    if (!settings->instrumented && (native || profiling->exhaustive || profiling->only.count))
        return refuse(call,
                      "--baseline, --exhaustive and --only need a program that was built with offgauge-cc",
                      "leave them out: with --counters, the markers time this program's own run");
    return true;
}

static int go_without(struct invocation *call, struct counting_settings *settings, struct refusal refusal)
{
    settings->plan.runs = 0;
    if (settings->instrumented) {
        fprintf(stderr,
                "offgauge: notice: counters are unavailable: %s; %s\n"
                "offgauge: the program is instrumented, so its profile is complete without them\n",
                refusal.cause, refusal.fix);
        return STATUS_DONE;
    }
    error_set(&call->error, "counters are unavailable: %s; the program was not run", refusal.cause);
    error_hint(&call->error,
               "%s. Or profile without counters: build with offgauge-cc, offgauge-c++ or offgauge-fc, "
               "and leave out --counters",
               refusal.fix);
    return STATUS_NO_HARDWARE;
}

static void announce_plan(const struct counting_settings *settings)
{
    uint32_t runs = settings->plan.runs, total = runs * settings->repeats;
    if (runs > 1)
        fprintf(
            stderr,
            "offgauge: the events do not fit the counters at once and need %u runs; --max-runs drops some\n",
            runs);
    if (total > 1)
        fprintf(stderr, "offgauge: the program will run %u times, and only the first run's output is shown\n",
                total);
}

static int prepare_plan(struct invocation *call, struct counting_settings *settings, enum program_kind kind,
                        struct plan_limits limits)
{
    if (!plan_start(call->arena, settings->events, limits, &settings->plan, &call->error) ||
        !self_test(call->arena, &settings->plan, &call->error))
        return STATUS_FAILED;
    struct refusal linking = {"a statically linked program cannot load the recorder",
                              "link it without -static"};
    if (!settings->plan.runs)
        return go_without(call, settings, plan_first_refusal(&settings->plan));
    if (kind == PROGRAM_INSTRUMENTED_STATIC)
        return go_without(call, settings, linking);
    if (kind == PROGRAM_STATIC) {
        refuse(call, linking.cause, linking.fix);
        return STATUS_FAILED;
    }
    announce_plan(settings);
    return STATUS_DONE;
}

int counting_prepare(struct invocation *call, struct counting_settings *settings,
                     const struct profiling *profiling, const char *native, bool several_ranks)
{
    double repeats = 1, most_runs = PLAN_MOST_RUNS;
    enum program_kind kind = PROGRAM_PLAIN;
    if (!settings->wanted && !settings->events && !settings->repeat_text && !settings->most_runs_text)
        return STATUS_DONE;
    if (!settings->wanted) {
        refuse(call, "--events, --repeat and --max-runs need --counters", "add it, or leave them out");
        return STATUS_USAGE;
    }
    if (!option_number("repeat", settings->repeat_text,
                       (struct number_range){QUANTITY_NUMBER, 1, MOST_REPEATS, true}, &repeats,
                       &call->error) ||
        !option_number("max-runs", settings->most_runs_text,
                       (struct number_range){QUANTITY_NUMBER, 1, PLAN_MOST_RUNS, true}, &most_runs,
                       &call->error))
        return STATUS_USAGE;
    if (!counters_classify(call->line.operands, &kind, &call->error))
        return STATUS_FAILED;
    settings->repeats = (uint32_t)repeats;
    settings->instrumented = kind == PROGRAM_INSTRUMENTED || kind == PROGRAM_INSTRUMENTED_STATIC;
    if (!check_combination(call, settings, profiling, native, several_ranks))
        return STATUS_USAGE;
    bool once = several_ranks || settings->instrumented;
    return prepare_plan(
        call, settings, kind,
        (struct plan_limits){once ? 1 : (uint32_t)most_runs, several_ranks, settings->instrumented});
}

static void announce_run(uint32_t number, uint32_t count)
{
    fprintf(stderr, "offgauge: run %u of %u\n", number, count);
}

static bool launch_checked(struct invocation *call, const struct plan *plan,
                           const struct profiling *profiling, struct launch_request request,
                           struct launch_result *result)
{
    struct records records;
    bool counted = records_open(call->arena, plan, 0, &records, &call->error);
    words_add_all(call->arena, &request.environment, records.environment);
    counted = counted && profiling_launch(call, profiling, request, result);
    if (counted)
        counters_cross_check(call->arena, plan, &records, &result->profile);
    temporary_folder_remove(records.folder);
    const char *outcome = counted ? cross_check_text(call->arena, &result->profile) : NULL;
    if (outcome)
        fprintf(stderr, "offgauge: %s\n", text_printable(call->arena, outcome));
    return counted;
}

bool counting_launch(struct invocation *call, const struct counting_settings *settings,
                     const struct profiling *profiling, struct launch_request request,
                     struct launch_result *result)
{
    *result = (struct launch_result){0};
    if (!settings->plan.runs)
        return profiling_launch(call, profiling, request, result);
    if (settings->instrumented)
        return launch_checked(call, &settings->plan, profiling, request, result);
    struct counters_request counters = {request.command, settings->repeats, announce_run};
    if (!counters_profile(call->arena, &settings->plan, &counters, result, &call->error))
        return false;
    LIST_EACH (parameter, profiling->parameters)
        *LIST_PUSH(call->arena, result->profile.parameters) = *parameter;
    return true;
}
