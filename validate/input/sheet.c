#include "validate/input/sheet.h"

#include <math.h>
#include <string.h>

enum { FEWEST_COLUMNS = 3, LABEL_LIMIT = 64 };

/* How a table's lines divide into cells. */
struct layout {
    char separator;   /* 0 for columns */
    const char *rule; /* the dashes that mark the columns */
};

struct reader {
    struct arena *arena;
    const char *path, *at;
    int line;
    LIST(const char *) cells; /* of the row being read */
    struct error *error;
};

static size_t line_length(const char *text)
{
    return strcspn(text, "\n");
}

static const char *next_line(const char *text)
{
    text += line_length(text);
    return text + (*text != '\0');
}

static bool is_rule(const char *line)
{
    size_t length = line_length(line);
    return strspn(line, " -") == length && memmem(line, length, "-  -", strlen("-  -"));
}

static struct layout guess_layout(const char *line)
{
    static const char separators[] = ",;\t";
    if (is_rule(next_line(line)))
        return (struct layout){.rule = next_line(line)};
    size_t counts[sizeof separators] = {0}, best = 0;
    for (; *line && *line != '\n'; line++)
        counts[strchrnul(separators, *line) - separators]++;
    for (size_t i = 1; separators[i]; i++)
        if (counts[i] > counts[best])
            best = i;
    return (struct layout){.separator = separators[best]};
}

static void add_cell(struct reader *reader, const char *start, size_t length, bool quoted)
{
    if (reader->cells.count > SHEET_COLUMN_LIMIT)
        return;
    char *cell = length ? arena_alloc(reader->arena, length + 1, 1) : NULL;
    for (size_t from = 0, to = 0; from < length; from += quoted && start[from] == '"' ? 2 : 1)
        cell[to++] = start[from];
    *LIST_PUSH(reader->arena, reader->cells) = cell ? input_trim(cell) : "";
}

/* A column reaches up to the next one's first dash, and the last to the end of the line. */
static void split_columns(struct reader *reader, const char *rule)
{
    size_t length = line_length(reader->at);
    for (size_t start = 0, end = 0; start < length; start = end) {
        end += strspn(rule + end, " ");
        end += strspn(rule + end, "-");
        end += strspn(rule + end, " ");
        end = rule[end] == '-' && end < length ? end : length;
        add_cell(reader, reader->at + start, end - start, false);
    }
}

/* NULL where it is never closed. Only within a table's row can a cell hold a line end. */
static const char *closing_quote(const char *text, bool across_lines)
{
    for (;; text += 2) {
        text += strcspn(text, across_lines ? "\"" : "\"\n");
        if (*text != '"' || text[1] != '"')
            return *text == '"' ? text : NULL;
    }
}

static bool split_separated(struct reader *reader, char separator, bool in_table)
{
    const char ends[] = {separator, '\n', '\0'};
    for (;; reader->at++) {
        const char *start = reader->at + strspn(reader->at, " ");
        bool across_lines = in_table && reader->cells.count;
        const char *quote = *start == '"' ? closing_quote(start + 1, across_lines) : NULL;
        if (*start == '"' && !quote && in_table) {
            error_at(reader->error, (struct source_position){reader->path, reader->line, 0},
                     "a quote is never closed");
            return error_hint(reader->error, "the file may be cut short; export it again");
        }
        reader->at = (quote ? quote : start) + strcspn(quote ? quote : start, ends);
        add_cell(reader, start + !!quote, (size_t)(quote ? quote - start - 1 : reader->at - start), quote);
        for (; quote && start < quote; start++)
            reader->line += *start == '\n';
        if (*reader->at != separator)
            return true;
    }
}

/* The row's cells are valid until the next call. */
static bool read_row(struct reader *reader, struct layout layout, bool in_table, struct sheet_row *row)
{
    int line = reader->line;
    reader->cells.count = 0;
    if (layout.rule)
        split_columns(reader, layout.rule);
    else if (!split_separated(reader, layout.separator, in_table))
        return false;
    *row = (struct sheet_row){reader->cells.items, (int)reader->cells.count, line};
    reader->at = next_line(reader->at);
    reader->line++;
    return row->count <= SHEET_COLUMN_LIMIT || !in_table ||
           error_at(reader->error, (struct source_position){reader->path, line, 0}, "more than %d columns",
                    SHEET_COLUMN_LIMIT);
}

static struct sheet_row kept(struct arena *arena, struct sheet_row row)
{
    row.cells = arena_copy(arena, row.cells, (size_t)row.count, sizeof *row.cells);
    return row;
}

static bool has_number(struct sheet_row row)
{
    for (int i = 0; i < row.count; i++)
        if (!isnan(input_number(row.cells[i], DECIMAL_POINT)))
            return true;
    return false;
}

static bool is_heading(struct sheet_row row, const char *const *labels)
{
    if (row.count < FEWEST_COLUMNS || row.count > SHEET_COLUMN_LIMIT || has_number(row))
        return false;
    for (; *labels; labels++)
        for (int i = 0; i < row.count; i++)
            if (input_label_is(row.cells[i], *labels))
                return true;
    return false;
}

static bool is_units(const struct sheet *sheet, struct sheet_row row)
{
    bool has_word = false;
    for (int i = 0; i < row.count; i++)
        has_word = has_word || (*row.cells[i] && *row.cells[i] != '-');
    return has_word && row.count >= FEWEST_COLUMNS && !sheet->rows.count && !sheet->units.count;
}

/* The mark that most of its numbers need. A file that commas separate has points unless it shows otherwise.
 */
static void find_decimal_mark(struct sheet *sheet)
{
    size_t votes[DECIMAL_COMMA + 1] = {0};
    LIST_EACH (row, sheet->rows)
        for (int i = 0; i < row->count; i++)
            votes[input_decimal_mark(row->cells[i])]++;
    if (votes[DECIMAL_POINT] != votes[DECIMAL_COMMA])
        sheet->mark = votes[DECIMAL_POINT] > votes[DECIMAL_COMMA] ? DECIMAL_POINT : DECIMAL_COMMA;
}

/* Takes the next row if it belongs to the table; otherwise the reader stays where it was. */
static bool take_row(struct reader *reader, struct layout layout, struct sheet *sheet,
                     const char *const *labels)
{
    const char *start = reader->at;
    struct sheet_row row;
    if (!read_row(reader, layout, true, &row))
        return false;
    if (row.count > 1 && has_number(row)) {
        *LIST_PUSH(reader->arena, sheet->rows) = kept(reader->arena, row);
    } else if (!layout.rule && is_units(sheet, row) && !is_heading(row, labels)) {
        sheet->units = kept(reader->arena, row);
    } else {
        reader->at = start;
        reader->line = row.line;
    }
    return true;
}

bool sheets_read(struct arena *arena, const char *path, const char *text, const char *const *labels,
                 sheet_list *sheets, struct error *error)
{
    struct reader reader = {.arena = arena, .path = path, .at = text, .line = 1, .error = error};
    struct layout layout = {0};
    struct sheet *sheet = NULL;
    *sheets = (sheet_list){0};
    while (*reader.at) {
        const char *start = reader.at;
        if (sheet && !take_row(&reader, layout, sheet, labels))
            return false;
        if (reader.at != start)
            continue;
        struct layout guess = guess_layout(start);
        struct sheet_row row;
        if (!read_row(&reader, guess, false, &row))
            return false;
        if (!is_heading(row, labels))
            continue;
        layout = guess;
        sheet = LIST_PUSH(arena, *sheets);
        *sheet =
            (struct sheet){.path = path,
                           .heading = kept(arena, row),
                           .mark = layout.rule || layout.separator == ',' ? DECIMAL_POINT : DECIMAL_UNSURE};
    }
    LIST_EACH (each, *sheets)
        find_decimal_mark(each);
    return true;
}

int sheet_column(const struct sheet *sheet, const char *labels)
{
    for (; *labels; labels += strspn(labels, "|")) {
        char label[LABEL_LIMIT];
        size_t length = strcspn(labels, "|");
        snprintf(label, sizeof label, "%.*s", (int)length, labels);
        for (int i = 0; i < sheet->heading.count; i++)
            if (input_label_is(sheet->heading.cells[i], label))
                return i;
        labels += length;
    }
    return NO_COLUMN;
}

const char *sheet_cell(const struct sheet_row *row, int column)
{
    return column >= 0 && column < row->count ? row->cells[column] : "";
}

double sheet_figure(const struct sheet *sheet, const struct sheet_row *row, int column)
{
    double value = (double)input_number(sheet_cell(row, column), sheet->mark);
    return value >= 0 ? value : NAN;
}

bool sheet_number(const struct sheet *sheet, const struct sheet_row *row, int column, long double *value,
                  struct error *error)
{
    const char *cell = sheet_cell(row, column);
    *value = input_number(cell, sheet->mark);
    if (*value >= 0)
        return true;
    bool ambiguous = input_number(cell, DECIMAL_POINT) >= 0;
    error_at(error, (struct source_position){sheet->path, row->line, 0}, "'%.60s' under '%.60s' %s", cell,
             sheet_cell(&sheet->heading, column),
             ambiguous ? "could have a decimal comma or a thousands separator" : "is not a number from 0 up");
    return error_hint(error, "use the file as the tool wrote it, or remove this row");
}

bool sheet_check_row(const struct sheet *sheet, const struct sheet_row *row, int least, struct error *error)
{
    int filled = row->count;
    while (filled > least && !*row->cells[filled - 1])
        filled--;
    if (filled >= least && filled <= sheet->heading.count)
        return true;
    error_at(error, (struct source_position){sheet->path, row->line, 0},
             "this row has %d cells, and the heading on line %d has %d", filled, sheet->heading.line,
             sheet->heading.count);
    return error_hint(error, filled < least ? "the file may be cut short; export it again, or remove this row"
                                            : "a name that holds the separator needs quotes");
}
