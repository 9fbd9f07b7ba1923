/* The event tables: their files, and their names as libpfm encodes them. */
#include "profiler/counters/events.h"
#include "tests/support/support.h"

#include <perfmon/pfmlib_perf_event.h>
#include <stdlib.h>
#include <string.h>

struct encoding {
    char pmu[32], event[160], config[24], config1[24], known[4];
};

static LIST(struct encoding) encodings;
static struct error error;

static int read_encodings(void **state)
{
    if (sandbox_enter(state) != 0 || setenv("LIBPFM_ENCODE_INACTIVE", "1", 1) != 0)
        return -1;
    for (const char *line = read_text(SOURCE_DIR "/tests/counters/encodings.tsv"); *line;
         line = strchr(line, '\n') + 1) {
        struct encoding *row = *line == '#' ? NULL : LIST_PUSH(&test_arena, encodings);
        if (row && sscanf(line, "%31s %159s %23s %23s %3s", row->pmu, row->event, row->config, row->config1,
                          row->known) != 5)
            return -1;
    }
    return pfm_initialize();
}

static int leave(void **state)
{
    pfm_terminate();
    return sandbox_leave(state);
}

static void need_x86(void)
{
#ifndef __x86_64__
    print_message("libpfm has the x86 tables only on x86\n");
    skip();
#endif
}

/* Without the bits that enable the counter and choose its privilege levels. */
static bool encode(const char *pmu, const char *event, uint64_t codes[2])
{
    static const uint64_t control_bits = 0x530000;
    uint64_t all[4] = {0};
    pfm_pmu_encode_arg_t raw = {.codes = all, .count = ARRAY_LENGTH(all), .size = sizeof raw};
    int code = pfm_get_os_event_encoding(arena_format(&test_arena, "%s::%s", pmu, event), PFM_PLM3,
                                         PFM_OS_NONE, &raw);
    codes[0] = all[0] & ~control_bits;
    codes[1] = all[1];
    return code == PFM_SUCCESS;
}

static void every_known_name_encodes_as_listed(void **state)
{
    (void)state;
    size_t encoded = 0;
    need_x86();
    LIST_EACH (row, encodings) {
        uint64_t codes[2];
        if (!encode(row->pmu, row->event, codes)) {
            if (strcmp(row->known, "yes") == 0)
                fail_test("libpfm does not know %s::%s", row->pmu, row->event);
            continue;
        }
        if (codes[0] != strtoull(row->config, NULL, 16) || codes[1] != strtoull(row->config1, NULL, 16))
            fail_test("%s::%s encodes as %#llx and %#llx", row->pmu, row->event, (unsigned long long)codes[0],
                      (unsigned long long)codes[1]);
        encoded++;
    }
    print_message("%zu names encoded; skipped %zu that this libpfm lacks\n", encoded,
                  encodings.count - encoded);
    assert_true(encoded > 0);
}

static bool is_listed(const char *pmu, const char *event)
{
    LIST_EACH (row, encodings)
        if (strcmp(row->pmu, pmu) == 0 && strcmp(row->event, event) == 0)
            return true;
    return false;
}

static void check_name(const char *pmu, const char *event)
{
    const char *star = strstr(event, "*::");
    uint64_t codes[2];
    if (star) {
        pmu = arena_format(&test_arena, "%.*s0", (int)(star - event), event);
        event = star + strlen("*::");
    }
    bool preset = strncmp(event, "PAPI_", strlen("PAPI_")) == 0;
    if (!preset && !is_listed(pmu, event) && !encode(pmu, event, codes))
        fail_test("%s::%s is neither listed nor known to libpfm", pmu, event);
}

static void the_tables_use_only_such_names(void **state)
{
    (void)state;
    need_x86();
    for (const struct builtin_events *file = builtin_events; file->name; file++) {
        struct event_table table;
        assert_true(events_parse(&test_arena, file->name, (struct bytes){file->yaml, strlen(file->yaml)},
                                 &table, &error));
        LIST_EACH (pmu, table.pmus)
            LIST_EACH (formula, table.formulas)
                LIST_EACH (term, formula->terms)
                    check_name(*pmu, term->event);
    }
}

static void each_processor_gets_its_table(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"bdw_ep", "intel-broadwell"},     {"clx", "intel-skylake-sp"},
        {"icx", "intel-ice-lake-sp"},      {"emr", "intel-sapphire-rapids"},
        {"gnr", "intel-granite-rapids"},   {"amd64_fam17h_zen2", "amd-zen2"},
        {"amd64_fam1ah_zen5", "amd-zen5"}, {"arm_v2", "presets"}};
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct event_table table;
        const char *pmus[] = {"perf", cases[i][0]};
        assert_true(events_for_pmus(&test_arena, (word_list){.items = pmus, .count = 2}, &table, &error));
        assert_string_equal(table.name, cases[i][1]);
    }
}

static bool parse(const char *text, struct event_table *table)
{
    return events_parse(&test_arena, "events.yaml", (struct bytes){text, strlen(text)}, table, &error);
}

static void a_table_may_be_typed_in_several_ways(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "version: 1\nflops: [{event: \"A:B\", weight: 2000}, {event: C, weight: 1}]\n",
        ("\xef\xbb\xbf---\r\nFLOPS:\r\n  - weight: 2e3\r\n    event: A:B # wide\r\n  - C\r\nversion: "
         "'1.0'\r\n...\r\n"),
        "{\"version\": 1, \"flops\": [{\"event\": \"A:B\", \"weight\": \"2000\"}, {\"event\": \" C \"}]}"};
    for (size_t i = 0; i < ARRAY_LENGTH(texts); i++) {
        struct event_table table;
        assert_true(parse(texts[i], &table));
        assert_int_equal(table.formulas.items[0].counter, COUNTER_FLOPS);
        assert_string_equal(formula_text(&test_arena, table.formulas.items), "2000 x A:B + C");
    }
}

static void a_bad_table_is_refused_at_its_line(void **state)
{
    (void)state;
    static const struct {
        const char *text, *message;
        int line;
    } cases[] = {
        {"", "not an event table", 1},
        {"flops: A\n", "'version' is missing", 1},
        {"version: 2\nflops: A\n", "version '2'", 1},
        {"version: 1\n", "no counters", 1},
        {"version: 1\nfp64_flop: A\n", "unknown key 'fp64_flop'", 2},
        {"version: 1\nflops: A\nflops: B\n", "given twice", 3},
        {"version: 1\nflops: []\n", "no events", 2},
        {"version: 1\nflops: [{weight: 2}]\n", "'event' is missing", 2},
        {"version: 1\nflops: [{event: A, weight: .nan}]\n", "not a number", 2},
        {"version: 1\nflops: [{event: A, weight: 0}]\n", "other than 0", 2},
        {"version: 1\nflops: &a [A]\nloads: *a\n", "aliases", 3},
        {"version: 1\nflops: \"A\\nB\"\n", "printable", 2},
        {"version: 1\nflops: [[[[A]]]]\n", "expected an event", 2},
        {"version: 1\n\tflops: A\n", "not valid YAML", 2},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct event_table table;
        assert_false(parse(cases[i].text, &table));
        assert_contains(error.message, cases[i].message);
        assert_int_equal(error.line, cases[i].line);
        assert_string_not_equal(error.hint, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_known_name_encodes_as_listed),
        cmocka_unit_test(the_tables_use_only_such_names),
        cmocka_unit_test(each_processor_gets_its_table),
        cmocka_unit_test(a_table_may_be_typed_in_several_ways),
        cmocka_unit_test(a_bad_table_is_refused_at_its_line),
    };
    return cmocka_run_group_tests(tests, read_encodings, leave);
}
