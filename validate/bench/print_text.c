/* Progress and the summary, for people. */
#include "printing.h"

#include <math.h>
#include <string.h>

enum { NAME_WIDTH = 21, SIZE_WIDTH = 9, KIBIBYTE = 1024 };

int count_status(const struct run *run, enum bench_status status)
{
    int count = 0;
    for (int i = 0; i < run->plan.count; i++)
        count += run->plan.tasks[i].result.status == status;
    return count;
}

void print_device(const struct run *run, FILE *stream)
{
    const struct bench_device *device = &run->device;
    fprintf(stream, "Measuring %s through %s (driver %s)\n", device->name, device->backend, device->driver);
    if (strcmp(device->type, "gpu") != 0)
        fprintf(stream, "This is %s device: its times say nothing about any GPU.\n",
                strcmp(device->type, "cpu") == 0 ? "a CPU" : "not a GPU");
    if (run->quick)
        fputs("The sizes are tiny (--quick): this checks that all works, and measures nothing of use.\n",
              stream);
}

/* Three digits and a prefix from nano to peta. */
static void print_scaled(double value, const char *unit, FILE *stream)
{
    static const char *const prefixes[] = {"n", "u", "m", "", "k", "M", "G", "T", "P"};
    size_t prefix = 0;
    for (value *= 1e9; value >= 999.5 && prefix + 1 < COUNT_OF(prefixes); prefix++)
        value /= 1e3;
    fprintf(stream, "%5.*f %s%s", (value < 99.95) + (value < 9.995), value, prefixes[prefix], unit);
}

static void print_size(const struct bench_result *result, FILE *stream)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB"};
    char text[BENCH_NAME_SIZE] = "";
    double bytes = result->bytes;
    size_t unit = 0;
    for (; bytes >= KIBIBYTE && unit + 1 < COUNT_OF(units); unit++)
        bytes /= KIBIBYTE;
    if (result->streams)
        snprintf(text, sizeof text, "%d stream%s", result->streams, result->streams > 1 ? "s" : "");
    else if (!isnan(bytes))
        snprintf(text, sizeof text, "%.0f %s", bytes, units[unit]);
    fprintf(stream, "%*s  ", SIZE_WIDTH, text);
}

static void print_times(const struct bench_result *result, FILE *stream)
{
    const bool latency = strstr(result->name, "_latency");
    print_scaled(latency ? result->hot.seconds / result->work : result->hot.seconds, "s", stream);
    fprintf(stream, " +-%4.1f%%  ", 100 * result->hot.spread);
    if (result->cold.samples) {
        print_scaled(result->cold.seconds, "s cold", stream);
    } else if (latency) {
        fprintf(stream, "for each %s", result->unit);
    } else if (result->unit[0]) {
        print_scaled(result->work / result->hot.seconds,
                     strcmp(result->unit, "byte") == 0 ? "B" : result->unit, stream);
        fputs("/s", stream);
    }
}

static void print_result(const struct bench_result *result, FILE *stream)
{
    fprintf(stream, "%-*s", NAME_WIDTH, result->name);
    print_size(result, stream);
    if (result->status == BENCH_OK)
        print_times(result, stream);
    else
        fprintf(stream, "%s: %s", bench_status_names[result->status], result->note);
    fputc('\n', stream);
}

void print_progress(const struct run *run, FILE *stream)
{
    fprintf(stream, "%3d/%d ", run->finished, run->plan.count);
    print_result(&run->plan.tasks[run->finished - 1].result, stream);
}

void print_summary(const struct run *run, const char *path, FILE *stream)
{
    fprintf(stream, "%d of %d measured and checked on %s", count_status(run, BENCH_OK), run->plan.count,
            run->device.name);
    for (int status = 0; status < BENCH_STATUS_COUNT; status++)
        if (status != BENCH_OK && count_status(run, (enum bench_status)status))
            fprintf(stream, "; %d %s", count_status(run, (enum bench_status)status),
                    bench_status_names[status]);
    fputs(".\n", stream);
    for (int i = 0; i < run->plan.count; i++) {
        const struct bench_result *result = &run->plan.tasks[i].result;
        if (result->status == BENCH_FAILED || result->status == BENCH_WRONG) {
            fputs("  ", stream);
            print_result(result, stream);
        }
    }
    fprintf(stream, "Wrote %s, for 'offgauge validate' and 'offgauge calibrate'.\n", path);
}
