#include "report/targets.h"

#include "model/target/fields.h"
#include "report/csv.h"
#include "report/json.h"

static double peak_flops(const struct target *target, double lanes)
{
    return 2 * lanes * target->compute_units * target->clock;
}

void targets_print_text(const struct listed_target *targets, size_t count, FILE *stream)
{
    static const char *const row = "%-15s %-8s %8s %8s %7s %7s  %s\n";
    fprintf(stream, row, "Target", "Short", "fp64", "fp32", "Memory", "Memory", "Board");
    fprintf(stream, "%-24s %8s %8s %7s %7s\n", "", "TFLOP/s", "TFLOP/s", "GB/s", "GiB");
    for (size_t i = 0; i < count; i++) {
        const struct target *target = &targets[i].target;
        fprintf(stream, "%-15s %-8s %8.2f %8.2f %7.0f %7.0f  %s\n", target->name, targets[i].short_name,
                peak_flops(target, target->fp64_lanes) / 1e12, peak_flops(target, target->fp32_lanes) / 1e12,
                target->dram_bandwidth / 1e9, target->memory_size / (1 << 30), target->board);
    }
    fputs("\nRates are the peaks that the model uses. 'offgauge targets show NAME' gives every value's "
          "source.\n",
          stream);
}

/* With more digits than json_print, so that every value is as its file has it. */
static void print_json(json_t *document, FILE *stream)
{
    json_dumpf(document, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', stream);
    json_decref(document);
}

static json_t *text_or_null(const char *text)
{
    return text[0] ? json_string(text) : json_null();
}

static json_t *list_json(const struct listed_target *targets, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        const struct target *target = &targets[i].target;
        json_array_append_new(list, json_pack("{s:s, s:o, s:s, s:f, s:f, s:f, s:I}", "name", target->name,
                                              "short_name", text_or_null(targets[i].short_name), "board",
                                              target->board, "fp64_flops_per_second",
                                              peak_flops(target, target->fp64_lanes), "fp32_flops_per_second",
                                              peak_flops(target, target->fp32_lanes), "dram_bytes_per_second",
                                              target->dram_bandwidth, "memory_bytes",
                                              (json_int_t)target->memory_size));
    }
    return list;
}

void targets_print_json(const struct listed_target *targets, size_t count, FILE *stream)
{
    print_json(json_pack("{s:i, s:o}", "version", JSON_REPORT_VERSION, "targets", list_json(targets, count)),
               stream);
}

void targets_print_csv(const struct listed_target *targets, size_t count, FILE *stream)
{
    static const char *const keys[] = {"name",
                                       "short_name",
                                       "board",
                                       "fp64_flops_per_second",
                                       "fp32_flops_per_second",
                                       "dram_bytes_per_second",
                                       "memory_bytes",
                                       NULL};
    json_t *list = list_json(targets, count);
    csv_print_objects(list, NULL, keys, stream);
    json_decref(list);
}

static json_t *value_json(const struct target *target, const struct target_field *field)
{
    double value = target_number(target, field);
    if (field->type == FIELD_FLAG)
        return json_boolean(value != 0);
    bool whole = field->type == FIELD_WHOLE || field->quantity == QUANTITY_BYTES;
    return whole ? json_integer((json_int_t)value) : json_real(value);
}

void target_print_json(const struct target *target, FILE *stream)
{
    json_t *values = json_object();
    for (size_t i = 0; i < target_field_count; i++) {
        const struct target_field *field = &target_fields[i];
        const struct value_source *source = &target->sources[i];
        if (source->text && field->type != FIELD_TEXT)
            json_object_set_new(values, field->key,
                                json_pack("{s:o, s:o, s:o, s:o}", "value", value_json(target, field), "unit",
                                          text_or_null(units_base_name(field->quantity)), "source",
                                          text_or_null(source_kind_name(source->kind)), "reference",
                                          text_or_null(source->reference)));
    }
    print_json(json_pack("{s:i, s:s, s:s, s:o}", "version", JSON_REPORT_VERSION, "name", target->name,
                         "board", target->board, "values", values),
               stream);
}

void target_print_csv(const struct target *target, FILE *stream)
{
    struct csv csv = {.stream = stream};
    csv_heading(&csv, (const char *const[]){"target", "key", "value", "unit", "source", "reference", NULL});
    for (size_t i = 0; i < target_field_count; i++) {
        const struct target_field *field = &target_fields[i];
        const struct value_source *source = &target->sources[i];
        if (!source->text)
            continue;
        csv_text(&csv, target->name);
        csv_text(&csv, field->key);
        if (field->type == FIELD_TEXT)
            csv_text(&csv, source->text);
        else if (field->type == FIELD_FLAG)
            csv_text(&csv, target_number(target, field) != 0 ? "true" : "false");
        else
            csv_figure(&csv, target_number(target, field));
        csv_text(&csv, units_base_name(field->quantity));
        csv_text(&csv, source_kind_name(source->kind));
        csv_text(&csv, source->reference);
        csv_end_row(&csv);
    }
}

/* For use between double quotes. A target's texts hold no control characters. */
static void print_escaped(const char *text, FILE *stream)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fputc('\\', stream);
        fputc(*text, stream);
    }
}

static void print_yaml_field(const struct target_field *field, const struct value_source *source,
                             FILE *stream)
{
    bool sourced = source->kind != SOURCE_UNSTATED;
    const char *quote = field->type == FIELD_TEXT ? "\"" : "";
    fprintf(stream, "\n# %s\n%s:%s %s", field->doc, field->key, sourced ? "\n  value:" : "", quote);
    print_escaped(source->text, stream);
    fprintf(stream, "%s\n", quote);
    if (!sourced)
        return;
    fprintf(stream, "  source: \"%s%s", source_kind_name(source->kind), source->reference[0] ? ": " : "");
    print_escaped(source->reference, stream);
    fputs("\"\n", stream);
}

void target_print_yaml(const struct target *target, FILE *stream)
{
    fprintf(stream, "# An offgauge target. A unit is an SM, a CU or a subslice.\nversion: %d\n",
            TARGET_FORMAT_VERSION);
    for (size_t i = 0; i < target_field_count; i++)
        if (target->sources[i].text)
            print_yaml_field(&target_fields[i], &target->sources[i], stream);
}
