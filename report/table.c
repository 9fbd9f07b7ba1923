#include "report/table.h"

enum { GAP = 2, NARROWEST_TEXT = 12, NARROWEST_WRAPPED = 24 };

struct layout {
    size_t count, widths[TABLE_COLUMN_LIMIT];
};

void table_add(struct table *table, struct table_row row)
{
    for (size_t i = 0; i < TABLE_COLUMN_LIMIT; i++)
        row.cells[i] = row.cells[i] ? text_printable(table->arena, row.cells[i]) : "";
    *LIST_PUSH(table->arena, table->rows) = row;
}

static size_t natural_width(const struct table *table, size_t column)
{
    size_t width = text_width(table->columns[column].heading);
    LIST_EACH (row, table->rows)
        if (text_width(row->cells[column]) > width)
            width = text_width(row->cells[column]);
    bool wraps = table->columns[column].alignment == ALIGN_WRAPPED;
    return wraps && width > NARROWEST_WRAPPED ? NARROWEST_WRAPPED : width;
}

static bool narrow_widest(const struct table *table, struct layout *layout)
{
    size_t *widest = NULL;
    for (size_t i = 0; i < layout->count; i++)
        if (table->columns[i].alignment == ALIGN_LEFT &&
            layout->widths[i] > (widest ? *widest : NARROWEST_TEXT))
            widest = &layout->widths[i];
    if (widest)
        --*widest;
    return widest != NULL;
}

static struct layout lay_out(const struct table *table)
{
    struct layout layout = {0};
    size_t total = table->indent;
    for (; table->columns[layout.count].heading; layout.count++) {
        layout.widths[layout.count] = natural_width(table, layout.count);
        total += layout.widths[layout.count] + (layout.count ? GAP : 0);
    }
    while (total > TEXT_COLUMNS && narrow_widest(table, &layout))
        total--;
    return layout;
}

/* Spaces are printed only when something follows them. */
static void print_cells(const struct table *table, const struct layout *layout, const char *const *cells,
                        FILE *stream)
{
    size_t cursor = 0, start = table->indent;
    for (size_t i = 0; i < layout->count; start += layout->widths[i++] + GAP) {
        enum alignment alignment = table->columns[i].alignment;
        if (!cells[i] || !*cells[i])
            continue;
        if (alignment == ALIGN_WRAPPED) {
            fprintf(stream, "%*s", (int)(start - cursor), "");
            text_wrap(stream, cells[i], start, start);
            return;
        }
        const char *cell = text_shortened(table->arena, cells[i], layout->widths[i]);
        size_t at = alignment == ALIGN_RIGHT ? start + layout->widths[i] - text_width(cell) : start;
        fprintf(stream, "%*s%s", (int)(at - cursor), "", cell);
        cursor = at + text_width(cell);
    }
    fputc('\n', stream);
}

void table_print(const struct table *table, FILE *stream)
{
    struct layout layout = lay_out(table);
    const char *headings[TABLE_COLUMN_LIMIT] = {0};
    for (size_t i = 0; i < layout.count; i++)
        headings[i] = table->columns[i].heading;
    print_cells(table, &layout, headings, stream);
    LIST_EACH (row, table->rows) {
        print_cells(table, &layout, row->cells, stream);
        if (!row->note)
            continue;
        const char *lead = arena_format(table->arena, "%*s", (int)(table->indent + row->note_indent), "");
        text_paragraph(table->arena, stream, lead, row->note);
    }
}
