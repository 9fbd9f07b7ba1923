/* JSON and CSV, written by hand because a GPU node has no libraries for them. */
#include "printing.h"
#include "sources.h"

#include <math.h>
#include <string.h>
#include <time.h>

/* A driver's text has no known encoding, so every byte outside ASCII is taken as Latin-1. */
static void json_text(const char *key, const char *text, FILE *stream)
{
    fprintf(stream, text[0] ? "\"%s\": \"" : "\"%s\": null", key);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if (*at < ' ' || *at > '~')
            fprintf(stream, "\\u%04x", *at);
        else
            fprintf(stream, *at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
    if (text[0])
        fputc('"', stream);
}

/* Counts are written in full, and so as integers. */
static void print_figure(double figure, const char *unknown, FILE *stream)
{
    if (isfinite(figure))
        fprintf(stream, figure == floor(figure) ? "%.0f" : "%.6g", figure);
    else
        fputs(unknown, stream);
}

static void json_figure(const char *lead, const char *key, double figure, FILE *stream)
{
    fprintf(stream, "%s\"%s\": ", lead, key);
    print_figure(figure, "null", stream);
}

static double size_or_unknown(int size)
{
    return size ? (double)size : NAN;
}

static void json_device(const struct bench_device *device, FILE *stream)
{
    for (const struct bench_device_field *field = bench_device_fields; field->key; field++) {
        const char *place = (const char *)device + field->offset;
        double figure = 0;
        fputs(field == bench_device_fields ? "{\n  " : ",\n  ", stream);
        if (field->type == BENCH_FIELD_TEXT) {
            json_text(field->key, place, stream);
            continue;
        }
        memcpy(&figure, place, sizeof figure);
        if (field->type == BENCH_FIELD_FLAG && !isnan(figure))
            fprintf(stream, "\"%s\": %s", field->key, figure != 0 ? "true" : "false");
        else
            json_figure("", field->key, figure, stream);
    }
    fputc('}', stream);
}

static void json_timing(const char *key, const struct bench_timing *timing, FILE *stream)
{
    fprintf(stream, timing->samples ? ",\n   \"%s\": " : ", \"%s\": null", key);
    if (!timing->samples)
        return;
    json_figure("{", "seconds", timing->seconds, stream);
    json_figure(", ", "fastest_seconds", timing->fastest_seconds, stream);
    json_figure(", ", "spread", timing->spread, stream);
    fprintf(stream, ", \"samples\": %d}", timing->samples);
}

static void json_result(const struct bench_result *result, FILE *stream)
{
    fprintf(stream, "  {\"name\": \"%s\", \"kind\": \"%s\", \"status\": \"%s\", ", result->name,
            bench_kind_names[result->kind], bench_status_names[result->status]);
    json_text("note", result->note, stream);
    json_figure(",\n   ", "n", size_or_unknown(result->sizes.n), stream);
    json_figure(", ", "m", size_or_unknown(result->sizes.m), stream);
    json_figure(", ", "table", size_or_unknown(result->sizes.table), stream);
    json_figure(", ", "streams", size_or_unknown(result->streams), stream);
    json_figure(", ", "bytes", result->bytes, stream);
    json_figure(", ", "work", result->work, stream);
    fputs(", ", stream);
    json_text("unit", result->unit, stream);
    json_figure(", ", "clock_hertz", round(result->clock_hertz), stream);
    json_timing("hot", &result->hot, stream);
    json_timing("cold", &result->cold, stream);
    fputc('}', stream);
}

void print_json(const struct run *run, FILE *stream)
{
    char date[sizeof "2000-01-01T00:00:00Z"] = "";
    const time_t now = time(NULL);
    struct tm parts;
    if (!gmtime_r(&now, &parts) || !strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", &parts))
        date[0] = '\0';
    fprintf(stream, "{\"format\": \"%s\", \"version\": %d, \"producer\": \"offgauge-bench %s\",\n",
            BENCH_FORMAT, BENCH_FORMAT_VERSION, OFFGAUGE_VERSION);
    fprintf(stream, " \"sources_hash\": \"%s\",\n ", bench_sources_hash);
    json_text("date", date, stream);
    fprintf(stream, ", \"quick\": %s, \"complete\": %s,\n \"device\": ", run->quick ? "true" : "false",
            run->finished == run->plan.count ? "true" : "false");
    json_device(&run->device, stream);
    fputs(",\n \"results\": [", stream);
    for (int i = 0; i < run->plan.count; i++) {
        fputs(i ? ",\n" : "\n", stream);
        json_result(&run->plan.tasks[i].result, stream);
    }
    fputs("]}\n", stream);
}

/* It holds none of the driver's text, so nothing needs quoting. */
void print_csv(const struct run *run, FILE *stream)
{
    fputs("name,kind,status,unit,work,bytes,streams,seconds,spread,cold_seconds,clock_hertz\n", stream);
    for (int i = 0; i < run->plan.count; i++) {
        const struct bench_result *result = &run->plan.tasks[i].result;
        const double figures[] = {
            result->work,       result->bytes,        size_or_unknown(result->streams), result->hot.seconds,
            result->hot.spread, result->cold.seconds, round(result->clock_hertz)};
        fprintf(stream, "%s,%s,%s,%s", result->name, bench_kind_names[result->kind],
                bench_status_names[result->status], result->unit);
        for (size_t f = 0; f < COUNT_OF(figures); f++) {
            fputc(',', stream);
            print_figure(figures[f], "", stream);
        }
        fputc('\n', stream);
    }
}
