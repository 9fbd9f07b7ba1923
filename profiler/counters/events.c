/* The file has one fixed shape, so it is read as a stream, and anything else is refused at its first token.
 */
#include "profiler/counters/events.h"

#include "base/prefix.h"
#include "base/suggest.h"
#include "base/units.h"
#include "profile/regions.h"
#include "profiler/counters/record.h"

#include <math.h>
#include <string.h>
#include <yaml.h>

enum { NAME_BYTES = 255 };
enum key { KEY_PROXY = COUNTER_COUNT, KEY_VERSION, KEY_PMUS, KEY_HEARTBEAT, KEY_COUNT };

static const double largest_weight = 1e9;
static const char term_hint[] = "write it as in fp64_flops: [{event: \"PAPI_DP_OPS\", weight: 1}]";

struct reader {
    struct arena *arena;
    struct event_table *table;
    yaml_parser_t parser;
    yaml_event_type_t type; /* of the current token */
    const char *text;       /* empty unless it is a scalar */
    struct source_position where;
    size_t terms;
    struct error *error;
};

static bool fail(const struct reader *reader, const char *message, const char *hint)
{
    error_at(reader->error, reader->where, "%s", message);
    return error_hint(reader->error, "%s", hint);
}

static bool is_name(const unsigned char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (text[i] < ' ' || text[i] > '~')
            return false;
    return length <= NAME_BYTES;
}

static const char *trimmed(struct arena *arena, const char *text)
{
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ')
        length--;
    return arena_format(arena, "%.*s", (int)length, text);
}

static bool advance(struct reader *reader)
{
    yaml_event_t token;
    bool parsed = yaml_parser_parse(&reader->parser, &token);
    yaml_mark_t mark = parsed ? token.start_mark : reader->parser.problem_mark;
    reader->where = (struct source_position){reader->table->name, (int)mark.line + 1, (int)mark.column + 1};
    if (!parsed)
        return fail(reader,
                    arena_format(reader->arena, "not valid YAML: %s",
                                 reader->parser.problem ? reader->parser.problem : "out of memory"),
                    "save it as UTF-8, indent with spaces, and put quotes round each event's name");
    reader->type = token.type;
    bool scalar = token.type == YAML_SCALAR_EVENT;
    bool plain = !scalar || is_name(token.data.scalar.value, token.data.scalar.length);
    reader->text = scalar && plain ? trimmed(reader->arena, (const char *)token.data.scalar.value) : "";
    yaml_event_delete(&token);
    if (reader->type == YAML_ALIAS_EVENT)
        return fail(reader, "an event table cannot use aliases", "write the events out");
    return plain || fail(reader, "this text is too long, or is not printable ASCII",
                         "use plain quotes, and the names that papi_native_avail lists");
}

static bool next_text(struct reader *reader)
{
    return advance(reader) && (*reader->text || fail(reader, "expected one value here", term_hint));
}

static bool read_weight(struct reader *reader, double *weight)
{
    if (!next_text(reader))
        return false;
    if (units_parse(reader->text, QUANTITY_NUMBER, weight, reader->error) && *weight != 0 &&
        fabs(*weight) <= largest_weight)
        return true;
    return fail(reader,
                arena_format(reader->arena, "the weight '%s' is not a number from -1e9 to 1e9, other than 0",
                             reader->text),
                "it is what one event is worth, as in 'weight: 64' for a cache line's bytes");
}

/* An event's name, or a mapping with the name and a weight. */
static bool read_term(struct reader *reader, struct term *term)
{
    *term = (struct term){*reader->text ? reader->text : NULL, 1};
    if (++reader->terms > EVENTS_TERM_LIMIT)
        return fail(reader, arena_format(reader->arena, "more than %d events", EVENTS_TERM_LIMIT),
                    "leave some out");
    if (reader->type != YAML_MAPPING_START_EVENT)
        return term->event || fail(reader, "expected an event here", term_hint);
    for (bool weighted = false; advance(reader);) {
        if (reader->type == YAML_MAPPING_END_EVENT)
            return term->event || fail(reader, "'event' is missing", term_hint);
        bool event = strcasecmp(reader->text, "event") == 0 && !term->event;
        bool weight = strcasecmp(reader->text, "weight") == 0 && !weighted;
        if (!event && !weight)
            return fail(reader, "expected 'event' and 'weight', once each", term_hint);
        if (event ? !next_text(reader) : !read_weight(reader, &term->weight))
            return false;
        term->event = event ? reader->text : term->event;
        weighted |= weight;
    }
    return false;
}

static bool read_formula(struct reader *reader, int key)
{
    struct formula *formula = LIST_PUSH(reader->arena, reader->table->formulas);
    formula->proxy = key == KEY_PROXY;
    formula->counter = formula->proxy ? COUNTER_DRAM_BYTES : (enum counter_kind)key;
    if (!advance(reader))
        return false;
    if (reader->type != YAML_SEQUENCE_START_EVENT)
        return read_term(reader, LIST_PUSH(reader->arena, formula->terms));
    while (advance(reader)) {
        if (reader->type == YAML_SEQUENCE_END_EVENT)
            return formula->terms.count || fail(reader, "this list has no events", term_hint);
        if (!read_term(reader, LIST_PUSH(reader->arena, formula->terms)))
            return false;
    }
    return false;
}

static bool read_pmus(struct reader *reader)
{
    if (!advance(reader))
        return false;
    bool list = reader->type == YAML_SEQUENCE_START_EVENT, read = true;
    while (list && (read = advance(reader)) && *reader->text)
        words_add(reader->arena, &reader->table->pmus, reader->text);
    return read && (reader->type == YAML_SEQUENCE_END_EVENT ||
                    fail(reader, "expected a list of names", "write it as in pmus: [skx, clx]"));
}

static bool read_version(struct reader *reader)
{
    double version = 0;
    if (!next_text(reader))
        return false;
    if (units_parse(reader->text, QUANTITY_NUMBER, &version, reader->error) &&
        version == EVENTS_FORMAT_VERSION)
        return true;
    return fail(reader, arena_format(reader->arena, "this release cannot read version '%s'", reader->text),
                "write 'version: 1', or use a later offgauge");
}

static const char *key_name(int key)
{
    static const char *const others[] = {"dram_proxy_bytes", "version", "pmus", "heartbeat"};
    return key < COUNTER_COUNT ? counter_name((enum counter_kind)key) : others[key - KEY_PROXY];
}

static bool unknown_key(const struct reader *reader)
{
    struct suggestion suggestion = {.typed = reader->text};
    const char *all = key_name(0);
    for (int key = 0; key < KEY_COUNT; key++) {
        suggestion_offer(&suggestion, key_name(key));
        all = key ? arena_format(reader->arena, "%s, %s", all, key_name(key)) : all;
    }
    return fail(reader, arena_format(reader->arena, "unknown key '%s'", reader->text),
                suggestion.best ? arena_format(reader->arena, "did you mean '%s'?", suggestion.best)
                                : arena_format(reader->arena, "the keys are %s", all));
}

static bool read_entry(struct reader *reader, bool seen[KEY_COUNT])
{
    int key = 0;
    while (key < KEY_COUNT && strcasecmp(reader->text, key_name(key)) != 0)
        key++;
    if (key == KEY_COUNT)
        return unknown_key(reader);
    if (seen[key])
        return fail(reader, arena_format(reader->arena, "'%s' is given twice", key_name(key)), "keep one");
    seen[key] = true;
    if (key == KEY_VERSION)
        return read_version(reader);
    if (key == KEY_PMUS)
        return read_pmus(reader);
    if (key != KEY_HEARTBEAT)
        return read_formula(reader, key);
    bool read = next_text(reader);
    reader->table->heartbeat = reader->text;
    return read;
}

static bool read_entries(struct reader *reader, bool seen[KEY_COUNT])
{
    while (advance(reader)) {
        if (reader->type == YAML_MAPPING_END_EVENT)
            return true;
        if (!read_entry(reader, seen))
            return false;
    }
    return false;
}

/* Past the ends of documents, and empty ones. */
static bool skip_framing(struct reader *reader)
{
    while (advance(reader))
        if (reader->type != YAML_STREAM_START_EVENT && reader->type != YAML_DOCUMENT_START_EVENT &&
            reader->type != YAML_DOCUMENT_END_EVENT && (reader->type != YAML_SCALAR_EVENT || *reader->text))
            return true;
    return false;
}

static bool read_table(struct reader *reader)
{
    bool seen[KEY_COUNT] = {0};
    if (!skip_framing(reader))
        return false;
    if (reader->type != YAML_MAPPING_START_EVENT)
        return fail(reader, "not an event table: expected 'version: 1' and a line for each counter",
                    term_hint);
    struct source_position start = reader->where;
    if (!read_entries(reader, seen) || !skip_framing(reader))
        return false;
    if (reader->type != YAML_STREAM_END_EVENT)
        return fail(reader, "a second YAML document", "a file holds one event table");
    reader->where = start;
    if (!seen[KEY_VERSION])
        return fail(reader, "'version' is missing", "add the line 'version: 1'");
    return reader->table->formulas.count || fail(reader, "the table has no counters", term_hint);
}

bool events_parse(struct arena *arena, const char *name, struct bytes text, struct event_table *table,
                  struct error *error)
{
    struct reader reader = {.arena = arena, .table = table, .error = error};
    *table = (struct event_table){.name = name};
    if (!yaml_parser_initialize(&reader.parser))
        return error_in(error, name, "out of memory");
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)(text.size ? text.data : ""),
                                 text.size);
    bool read = read_table(&reader);
    yaml_parser_delete(&reader.parser);
    return read;
}

static bool share_a_word(word_list some, word_list others)
{
    LIST_EACH (word, some)
        LIST_EACH (other, others)
            if (strcmp(*word, *other) == 0)
                return true;
    return false;
}

bool events_for_pmus(struct arena *arena, word_list pmus, struct event_table *table, struct error *error)
{
    for (const struct builtin_events *file = builtin_events; file->name; file++) {
        struct event_table parsed;
        if (!events_parse(arena, file->name, (struct bytes){file->yaml, strlen(file->yaml)}, &parsed, error))
            return false;
        parsed.builtin = true;
        bool fits = share_a_word(parsed.pmus, pmus);
        if (fits || !parsed.pmus.count)
            *table = parsed;
        if (fits)
            break;
    }
    return true;
}

bool event_is_software(const char *event)
{
    return starts_with(event, SOFTWARE_EVENT_PREFIX);
}

const char *formula_text(struct arena *arena, const struct formula *formula)
{
    const char *text = "";
    LIST_EACH (term, formula->terms)
        text =
            arena_format(arena, "%s%s%s%s", text, *text ? " + " : "",
                         term->weight == 1 ? "" : arena_format(arena, "%.10g x ", term->weight), term->event);
    return text;
}
