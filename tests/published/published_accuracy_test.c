/* Fails when the errors against published timings are worse than docs/accuracy.md says. */
#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>

/* In points of mean error. A class or target may have a single case. */
static const double TABLE_SLACK = 1, PART_SLACK = 5;

struct row {
    const char *heading, *name;
    long cases;
    double error;
};

typedef LIST(struct row) row_list;

/* The report's rows of scores, each with the last line that ended in a colon. */
static row_list rows_of(const char *report)
{
    row_list rows = {0};
    const char *heading = "";
    char *rest = NULL;
    for (char *line = strtok_r(arena_string(&test_arena, report), "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        heading = line[strlen(line) - 1] == ':' ? line : heading;
        char *gap = strncmp(line, "  ", 2) == 0 ? strstr(line + 2, "  ") : NULL, *end = NULL;
        if (!gap)
            continue;
        struct row row = {heading, line + 2, strtol(gap, &end, 10), 0};
        row.error = strtod(end, &end);
        *gap = '\0';
        if (strncmp(end, " %", 2) == 0)
            *LIST_PUSH(&test_arena, rows) = row;
    }
    return rows;
}

struct tally {
    int tables, parts, worse;
};

/* A row counts only if the options chose all of its cases. */
static struct tally compare(const char *options)
{
    row_list documented = rows_of(read_text(SOURCE_DIR "/docs/accuracy.md"));
    row_list measured = rows_of(shell_ok("offgauge validate --published %s", options).out);
    struct tally tally = {0};
    LIST_EACH (row, measured)
        LIST_EACH (known, documented) {
            bool table = strstr(row->name, ", grade ");
            if (strcmp(row->name, known->name) != 0 || row->cases != known->cases ||
                (!table && strcmp(row->heading, known->heading) != 0))
                continue;
            tally.tables += table;
            tally.parts += !table;
            if (row->error > known->error + (table ? TABLE_SLACK : PART_SLACK)) {
                print_message("%s %s: %.1f %%, and %.1f %% in docs/accuracy.md\n", row->heading, row->name,
                              row->error, known->error);
                tally.worse++;
            }
        }
    return tally;
}

/* The microbenchmarks of the other classes would take as long again. */
static void accuracy_is_as_documented(void **state)
{
    (void)state;
    struct tally tally =
        compare("--only applications --only cache --only divergence --only reduction --only strided");
    assert_int_equal(tally.worse, 0);
    assert_int_equal(tally.tables, 2);
    assert_true(tally.parts >= 33); /* the applications' 12 classes and 17 targets, and these 4 classes */
}

static void a_worse_model_is_noticed(void **state)
{
    (void)state;
    assert_true(compare("--only transpose --set dram_bandwidth=x0.1 --tolerance 1000").worse > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(accuracy_is_as_documented),
                                       cmocka_unit_test(a_worse_model_is_noticed)};
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
