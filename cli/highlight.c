#include "cli/highlight.h"

#include "base/prefix.h"
#include "base/terminal.h"

#include <ctype.h>

enum { LONGEST_LABEL = 16 };

struct line {
    const char *start, *end; /* `end` is at the newline, or the text's NUL */
};

static struct line line_at(const char *start)
{
    return (struct line){start, strchrnul(start, '\n')};
}

static struct line line_after(struct line line)
{
    return line_at(*line.end ? line.end + 1 : line.end);
}

static bool has_columns(struct line line)
{
    return memmem(line.start, (size_t)(line.end - line.start), "  ", 2) != NULL;
}

/* The end of a label such as "Whole job:" at `start`, or `start` if there is none. */
static const char *label_end(const char *start)
{
    if (!isupper((unsigned char)*start))
        return start;
    const char *end = start;
    while (isalpha((unsigned char)*end) || *end == ' ' || *end == '-')
        end++;
    return *end == ':' && isspace((unsigned char)end[1]) && end - start <= LONGEST_LABEL ? end + 1 : start;
}

/* For a line that opens a paragraph: it heads a table's columns, or something indented. */
static bool is_heading(struct line line)
{
    return isalpha((unsigned char)*line.start) && (has_columns(line) || *line_after(line).start == ' ');
}

/* Where the answer ends: with the first sentence, or with the first line if no sentence ends near it. */
static const char *lead_end(const char *text)
{
    for (struct line line = line_at(text); line.end > line.start && *line.start != ' ';
         line = line_after(line))
        for (const char *at = line.start; at < line.end; at++)
            if (*at == '.' && (at + 1 == line.end || at[1] == ' '))
                return at + 1;
    return line_at(text).end;
}

static void print_line(struct line line, const char *styled_end, const char *style, FILE *stream)
{
    if (styled_end > line.start)
        fprintf(stream, "%s%.*s" STYLE_PLAIN, style, (int)(styled_end - line.start), line.start);
    fwrite(styled_end, 1, (size_t)(line_after(line).start - styled_end), stream);
}

void highlight_print(const char *text, FILE *stream)
{
    static const char warning[] = "Warning:";
    const char *lead = starts_with(text, "Usage:") ? text : lead_end(text);
    bool opens_paragraph = true;
    for (struct line line = line_at(text); *line.start; line = line_after(line)) {
        const char *unindented = line.start + strspn(line.start, " "), *label = label_end(line.start);
        if (starts_with(unindented, warning))
            print_line(line, unindented + strlen(warning), STYLE_WARNING, stream);
        else if (line.start < lead)
            print_line(line, lead < line.end ? lead : line.end, STYLE_BOLD, stream);
        else if (label == line.start && opens_paragraph && is_heading(line))
            print_line(line, line.end, STYLE_BOLD, stream);
        else
            print_line(line, label, STYLE_BOLD, stream);
        opens_paragraph = line.start == line.end;
    }
}
