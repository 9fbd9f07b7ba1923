#include "base/error.h"

#include "base/terminal.h"

#include <stdarg.h>

__attribute__((format(printf, 3, 0))) static void fill(struct error *error, struct source_position where,
                                                       const char *format, va_list arguments)
{
    /* The arguments may point into the error itself, when a caller adds context to one. */
    struct error fresh = {.line = where.line, .column = where.column};
    snprintf(fresh.file, sizeof fresh.file, "%s", where.file ? where.file : "");
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    *error = fresh;
}

bool error_set(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fill(error, (struct source_position){0}, format, arguments);
    va_end(arguments);
    return false;
}

bool error_in(struct error *error, const char *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fill(error, (struct source_position){.file = file}, format, arguments);
    va_end(arguments);
    return false;
}

bool error_at(struct error *error, struct source_position where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fill(error, where, format, arguments);
    va_end(arguments);
    return false;
}

bool error_hint(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->hint, sizeof error->hint, format, arguments);
    va_end(arguments);
    return false;
}

/* Messages quote users' text, which must not steer their terminal. */
static void print_plainly(const char *text, FILE *stream)
{
    for (; *text; text++)
        fputc(((unsigned char)*text < ' ' && *text != '\n') || *text == 0x7f ? '?' : *text, stream);
}

static void print_label(const char *before, const char *label, const char *style, FILE *stream)
{
    bool colour = terminal_has_colour(stream);
    fprintf(stream, "%s%s%s:%s ", before, colour ? style : "", label, colour ? STYLE_PLAIN : "");
}

void error_print(const struct error *error, FILE *stream)
{
    print_plainly(error->file[0] ? error->file : "offgauge", stream);
    if (error->line)
        fprintf(stream, ":%d", error->line);
    if (error->line && error->column)
        fprintf(stream, ":%d", error->column);
    print_label(": ", "error", STYLE_ERROR, stream);
    print_plainly(error->message, stream);
    if (error->hint[0])
        print_label("\n  ", "hint", STYLE_HINT, stream);
    print_plainly(error->hint, stream);
    fputc('\n', stream);
}

void warning_print(const char *message, FILE *stream)
{
    print_label("offgauge: ", "warning", STYLE_WARNING, stream);
    print_plainly(message, stream);
    fputc('\n', stream);
}
