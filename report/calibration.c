#include "report/calibration.h"

#include "model/target/fields.h"
#include "report/csv.h"
#include "report/json.h"
#include "report/table.h"

#include <math.h>

enum { INDENT = 2 };

static bool is_set(const struct calibration *calibration, size_t field)
{
    const char *text = calibration->target.sources[field].text;
    return target_fields[field].type != FIELD_TEXT && text && text != calibration->base.sources[field].text;
}

void calibration_print_text(struct arena *arena, const struct calibration *calibration, const char *path,
                            FILE *stream)
{
    static const struct column columns[] = {
        {"Key", ALIGN_LEFT}, {"Base", ALIGN_RIGHT}, {"Now", ALIGN_RIGHT}, {"Source", ALIGN_WRAPPED}, {0}};
    struct table table = {.arena = arena, .columns = columns, .indent = INDENT};
    for (size_t i = 0; i < target_field_count; i++) {
        const struct value_source *now = &calibration->target.sources[i],
                                  *base = &calibration->base.sources[i];
        if (is_set(calibration, i))
            table_add(
                &table,
                (struct table_row){
                    .cells = {target_fields[i].key, base->text ? base->text : "unknown", now->text,
                              arena_format(arena, "%s: %s", source_kind_name(now->kind), now->reference)}});
    }
    text_paragraph(
        arena, stream, "",
        arena_format(
            arena,
            "Wrote %s, a target for %s. It sets %s, and takes the rest from %s. Use it with --target %s.",
            path, calibration->target.board, text_counted(arena, (double)table.rows.count, "value", "values"),
            calibration->base.name, path));
    fputc('\n', stream);
    table_print(&table, stream);
    if (calibration->warnings.count)
        fputc('\n', stream);
    LIST_EACH (warning, calibration->warnings)
        text_paragraph(arena, stream, "Warning: ", *warning);
}

static json_t *values_json(struct arena *arena, const struct calibration *calibration)
{
    json_t *values = json_array();
    for (size_t i = 0; i < target_field_count; i++) {
        const struct target_field *field = &target_fields[i];
        const struct value_source *source = &calibration->target.sources[i];
        if (is_set(calibration, i))
            json_array_append_new(
                values,
                json_pack("{ss so so so ss so}", "key", field->key, "value",
                          json_figure(target_number(&calibration->target, field)), "base_value",
                          json_figure(target_number(&calibration->base, field)), "unit",
                          json_text(arena, units_base_name(field->quantity)), "source",
                          source_kind_name(source->kind), "reference", json_text(arena, source->reference)));
    }
    return values;
}

static json_t *survey_json(struct arena *arena, const struct survey *survey)
{
    json_t *figures = json_object();
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
        if (!isnan(survey_value(survey, figure)))
            json_put(figures, figure_kinds[figure].name, json_figure(survey_value(survey, figure)));
    return json_pack("{so ss so so}", "path", json_text(arena, survey->path), "tool", survey->tool, "device",
                     json_text(arena, survey->device), "figures", figures);
}

void calibration_print_json(struct arena *arena, const struct calibration *calibration, FILE *stream)
{
    json_t *inputs = json_array();
    LIST_EACH (survey, calibration->surveys)
        json_array_append_new(inputs, survey_json(arena, survey));
    json_print(json_pack("{si so so so so so so}", "version", JSON_REPORT_VERSION, "name",
                         json_text(arena, calibration->target.name), "board",
                         json_text(arena, calibration->target.board), "base",
                         json_text(arena, calibration->base.name), "inputs", inputs, "values",
                         values_json(arena, calibration), "warnings",
                         json_texts(arena, calibration->warnings.items, calibration->warnings.count)),
               stream);
}

void calibration_print_csv(struct arena *arena, const struct calibration *calibration, FILE *stream)
{
    static const char *const keys[] = {"key",    "value",     "base_value", "unit",
                                       "source", "reference", "warnings",   NULL};
    json_t *values = values_json(arena, calibration);
    json_t *common = json_pack("{so}", "warnings",
                               json_texts(arena, calibration->warnings.items, calibration->warnings.count));
    csv_print_objects(values, common, keys, stream);
    json_decref(values);
    json_decref(common);
}
