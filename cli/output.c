#include "cli/output.h"

#include "base/file.h"
#include "base/terminal.h"
#include "cli/highlight.h"

#include <stdlib.h>
#include <string.h>

static const char *const plain_formats[] = {"text", "json", "csv", NULL};
static const char *const page_formats[] = {"text", "json", "csv", "html", NULL};

#define AT(member) .offset = offsetof(struct output_settings, member)
#define FORMAT_ROW(names)                                            \
    "format", .kind = OPTION_CHOICE, AT(format), .choices = (names), \
        .help = "The report's format (default: text)"
#define PATH_ROW                                                                  \
    "output", .letter = 'o', .kind = OPTION_TEXT, AT(path), .value_name = "FILE", \
        .help = "Write the report to FILE, not to standard output"
#define ALL_ROW "all", .kind = OPTION_FLAG, AT(all), .help = "Show what is small too"

const struct option_row format_rows[] = {{FORMAT_ROW(plain_formats)}, {0}};
const struct option_row output_rows[] = {{FORMAT_ROW(plain_formats)}, {PATH_ROW}, {ALL_ROW}, {0}};
const struct option_row page_destination_rows[] = {{FORMAT_ROW(page_formats)}, {PATH_ROW}, {0}};
const struct option_row page_output_rows[] = {{FORMAT_ROW(page_formats)}, {PATH_ROW}, {ALL_ROW}, {0}};

static bool to_file(const struct output_settings *settings)
{
    return settings->path && strcmp(settings->path, "-") != 0;
}

bool output_check(const struct output_settings *settings, const char *input, struct error *error)
{
    if (!to_file(settings))
        return true;
    if (file_same(settings->path, input)) {
        error_in(error, settings->path, "the report would replace a file that it is made from");
        return error_hint(error, "give -o another name");
    }
    return file_check_writable(settings->path, error);
}

/* Spelt without links or dots, as far as it exists. */
static const char *resolved(struct arena *arena, const char *path)
{
    char found[PATH_MAX];
    const char *name = basename(path);
    if (realpath(path, found))
        return arena_string(arena, found);
    if (realpath(arena_format(arena, "%.*s.", (int)(name - path), path), found))
        return arena_format(arena, "%s/%s", found, name);
    return path;
}

bool output_collides(struct arena *arena, const struct output_settings *settings, const char *other)
{
    return to_file(settings) && strcmp(resolved(arena, settings->path), resolved(arena, other)) == 0;
}

bool output_open(struct output *output, struct error *error)
{
    *output = (struct output){0};
    output->stream = open_memstream(&output->text, &output->size);
    return output->stream || error_set(error, "out of memory");
}

bool output_close(struct output *output, const struct output_settings *settings, struct error *error)
{
    bool done = !ferror(output->stream);
    done = (fclose(output->stream) == 0 && done) || error_set(error, "out of memory");
    if (done && to_file(settings))
        done = file_write(settings->path, (struct bytes){output->text, output->size}, error);
    else if (done && settings->format == FORMAT_TEXT && terminal_has_colour(stdout))
        highlight_print(output->text, stdout);
    else if (done)
        fwrite(output->text, 1, output->size, stdout);
    free(output->text);
    return done;
}
