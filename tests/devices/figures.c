#include "tests/devices/figures.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *dumped(const json_t *found)
{
    char *text = json_dumps(found, JSON_ENCODE_ANY);
    const char *copy = arena_string(&test_arena, text ? text : "absent");
    free(text);
    return copy;
}

static bool is_as_expected(const json_t *found, const char *value)
{
    char *end = NULL, *text = arena_string(&test_arena, dumped(found));
    double number = strtod(value, &end);
    if (!*end)
        return json_is_number(found) && fabs(json_number_value(found) - number) <= 1e-4 * fabs(number);
    if (strcmp(value, "null") == 0 || strcmp(value, "absent") == 0)
        return strcmp(text, value) == 0;
    for (char *space = text; (space = strchr(space, ' '));)
        *space = '_';
    return strstr(text, value);
}

void expect_figures(const char *label, const json_t *report, const char *expected)
{
    for (char *rest = arena_string(&test_arena, expected); rest;) {
        char *value = strsep(&rest, " ");
        const char *path = strsep(&value, "=");
        if (!value || !is_as_expected(member_if_any(report, path), value))
            fail_test("%s: %s is %s, not %s", label, path, dumped(member_if_any(report, path)),
                      value ? value : "");
    }
}

void expect_readings(const char *command, const struct reading *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        expect_figures(rows[i].arguments, shell_json("%s %s --format json", command, rows[i].arguments),
                       rows[i].expected);
}

void expect_refusals(const char *command, int status, const struct reading *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct outcome outcome = shell("%s %s", command, rows[i].arguments);
        if (outcome.status != status || *outcome.out || !strstr(outcome.err, rows[i].expected))
            fail_test("%s: exited with %d, and should say '%s':\n%s%s", rows[i].arguments, outcome.status,
                      rows[i].expected, outcome.out, outcome.err);
    }
}

/* In CSV, semicolons then part the cells. In a number, the two marks change places. */
static const char *with_commas(const char *text, bool csv)
{
    char *changed = arena_string(&test_arena, text);
    bool quoted = false;
    for (size_t i = 1; text[0] && text[i]; i++) {
        bool in_number = isdigit((unsigned char)text[i - 1]) && isdigit((unsigned char)text[i + 1]);
        quoted = quoted != (text[i - 1] == '"');
        if (csv && !quoted && text[i] == ',')
            changed[i] = ';';
        else if (in_number && (text[i] == '.' || text[i] == ','))
            changed[i] = text[i] == '.' ? ',' : '.';
    }
    return changed;
}

void resave(const char *from, enum resaving how, const char *to)
{
    if (how == WITH_BOM_AND_CRLF)
        shell_ok("(printf '\\357\\273\\277'; sed '1s/^\\xef\\xbb\\xbf//; s/\\r*$/\\r/' '%s') >'%s'", from,
                 to);
    else if (how == AS_UTF16)
        shell_ok("iconv -f UTF-8 -t UTF-16 '%s' >'%s'", from, to);
    else
        write_text(to,
                   with_commas(read_text(from), strstr(read_text(from), "\",\"") ||
                                                    strstr(read_text(from), "),") || strstr(from, ".csv")));
}

void expect_resaved_readings(const char *command, const char *folder, const struct reading *rows,
                             size_t count)
{
    for (const struct reading *row = rows; row < rows + count; row++) {
        const char *options = strchrnul(row->arguments, ' ');
        const char *path =
            arena_format(&test_arena, "%s/%.*s", folder, (int)(options - row->arguments), row->arguments);
        expect_figures(row->arguments, shell_json("%s '%s'%s --format json", command, path, options),
                       row->expected);
        /* Nobody saves these in a spreadsheet. */
        bool structured = strstr(path, ".json") || strstr(path, ".xml");
        for (enum resaving how = 0;
             how < (structured ? WITH_DECIMAL_COMMAS : RESAVING_COUNT) && !strstr(path, ".sqlite"); how++) {
            const char *saved = arena_format(&test_arena, "resaved-%d-%s", how, strrchr(path, '/') + 1);
            resave(path, how, saved);
            expect_figures(saved, shell_json("%s %s%s --format json", command, saved, options),
                           row->expected);
        }
    }
}
