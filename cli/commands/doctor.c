/* offgauge doctor: tries out what offgauge can use on this machine. */
#include "report/doctor.h"
#include "base/prefix.h"
#include "cli/command.h"
#include "cli/output.h"
#include "profile/regions.h"
#include "profiler/counters/self_test.h"
#include "profiler/launch/launch.h"
#include "profiler/wrapper/toolchain.h"
#include "report/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_OUTPUT = 1 << 20 };

static const struct syntax syntax = {
    .synopsis = "[OPTION]...",
    .description =
        "Tells what works on this machine: it profiles a small program through each compiler wrapper, "
        "tests the hardware counters on known loops, and looks for MPI and GPUs. What does not work "
        "gets a cause and a fix. The status is 0 either way.",
    .example = "offgauge doctor\noffgauge doctor --format json",
    .operand_name = "argument",
};

static const char c_trial[] =
    "volatile int sum;\nint main(void) { for (int i = 0; i < 9; i++) sum = sum + i; }\n";

static const struct {
    const char *file, *text;
} trials[LANGUAGE_COUNT] = {
    [LANGUAGE_C] = {"trial.c", c_trial},
    [LANGUAGE_CXX] = {"trial.cpp", c_trial},
    [LANGUAGE_FORTRAN] = {"trial.f90", "integer, volatile :: k\ndo i = 1, 9\nk = i\nend do\nend\n"},
};

struct visit {
    struct arena *arena;
    const char *prefix, *folder;
    finding_list findings;
};

struct answer {
    bool succeeded;
    char *text; /* both streams, or why it did not start */
};

#define WORDS(...)                                       \
    ((word_list){.items = (const char *[]){__VA_ARGS__}, \
                 .count = ARRAY_LENGTH(((const char *[]){__VA_ARGS__}))})

static void note(struct visit *visit, struct finding finding)
{
    *LIST_PUSH(visit->arena, visit->findings) = finding;
}

static struct answer ask(const struct visit *visit, word_list command)
{
    const char *path = arena_format(visit->arena, "%s/output", visit->folder);
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    struct process_request request = {command, .input = PROCESS_NULL, .output = file, .errors = file};
    struct process_outcome outcome;
    struct bytes text;
    struct error error;
    bool ran =
        process_run(&request, &outcome, &error) && file_read(visit->arena, path, MOST_OUTPUT, &text, &error);
    if (file >= 0)
        close(file);
    return (struct answer){ran && !outcome.status,
                           arena_format(visit->arena, "%s", ran ? text.data : error.message)};
}

static const char *first_line(struct answer answer)
{
    answer.text[strcspn(answer.text, "\n")] = '\0';
    return answer.text;
}

/* NULL if the wrapper builds a program whose loop is then counted. */
static const char *wrapper_problem(const struct visit *visit, enum language language)
{
    struct arena *arena = visit->arena;
    const char *source = arena_format(arena, "%s/%s", visit->folder, trials[language].file);
    const char *wrapper = arena_format(arena, "%s/bin/%s", visit->prefix, language_tools[language].wrapper);
    const char *program = arena_format(arena, "%s/trial", visit->folder);
    struct error error;
    struct launch_result result;
    if (!file_write(source, (struct bytes){trials[language].text, strlen(trials[language].text)}, &error))
        return arena_string(arena, error.message);
    struct answer built = ask(visit, WORDS(wrapper, source, "-o", program));
    if (!built.succeeded)
        return first_line(built);
    if (!launch_profile(
            arena, &(struct launch_request){WORDS(program), .input = PROCESS_NULL, .output = PROCESS_NULL},
            &result, &error))
        return arena_string(arena, error.message);
    return result.profile.nodes.count > 1 ? NULL : "the trial program's loop was not counted";
}

static void check_wrapper(struct visit *visit, enum language language)
{
    const struct language_tools *tools = &language_tools[language];
    const char *problem = wrapper_problem(visit, language);
    note(visit, (struct finding){
                    "compilers", tools->wrapper, !problem,
                    problem ? problem : first_line(ask(visit, WORDS(tools->compiler, "--version"))),
                    problem ? arena_format(visit->arena, "it needs Debian's %s", tools->package) : NULL});
}

static void check_program(struct visit *visit, const char *area, const char *program, const char *fix)
{
    const char *path = NULL;
    struct error ignored;
    if (!process_find(visit->arena, program, &path, &ignored)) {
        note(visit, (struct finding){area, program, false, "not found", fix});
        return;
    }
    struct answer version = ask(visit, WORDS(path, "--version"));
    note(visit, (struct finding){area, program, version.succeeded, first_line(version), NULL});
}

static void check_compilers(struct visit *visit)
{
    for (enum language language = 0; language < LANGUAGE_COUNT; language++)
        check_wrapper(visit, language);
    for (const struct language_tools *tools = language_tools; tools < language_tools + LANGUAGE_COUNT;
         tools++) {
        const char *own = getenv(tools->variable);
        own = own && *own ? arena_format(visit->arena, "%.*s", (int)strcspn(own, " "), own) : tools->usual;
        check_program(visit, "compilers", own,
                      arena_format(visit->arena, "set %s to your own compiler", tools->variable));
    }
}

/* One row for the counters that passed, and one for each of the others. */
static void note_sources(struct visit *visit, const struct plan *plan)
{
    struct arena *arena = visit->arena;
    struct counting counting = plan_describe(arena, plan, COUNTING_REGIONS);
    const char *passed = "";
    LIST_EACH (source, counting.sources)
        if (!*source->problem)
            passed = text_join(arena, passed, ", ",
                               arena_format(arena, "%s%s", counter_name(source->counter),
                                            source->proxy ? " (a proxy)" : ""));
    note(visit,
         (struct finding){"counters", "hardware", true,
                          arena_format(arena, "%s passed the self-test; the table %s takes %s", passed,
                                       counting.table, text_counted(arena, counting.runs, "run", "runs")),
                          NULL});
    LIST_EACH (source, counting.sources)
        if (*source->problem)
            note(visit,
                 (struct finding){"counters", counter_name(source->counter), false, source->problem, NULL});
}

static void check_counters(struct visit *visit)
{
    struct plan plan;
    struct error error;
    if (!plan_start(visit->arena, NULL, (struct plan_limits){.most_runs = PLAN_MOST_RUNS}, &plan, &error) ||
        !self_test(visit->arena, &plan, &error)) {
        note(visit, (struct finding){"counters", "PAPI", false, arena_string(visit->arena, error.message),
                                     *error.hint ? arena_string(visit->arena, error.hint) : NULL});
        return;
    }
    struct refusal refusal = plan_first_refusal(&plan);
    if (plan.papi.version)
        note(visit, (struct finding){"counters", "PAPI", true,
                                     arena_format(visit->arena, "%s, %s software-defined events",
                                                  plan.papi.version, plan.papi.software ? "with" : "without"),
                                     NULL});
    if (plan.runs)
        note_sources(visit, &plan);
    else
        note(visit, (struct finding){"counters", plan.papi.version ? "hardware" : "PAPI", false,
                                     refusal.cause, refusal.fix});
}

static void check_mpi(struct visit *visit)
{
    const char *path = NULL;
    struct error ignored;
    check_program(visit, "MPI", "mpirun", "install an MPI, or load its module");
    if (process_find(visit->arena, "srun", &path, &ignored))
        check_program(visit, "MPI", "srun", NULL);
}

/* The bench lists a device as "cuda:0 NAME (gpu, 80 GB)", and a back end without any as "cuda REASON". */
static void check_gpus(struct visit *visit)
{
    struct answer list =
        ask(visit, WORDS(arena_format(visit->arena, "%s/bin/offgauge-bench", visit->prefix), "--list"));
    size_t before = visit->findings.count;
    char *rest = NULL, *lines = arena_format(visit->arena, "%s", list.text);
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *detail = strchr(line, ' ');
        if (!detail || (!starts_with(line, "cuda") && !starts_with(line, "opencl")))
            continue;
        *detail++ = '\0';
        bool device = strchr(line, ':'), gpu = device && strstr(detail, "(gpu,");
        note(visit, (struct finding){"GPUs", line, gpu, detail + strspn(detail, " "),
                                     device && !gpu ? "it is no GPU, so it tests only the tools" : NULL});
    }
    if (visit->findings.count == before)
        note(visit, (struct finding){"GPUs", "offgauge-bench", false, first_line(list), NULL});
}

static int perform(struct invocation *call)
{
    static void (*const checks[])(struct visit *) = {check_compilers, check_counters, check_mpi, check_gpus};
    struct output_settings settings = {0};
    struct visit visit = {.arena = call->arena};
    if (!command_parse(call, &syntax, (struct option_group[]){{format_rows, &settings}, {0}}))
        return call->status;
    sigset_t before = interrupts_hold();
    bool ready = process_own_prefix(call->arena, &visit.prefix, &call->error) &&
                 temporary_folder_create(call->arena, &visit.folder, &call->error);
    for (size_t i = 0; ready && i < ARRAY_LENGTH(checks) && !interrupt_pending(); i++)
        checks[i](&visit);
    temporary_folder_remove(visit.folder);
    interrupts_release(before);
    if (!ready)
        return STATUS_FAILED;
    if (settings.format == FORMAT_JSON)
        report_doctor_json(call->arena, visit.findings, stdout);
    else if (settings.format == FORMAT_CSV)
        report_doctor_csv(call->arena, visit.findings, stdout);
    else
        report_doctor_text(call->arena, visit.findings, stdout);
    return STATUS_DONE;
}

const struct command doctor_command = {"doctor", TOPIC_CHECKING, perform,
                                       "Tell what works here: compilers, counters, MPI and GPUs"};
