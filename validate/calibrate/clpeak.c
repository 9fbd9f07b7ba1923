/* clpeak: the text of release 1, and the XML of release 2. Both come down to tests with labelled values. */
#include "validate/calibrate/scan.h"

#include <expat.h>
#include <math.h>
#include <string.h>

enum { VALUE_BYTES = 64 };

/* A test is known by the end of its name. With `widths`, the label may go on with a vector's width, and the
 * best one counts. */
static const struct metric {
    const char *test, *label;
    enum figure figure;
    bool widths;
} metrics[] = {
    {"global memory bandwidth", "float", FIGURE_READ, true},
    {"half precision compute", "half", FIGURE_FP16, true},
    {"single precision compute", "float", FIGURE_FP32, true},
    {"single precision compute", "float", FIGURE_FP32_SCALAR, false},
    {"double precision compute", "double", FIGURE_FP64, true},
    {"integer compute", "int", FIGURE_INT_MULTIPLY, true},
    {"transfer bandwidth", "enqueueWriteBuffer", FIGURE_PAGEABLE_IN, false},
    {"transfer bandwidth", "enqueueReadBuffer", FIGURE_PAGEABLE_OUT, false},
    {"transfer bandwidth", "h2d_pinned", FIGURE_PINNED_IN, false},
    {"transfer bandwidth", "d2h_pinned", FIGURE_PINNED_OUT, false},
    {"kernel launch latency", "roundtrip", FIGURE_LAUNCH_SYNCED, false},
    {"blas fp", "fp64", FIGURE_GEMM_FP64, false},
    {"blas fp", "fp32", FIGURE_GEMM_FP32, false},
    {"blas fp", "tf32", FIGURE_GEMM_TF32, false},
    {"blas fp", "fp16", FIGURE_GEMM_FP16, false},
    {"blas fp", "bf16", FIGURE_GEMM_BF16, false},
};

struct test {
    const char *name, *unit;
};

static struct test test_named(struct arena *arena, const char *name, size_t length, const char *unit)
{
    char *words = arena_format(arena, "%.*s", (int)length, name);
    for (char *at = words; (at = strpbrk(at, "-_"));)
        *at = ' ';
    return (struct test){input_trim(words), arena_string(arena, unit)};
}

static bool is_metric(const struct metric *metric, struct test test, const char *label)
{
    size_t length = strlen(test.name), ending = strlen(metric->test);
    const char *width = text_after(label, metric->label);
    return length >= ending && strcasecmp(test.name + length - ending, metric->test) == 0 && width &&
           !width[metric->widths ? strspn(width, "0123456789") : 0];
}

static bool add_metric(struct scan *scan, struct test test, const char *label, const char *text)
{
    for (const struct metric *metric = metrics; metric < metrics + ARRAY_LENGTH(metrics); metric++) {
        if (!is_metric(metric, test, label) || !strpbrk(text, "0123456789"))
            continue;
        double value = NAN, unit = unit_size(test.unit, figure_kinds[metric->figure].quantity);
        if (isnan(unit))
            return scan_fail(scan, "a unit such as GBPS or GFLOPS", test.unit);
        if (!scan_quantity(scan, text, QUANTITY_NUMBER, &value))
            return false;
        /* It counts an integer multiply-add as two. */
        value *= metric->figure == FIGURE_INT_MULTIPLY ? unit / 2 : unit;
        if (!(value <= survey_value(scan_current(scan), metric->figure)) &&
            !scan_add(scan, metric->figure, value, NAN))
            return false;
    }
    return true;
}

static bool read_pair(struct scan *scan, struct test test, const char *label, const char *text)
{
    enum figure figure = input_label_is(label, "Compute units") ? FIGURE_UNITS : FIGURE_TOP_CLOCK;
    double value = NAN;
    if (figure == FIGURE_TOP_CLOCK && !input_label_is(label, "Clock frequency"))
        return add_metric(scan, test, label, text);
    return scan_quantity(scan, text, figure_kinds[figure].quantity, &value) &&
           scan_add(scan, figure, value, NAN);
}

static bool read_line(struct scan *scan, const char *line, struct test *test)
{
    const char *name = text_after(line, "Device :"), *colon = strchr(line, ':'), *bracket = strchr(line, '(');
    if (name) {
        *test = (struct test){"", ""};
        if (!scan_device(scan, name, false))
            return false;
        scan_current(scan)->backend = "OpenCL";
    } else if (!colon && bracket) {
        *test = test_named(scan->arena, line, (size_t)(bracket - line), bracket + 1);
    } else if (colon && (scan->devices.count || *test->name)) {
        return read_pair(scan, *test,
                         input_trim(arena_format(scan->arena, "%.*s", (int)(colon - line), line)),
                         text_after(colon, ":"));
    }
    return true;
}

static bool read_text(struct scan *scan)
{
    struct test test = {"", ""};
    for (const char *line; (line = scan_next_line(scan));)
        if (!read_line(scan, line, &test))
            return false;
    return true;
}

struct xml_reader {
    struct scan *scan;
    XML_Parser parser;
    struct test test;
    const char *label; /* NULL outside a metric */
    char value[VALUE_BYTES];
    bool failed, finished;
};

static const char *attribute(const XML_Char **pairs, const char *name)
{
    for (; *pairs; pairs += 2)
        if (strcmp(pairs[0], name) == 0)
            return pairs[1];
    return "";
}

static void stop_unless(struct xml_reader *reader, bool good)
{
    reader->failed = reader->failed || !good;
    if (reader->failed || reader->finished)
        XML_StopParser(reader->parser, XML_FALSE);
}

static void start_element(void *context, const XML_Char *name, const XML_Char **pairs)
{
    struct xml_reader *reader = context;
    struct scan *scan = reader->scan;
    const char *title = attribute(pairs, "name");
    if (strcmp(name, "run") == 0) {
        stop_unless(reader, scan_device(scan, attribute(pairs, "device"), false));
        scan_current(scan)->backend = plain_name(scan->arena, attribute(pairs, "backend"));
        scan_current(scan)->cpu |= strcasecmp(scan_current(scan)->backend, "CPU") == 0;
    } else if (strcmp(name, "test") == 0) {
        reader->test = test_named(scan->arena, title, strlen(title), attribute(pairs, "unit"));
    } else if (strcmp(name, "metric") == 0) {
        reader->label = arena_string(scan->arena, title);
        *reader->value = '\0';
    }
}

static void add_characters(void *context, const XML_Char *text, int length)
{
    struct xml_reader *reader = context;
    size_t used = strlen(reader->value);
    if (reader->label && (used || *text > ' ' || length > 1))
        snprintf(reader->value + used, sizeof reader->value - used, "%.*s", length, text);
}

static void end_element(void *context, const XML_Char *name)
{
    struct xml_reader *reader = context;
    const char *label = reader->label;
    reader->label = NULL;
    reader->finished = strcmp(name, "clpeak") == 0;
    stop_unless(reader, !label || reader->failed ||
                            add_metric(reader->scan, reader->test, label, input_trim(reader->value)));
}

/* What stands before and after the document is passed over, and so is any declaration of entities. */
static bool read_xml(struct scan *scan, const char *start)
{
    struct xml_reader reader = {.scan = scan, .parser = XML_ParserCreate("UTF-8"), .test = {"", ""}};
    if (!reader.parser)
        return error_set(scan->error, "out of memory");
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, start_element, end_element);
    XML_SetCharacterDataHandler(reader.parser, add_characters);
    XML_Parse(reader.parser, start, (int)strlen(start), XML_TRUE);
    int line = (int)XML_GetCurrentLineNumber(reader.parser);
    for (const char *at = scan->text; at < start; at++)
        line += *at == '\n';
    if (reader.failed) {
        scan->error->line = line;
    } else if (!reader.finished) {
        error_at(scan->error, (struct source_position){scan->path, line, 0}, "this XML is damaged: %s",
                 XML_ErrorString(XML_GetErrorCode(reader.parser)));
        error_hint(scan->error, "the file may be cut short; run clpeak again");
    }
    XML_ParserFree(reader.parser);
    scan_current(scan);
    return reader.finished && !reader.failed;
}

bool scan_clpeak(struct scan *scan)
{
    static const char *const signs[] = {"Platform :", "(GBPS)", "(GFLOPS)"};
    const char *xml = strstr(scan->text, "<clpeak");
    if (xml)
        return read_xml(scan, xml);
    for (size_t i = 0; i < ARRAY_LENGTH(signs); i++)
        if (text_past(scan->text, signs[i]))
            return read_text(scan);
    return true;
}
