#include "report/csv.h"
#include "report/json.h"
#include "report/scorecard.h"

static const char *verdict_word(enum score_verdict verdict)
{
    static const char *const words[] = {[SCORE_PASS] = "pass",
                                        [SCORE_NO_CLAIM] = "no-claim",
                                        [SCORE_INCOMPLETE] = "incomplete",
                                        [SCORE_NOT_DETERMINISTIC] = "not-deterministic",
                                        [SCORE_FAIL] = "fail"};
    return words[verdict];
}

static json_t *size_json(int size)
{
    return size ? json_integer(size) : json_null();
}

static json_t *deterministic_json(bool checked, bool varies)
{
    return checked ? json_boolean(!varies) : json_null();
}

static json_t *row_json(struct arena *arena, const struct score_row *row)
{
    const struct bench_result *result = &row->result;
    const char *state = row->state == ROW_SCORED     ? "scored"
                        : row->state == ROW_LEFT_OUT ? "left-out"
                                                     : "missing";
    json_t *object = json_object();
    json_put(object, "name", json_string(row->workload->name));
    json_put(object, "streams", size_json(result->streams));
    json_put(object, "status", json_string(state));
    json_put(object, "reason", json_text(arena, row->reason));
    json_put(object, "n", size_json(result->sizes.n));
    json_put(object, "m", size_json(result->sizes.m));
    json_put(object, "table", size_json(result->sizes.table));
    json_put(object, "measured_seconds", json_figure(result->hot.seconds));
    json_put(object, "spread", json_figure(result->hot.spread));
    json_put(object, "estimated_seconds", json_figure(row->estimate.seconds));
    json_put(object, "ratio", json_figure(row->estimate.seconds / result->hot.seconds));
    json_put(object, "bound", json_text(arena, row->estimate.bound));
    json_put(object, "measured_cold_seconds", json_figure(result->cold.seconds));
    json_put(object, "estimated_cold_seconds", json_figure(row->estimate.cold_seconds));
    json_put(object, "roofline_seconds", json_figure(row->estimate.control_seconds));
    json_put(object, "clock_hertz", json_figure(result->clock_hertz));
    json_put(object, "deterministic", deterministic_json(row->profiles > 1, row->varies));
    return object;
}

static json_t *errors_json(struct arena *arena, const struct score_errors *errors)
{
    json_t *object = json_object();
    json_put(object, "count", json_count(errors->count));
    json_put(object, "mean", json_figure(errors->mean));
    json_put(object, "worst", json_figure(errors->worst));
    json_put(object, "worst_kernel", json_text(arena, errors->worst_row ? errors->worst_row->label : NULL));
    json_put(object, "within_2x", json_count(errors->within_double));
    return object;
}

static json_t *device_json(struct arena *arena, const struct bench_results *results)
{
    json_t *object = json_object();
    json_put(object, "name", json_text(arena, results->device.name));
    json_put(object, "type", json_text(arena, results->device.type));
    json_put(object, "backend", json_text(arena, results->device.backend));
    json_put(object, "driver", json_text(arena, results->device.driver));
    return object;
}

static json_t *card_json(struct arena *arena, const struct scorecard *card)
{
    json_t *report = json_object(), *errors = json_object(), *rows = json_array();
    json_put(report, "version", json_integer(JSON_REPORT_VERSION));
    json_put(report, "verdict", json_string(verdict_word(card->verdict)));
    json_put(report, "target", json_text(arena, card->target->name));
    json_put(report, "device", device_json(arena, card->results));
    json_put(report, "date", json_text(arena, card->results->date));
    json_put(report, "sources_hash", json_text(arena, card->results->sources_hash));
    json_put(report, "quick", json_boolean(card->results->quick));
    json_put(report, "only", json_texts(arena, card->only.items, card->only.count));
    json_put(report, "tolerance", json_figure(card->tolerance));
    json_put(report, "repeats", json_integer(card->repeats));
    json_put(report, "deterministic",
             deterministic_json(card->repeats > 1 && card->all.count, card->varying));
    json_put(report, "missing", json_count(card->missing));
    json_put(errors, "model", errors_json(arena, &card->all));
    json_put(errors, "kernels", errors_json(arena, &card->kernels));
    json_put(errors, "roofline", errors_json(arena, &card->control));
    json_put(errors, "cold", errors_json(arena, &card->cold));
    json_put(report, "errors", errors);
    json_put(report, "warnings", json_texts(arena, card->warnings.items, card->warnings.count));
    LIST_EACH (row, card->rows)
        json_array_append_new(rows, row_json(arena, row));
    json_put(report, "kernels", rows);
    return report;
}

void report_scorecard_json(struct arena *arena, const struct scorecard *card, FILE *stream)
{
    json_print(card_json(arena, card), stream);
}

void report_scorecard_csv(struct arena *arena, const struct scorecard *card, FILE *stream)
{
    static const char *const keys[] = {"target",
                                       "device.name",
                                       "device.type",
                                       "name",
                                       "streams",
                                       "status",
                                       "n",
                                       "m",
                                       "table",
                                       "measured_seconds",
                                       "spread",
                                       "estimated_seconds",
                                       "ratio",
                                       "bound",
                                       "measured_cold_seconds",
                                       "estimated_cold_seconds",
                                       "roofline_seconds",
                                       "clock_hertz",
                                       "deterministic",
                                       "reason",
                                       "verdict",
                                       "warnings",
                                       NULL};
    json_t *report = card_json(arena, card);
    csv_print_objects(json_object_get(report, "kernels"), report, keys, stream);
    json_decref(report);
}
