#include "report/html/listing.h"

#include <string.h>

enum { LINE_LIMIT = 24, COLUMN_LIMIT = 160, TAB_WIDTH = 8 };

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return *text ? text + 1 : text;
}

/* With spaces for tabs, and no line ending. */
static const char *line_text(struct arena *arena, const char *text)
{
    char *line = ARENA_NEW(arena, char, COLUMN_LIMIT + TAB_WIDTH + 1);
    for (size_t length = 0; length < COLUMN_LIMIT && *text && !strchr("\r\n", *text); text++) {
        size_t width = *text == '\t' ? TAB_WIDTH - length % TAB_WIDTH : 1;
        memset(line + length, *text == '\t' ? ' ' : *text, width);
        length += width;
    }
    return line;
}

static bool is_at(const struct place *place, const struct source *source, uint32_t line)
{
    return place->line == line && strcmp(place->file, source->path) == 0;
}

void html_listing(const struct html *html, const struct source *source, uint32_t first, uint32_t last,
                  const struct verdict *verdict)
{
    if (!first)
        return;
    const char *text = source->text && source_has_known_ending(source) ? source->text : "";
    for (uint32_t line = 1; line < first && *text; line++)
        text = next_line(text);
    if (!*text) {
        html_put(html, "<p class=more>Its source could not be read from <code>%s</code>.</p>", source->path);
        return;
    }
    html_put(html, "<pre tabindex=0>");
    uint32_t line = first;
    for (; *text && line - first < LINE_LIMIT && (line == first || line <= last);
         line++, text = next_line(text)) {
        bool named = is_at(&verdict->first, source, line) || is_at(&verdict->second, source, line);
        html_put(html, named ? "<i>%u</i><mark>%s</mark>\n" : "<i>%u</i>%s\n", line,
                 line_text(html->arena, text));
    }
    if (line <= last && *text)
        html_put(html, "<i>&hellip;</i>to line %u\n", last);
    html_put(html, "</pre>");
}
