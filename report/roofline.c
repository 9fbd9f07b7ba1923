#include "report/roofline.h"

#include "report/csv.h"
#include "report/json.h"
#include "report/text.h"

#include <math.h>

static const char *rate_text(struct arena *arena, double flops_per_second)
{
    bool tera = flops_per_second >= 1e12;
    return arena_format(arena, "%.4g %cFLOP/s", flops_per_second / (tera ? 1e12 : 1e9), tera ? 'T' : 'G');
}

static const char *arithmetic_text(struct arena *arena, const struct roofline_answer *answer)
{
    const char *sums = answer->request.fp16_accumulate ? ", fp16 accumulation" : ", fp32 accumulation";
    const char *basis = !answer->request.sustained  ? "data sheet"
                        : answer->roof.matrix_units ? "sustained by a library"
                                                    : "sustained";
    return arena_format(arena, "%s (%s, %s%s; %s)", rate_text(arena, answer->roof.flops_per_second),
                        precision_names[answer->request.precision],
                        answer->roof.matrix_units ? "dense matrix units" : "vector units",
                        answer->roof.matrix_units && answer->request.precision == PRECISION_FP16 ? sums : "",
                        basis);
}

static void print_figures(struct arena *arena, const struct roofline_answer *answer, FILE *stream)
{
    const struct roofline_work *work = &answer->work;
    if (isinf(work->intensity))
        fputs("  Intensity   no bytes are moved\n", stream);
    else
        fprintf(stream, "  Intensity   %.4g FLOP/byte\n", work->intensity);
    fprintf(stream, "  Ridge       %.4g FLOP/byte\n", answer->result.ridge);
    text_paragraph(arena, stream, "  Arithmetic  ", arithmetic_text(arena, answer));
    fprintf(stream, "  Memory      %.5g GB/s (%s)\n", answer->roof.bytes_per_second / 1e9,
            answer->request.sustained ? "sustained reads" : "data sheet");
    if (!isnan(answer->result.seconds))
        fprintf(stream, "  Least time  %s, for %s operations and %s\n",
                text_seconds(arena, answer->result.seconds), text_count(arena, work->flops),
                text_bytes(arena, work->bytes));
}

void roofline_print_text(struct arena *arena, const struct roofline_answer *answer, FILE *stream)
{
    double attainable = answer->result.attainable_flops_per_second;
    text_paragraph(arena, stream, "",
                   arena_format(arena, "%s-bound on %s: at most %s, %.3g%% of its arithmetic rate.",
                                answer->result.memory_bound ? "Memory" : "Compute", answer->target->name,
                                rate_text(arena, attainable),
                                100 * attainable / answer->roof.flops_per_second));
    fputc('\n', stream);
    print_figures(arena, answer, stream);
    fputc('\n', stream);
    if (answer->work.rule)
        text_paragraph(arena, stream, "Rule of thumb: ", answer->work.rule);
    if (answer->request.precision == PRECISION_FP64 && !answer->roof.matrix_units &&
        answer->target->matrix_fp64 > 0)
        fputs("This device also has fp64 matrix units: --matrix-units uses them.\n", stream);
    if (answer->roof.assumed)
        fputs("A figure used here is assumed; 'offgauge targets show' gives the sources.\n", stream);
    text_paragraph(
        arena, stream, "",
        arena_format(arena, "This is a calculated limit for %s, not a measurement.", answer->target->board));
}

static json_t *answer_json(struct arena *arena, const struct roofline_answer *answer)
{
    json_t *report = json_pack("{si}", "version", JSON_REPORT_VERSION);
    json_put(report, "target", json_text(arena, answer->target->name));
    json_put(report, "board", json_text(arena, answer->target->board));
    json_put(report, "precision", json_string(precision_names[answer->request.precision]));
    json_put(report, "intensity", json_figure(answer->work.intensity));
    json_put(report, "ridge", json_figure(answer->result.ridge));
    json_put(report, "bound", json_string(answer->result.memory_bound ? "memory" : "compute"));
    json_put(report, "attainable_flops_per_second", json_figure(answer->result.attainable_flops_per_second));
    json_put(report, "peak_flops_per_second", json_figure(answer->roof.flops_per_second));
    json_put(report, "peak_bytes_per_second", json_figure(answer->roof.bytes_per_second));
    json_put(report, "basis", json_string(answer->request.sustained ? "sustained" : "data_sheet"));
    json_put(report, "units", json_string(answer->roof.matrix_units ? "matrix" : "vector"));
    json_put(report, "assumed", json_boolean(answer->roof.assumed));
    json_put(report, "flops", json_rounded_count(answer->work.flops));
    json_put(report, "bytes", json_rounded_count(answer->work.bytes));
    json_put(report, "seconds", json_figure(answer->result.seconds));
    json_put(report, "rule", json_text(arena, answer->work.rule));
    return report;
}

void roofline_print_json(struct arena *arena, const struct roofline_answer *answer, FILE *stream)
{
    json_print(answer_json(arena, answer), stream);
}

void roofline_print_csv(struct arena *arena, const struct roofline_answer *answer, FILE *stream)
{
    static const char *const keys[] = {"target",
                                       "precision",
                                       "intensity",
                                       "ridge",
                                       "bound",
                                       "attainable_flops_per_second",
                                       "peak_flops_per_second",
                                       "peak_bytes_per_second",
                                       "basis",
                                       "units",
                                       "assumed",
                                       "flops",
                                       "bytes",
                                       "seconds",
                                       "rule",
                                       NULL};
    json_t *rows = json_pack("[o]", answer_json(arena, answer));
    csv_print_objects(rows, NULL, keys, stream);
    json_decref(rows);
}
