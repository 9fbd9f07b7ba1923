/* offgauge-bench: measures a GPU for `offgauge validate` and `offgauge calibrate`. */
#include "choosing.h"
#include "printing.h"
#include "saving.h"
#include "sources.h"

#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char help[] =
    "Usage: offgauge-bench [OPTION]...\n"
    "\n"
    "Times validation kernels and probes on a GPU, checks every output against plain C, and writes the\n"
    "results for 'offgauge validate' and 'offgauge calibrate'. The file is saved after each measurement,\n"
    "so a run that is cut short keeps what it finished.\n"
    "\n"
    "Options:\n"
    "  -o, --output FILE    The results (default: bench-results.json)\n"
    "  --device NAME        An id from --list, cuda, opencl, cpu, or part of a device's name\n"
    "                       (default: the first GPU)\n"
    "  --list               List the devices, and measure nothing\n"
    "  --only NAME          Run only this measurement; also a pattern such as 'gemm_*', or kernel,\n"
    "                       pipeline or probe; may be repeated\n"
    "  --quick              Use tiny sizes: checks that all works, and measures nothing of use\n"
    "  --memory SIZE        Shrink each measurement's arrays to this, such as 512MiB (default: what fits)\n"
    "  --timeout SECONDS    Give up on a measurement after this long, and go on (default: 60)\n"
    "  --format FORMAT      What to print at the end: text, json or csv (default: text)\n"
    "  --version            Print the version and the hash of the kernels' sources\n"
    "  -h, --help           Print this\n"
    "\n"
    "Exit status: 0 done, 1 a measurement failed or was wrong, 2 wrong usage, 77 no such device.\n"
    "\n"
    "Examples:\n"
    "  offgauge-bench -o h100.json\n"
    "  offgauge-bench --device cuda:1 --only 'gemm_*' -o products.json\n";

enum { PATTERN_LIMIT = 64, GO_ON = -1 };
enum format { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV, FORMAT_COUNT };

static const double default_timeout = 60, longest_timeout = 86400, least_memory = 1 << 20;

struct settings {
    const char *path;
    enum format format;
    bool list;
    const char *patterns[PATTERN_LIMIT];
    int pattern_count;
    struct run run;
};

__attribute__((format(printf, 1, 2))) static int misuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("offgauge-bench: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n  hint: see 'offgauge-bench --help'\n", stderr);
    va_end(arguments);
    return STATUS_USAGE;
}

static int parse_memory(const char *text, double *bytes)
{
    static const struct {
        const char *name;
        double bytes;
    } units[] = {{"", 1},     {"B", 1},         {"kB", 1e3},      {"MB", 1e6},
                 {"GB", 1e9}, {"KiB", 1 << 10}, {"MiB", 1 << 20}, {"GiB", 1 << 30}};
    char *end = NULL;
    const double number = strtod(text, &end);
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcasecmp(end + strspn(end, " "), units[i].name) == 0 &&
            number * units[i].bytes >= least_memory) {
            *bytes = number * units[i].bytes;
            return GO_ON;
        }
    return misuse("--memory '%s' is not a size of 1MiB or more, such as 512MiB or 2GB", text);
}

static int parse_timeout(const char *text, double *seconds)
{
    char *end = NULL;
    *seconds = strtod(text, &end);
    if (*end || !(*seconds > 0 && *seconds <= longest_timeout))
        return misuse("--timeout '%s' is not a number of seconds above 0 and up to %g", text,
                      longest_timeout);
    return GO_ON;
}

static int parse_format(const char *text, enum format *format)
{
    static const char *const names[FORMAT_COUNT] = {"text", "json", "csv"};
    for (*format = FORMAT_TEXT; *format < FORMAT_COUNT; ++*format)
        if (strcmp(text, names[*format]) == 0)
            return GO_ON;
    return misuse("--format '%s' is not text, json or csv", text);
}

static const struct option options[] = {
    {"output", required_argument, NULL, 'o'},
    {"device", required_argument, NULL, 'd'},
    {"list", no_argument, NULL, 'l'},
    {"only", required_argument, NULL, 'n'},
    {"quick", no_argument, NULL, 'q'},
    {"memory", required_argument, NULL, 'm'},
    {"timeout", required_argument, NULL, 't'},
    {"format", required_argument, NULL, 'f'},
    {"version", no_argument, NULL, 'v'},
    {"help", no_argument, NULL, 'h'},
    {0},
};

/* GO_ON, or the status to exit with. */
static int apply_option(int letter, const char *value, struct settings *settings)
{
    switch (letter) {
    case 'o':
        settings->path = value;
        return value[0] ? GO_ON : misuse("-o needs a file's name");
    case 'd':
        settings->run.wanted_device = value;
        return value[0] ? GO_ON : misuse("--device needs a name");
    case 'l':
        settings->list = true;
        return GO_ON;
    case 'n':
        if (settings->pattern_count == PATTERN_LIMIT)
            return misuse("--only may be given %d times at most", PATTERN_LIMIT);
        settings->patterns[settings->pattern_count++] = value;
        return GO_ON;
    case 'q':
        settings->run.quick = true;
        return GO_ON;
    case 'm':
        return parse_memory(value, &settings->run.memory_bytes);
    case 't':
        return parse_timeout(value, &settings->run.timeout_seconds);
    case 'f':
        return parse_format(value, &settings->format);
    case 'v':
        printf("offgauge-bench %s, sources %s\n", OFFGAUGE_VERSION, bench_sources_hash);
        return STATUS_DONE;
    default:
        fputs(help, stdout);
        return STATUS_DONE;
    }
}

static int parse(int argc, char **argv, struct settings *settings)
{
    for (int letter; (letter = getopt_long(argc, argv, ":o:h", options, NULL)) != -1;) {
        if (letter == ':' || letter == '?')
            return misuse(letter == ':' ? "'%s' needs a value" : "'%s' is not an option", argv[optind - 1]);
        const int status = apply_option(letter, optarg, settings);
        if (status != GO_ON)
            return status;
    }
    if (optind < argc)
        return misuse("'%s' is not an option; the results' file comes after -o", argv[optind]);
    if (settings->list && argc > 2)
        return misuse("--list goes with no other option");
    plan_make(&settings->run.plan, settings->run.quick);
    const char *unmatched = plan_select(&settings->run.plan, settings->patterns, settings->pattern_count);
    return unmatched ? misuse("--only '%s' matches no measurement; docs/validation.md and "
                              "docs/bench-format.md name them",
                              unmatched)
                     : GO_ON;
}

static void on_opened(const struct run *run)
{
    print_device(run, stderr);
}

static bool on_finished(const struct run *run, void *settings)
{
    const bool saved = results_save(run, ((const struct settings *)settings)->path);
    print_progress(run, stderr);
    return saved;
}

static int measure(struct settings *settings)
{
    struct run *run = &settings->run;
    if (!results_can_save(settings->path))
        return STATUS_FAILED;
    const int status = run_plan(run, &(struct observer){on_opened, on_finished, settings});
    if (run->finished == 0)
        return status;
    const bool saved = results_save(run, settings->path);
    if (settings->format == FORMAT_JSON)
        print_json(run, stdout);
    else if (settings->format == FORMAT_CSV)
        print_csv(run, stdout);
    else if (saved)
        print_summary(run, settings->path, stdout);
    const bool sound = count_status(run, BENCH_FAILED) + count_status(run, BENCH_WRONG) == 0;
    return status == STATUS_DONE && saved && sound && count_status(run, BENCH_OK) ? STATUS_DONE
                                                                                  : STATUS_FAILED;
}

int main(int argc, char **argv)
{
    static struct settings settings; /* too large for a stack */
    settings.path = "bench-results.json";
    settings.run.memory_bytes = INFINITY;
    settings.run.timeout_seconds = default_timeout;
    int status = parse(argc, argv, &settings);
    if (status == GO_ON)
        status = settings.list ? devices_list(stdout) : measure(&settings);
    if (fflush(stdout) != 0) {
        perror("offgauge-bench: error: cannot write to standard output");
        return STATUS_FAILED;
    }
    return status;
}
