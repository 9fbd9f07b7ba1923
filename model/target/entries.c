#include "model/target/entries.h"

#include "model/target/fields.h"

#include <string.h>
#include <yaml.h>

struct reader {
    struct arena *arena;
    const char *path;
    struct bytes text;
    yaml_parser_t parser;
    yaml_document_t document;
    struct error *error;
};

/* The length of the character at `text`; 0 if it is malformed. */
static size_t decode(const unsigned char *text, size_t room, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = text[0] < 0x80 ? 1 : text[0] < 0xc0 ? 0 : text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    if (length == 0 || length > room || text[0] >= 0xf8)
        return 0;
    *code = length == 1 ? text[0] : text[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (text[i] & 0x3f);
    }
    return *code >= least[length] && *code <= 0x10ffff ? length : 0;
}

bool target_text_plain(const char *text, size_t length)
{
    for (size_t at = 0, size = 0; at < length; at += size) {
        uint32_t code = 0;
        size = decode((const unsigned char *)text + at, length - at, &code);
        bool control = (code < ' ' && code != '\t') || (code >= 0x7f && code < 0xa0);
        bool no_character = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff;
        if (size == 0 || control || no_character || code == 0x2028 || code == 0x2029)
            return false;
    }
    return true;
}

static struct source_position position(const struct reader *reader, yaml_mark_t mark)
{
    return (struct source_position){reader->path, (int)mark.line + 1, (int)mark.column + 1};
}

static bool fail_at(const struct reader *reader, const yaml_node_t *node, const char *message,
                    const char *hint)
{
    error_at(reader->error, position(reader, node->start_mark), "%s", message);
    return error_hint(reader->error, "%s", hint);
}

static struct source_position line_at(const struct reader *reader, size_t offset)
{
    struct source_position where = {reader->path, 1, 0};
    for (size_t i = 0; i < offset && i < reader->text.size; i++)
        where.line += reader->text.data[i] == '\n';
    return where;
}

/* What copying from a web page leaves behind. libyaml trips over these later, and cannot name them. */
static bool check_not_pasted(const struct reader *reader)
{
    static const struct {
        const char *text, *problem, *hint;
    } traces[] = {
        {"```", "a Markdown fence", "remove the lines that begin with ```"},
        {":\u00a0", "a no-break space follows the colon", "type an ordinary space there"},
        {"\u00a0\u00a0", "no-break spaces", "indent with ordinary spaces"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(traces); i++) {
        const char *found = strstr(reader->text.data, traces[i].text);
        if (!found)
            continue;
        error_at(reader->error, line_at(reader, (size_t)(found - reader->text.data)), "not valid YAML: %s",
                 traces[i].problem);
        return error_hint(reader->error, "%s", traces[i].hint);
    }
    return true;
}

static bool fail_syntax(const struct reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (!check_not_pasted(reader))
        return false;
    if (parser->error != YAML_READER_ERROR) {
        error_at(reader->error, position(reader, parser->problem_mark), "not valid YAML: %s", problem);
        return error_hint(reader->error,
                          "write 'key: value' on each line, indent with spaces, and put quotes "
                          "round text that holds ': ' or '#'");
    }
    error_at(reader->error, line_at(reader, parser->problem_offset), "not UTF-8 text: %s", problem);
    return error_hint(reader->error, "a target is a YAML file; save it as UTF-8");
}

static bool start_parser(struct reader *reader)
{
    if (!yaml_parser_initialize(&reader->parser))
        return error_in(reader->error, reader->path, "out of memory");
    yaml_parser_set_input_string(&reader->parser, (const unsigned char *)reader->text.data,
                                 reader->text.size);
    return true;
}

/* libyaml takes quadratic time over deep nesting and many anchors, so look before loading. */
static bool check_limits(struct reader *reader)
{
    int depth = 0, documents = 0;
    for (int items = 0;; items++) {
        yaml_event_t event;
        if (!yaml_parser_parse(&reader->parser, &event))
            return fail_syntax(reader);
        yaml_event_type_t type = event.type;
        struct source_position where = position(reader, event.start_mark);
        yaml_event_delete(&event);
        documents += type == YAML_MAPPING_START_EVENT && depth == 0;
        depth += type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
        depth -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
        if (depth > TARGET_FILE_DEPTH)
            return error_at(reader->error, where, "nested more than %d deep", TARGET_FILE_DEPTH);
        if (items > TARGET_FILE_ITEMS)
            return error_at(reader->error, where, "more than %d keys and values", TARGET_FILE_ITEMS);
        if (documents > 1)
            return error_at(reader->error, where, "a second YAML document; a file holds one target");
        if (type == YAML_STREAM_END_EVENT)
            return true;
    }
}

/* Blanks and line ends round the text are dropped. */
static bool read_text(const struct reader *reader, const yaml_node_t *node, const char **text)
{
    if (node->type != YAML_SCALAR_NODE)
        return fail_at(reader, node, "expected one value here",
                       "write 'key: VALUE' or 'key: {value: VALUE, source: KIND}'");
    const char *start = (const char *)node->data.scalar.value;
    size_t skipped = strspn(start, " \t\n"), length = node->data.scalar.length - skipped;
    start += skipped;
    while (length && start[length - 1] && strchr(" \t\n", start[length - 1]))
        length--;
    if (!target_text_plain(start, length))
        return fail_at(reader, node, "this text holds a line break or a control character", "remove it");
    *text = arena_format(reader->arena, "%.*s", (int)length, start);
    return true;
}

/* "KIND" or "KIND: reference". */
static bool read_source(const struct reader *reader, const yaml_node_t *node, struct value_source *source)
{
    const char *text = "";
    if (!read_text(reader, node, &text))
        return false;
    size_t length = strcspn(text, ": ");
    const char *word = arena_format(reader->arena, "%.*s", (int)length, text);
    source->reference = text + length + strspn(text + length, ": ");
    for (source->kind = 0; source->kind < SOURCE_KIND_COUNT; source->kind++)
        if (target_key_equal(source_kind_name(source->kind), word))
            return true;
    return fail_at(reader, node, "a source must begin with spec, derived, measured, fitted or assumed",
                   "for example, source: \"measured: BabelStream on our cluster\"");
}

static bool read_sourced_value(struct reader *reader, const yaml_node_t *node, struct target_entry *entry)
{
    const yaml_node_t *value = NULL, *source = NULL;
    for (yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < node->data.mapping.pairs.top;
         pair++) {
        const yaml_node_t *key = yaml_document_get_node(&reader->document, pair->key);
        const char *word = "";
        if (!read_text(reader, key, &word))
            return false;
        bool is_value = target_key_equal("value", word);
        const yaml_node_t **slot = is_value ? &value : &source;
        if (*slot || (!is_value && !target_key_equal("source", word)))
            return fail_at(reader, key, "expected 'value' and 'source', once each",
                           "between braces, put quotes round text that holds a comma");
        *slot = yaml_document_get_node(&reader->document, pair->value);
    }
    if (!value)
        return fail_at(reader, node, "'value' is missing", "write 'key: {value: VALUE, source: KIND}'");
    entry->value_position = position(reader, value->start_mark);
    return read_text(reader, value, &entry->value.text) &&
           (!source || read_source(reader, source, &entry->value));
}

static bool read_entry(struct reader *reader, const yaml_node_pair_t *pair, struct target_entry *entry)
{
    const yaml_node_t *key = yaml_document_get_node(&reader->document, pair->key);
    const yaml_node_t *value = yaml_document_get_node(&reader->document, pair->value);
    *entry = (struct target_entry){.key = "",
                                   .value = {.text = "", .reference = ""},
                                   .key_position = position(reader, key->start_mark),
                                   .value_position = position(reader, value->start_mark)};
    if (!read_text(reader, key, &entry->key))
        return false;
    if (target_key_equal("sources", entry->key)) /* only a place to define anchors */
        return true;
    if (value->type == YAML_MAPPING_NODE)
        return read_sourced_value(reader, value, entry);
    return read_text(reader, value, &entry->value.text);
}

static bool read_document(struct reader *reader, target_entry_list *entries)
{
    const yaml_node_t *root = yaml_document_get_root_node(&reader->document);
    if (!root || root->type != YAML_MAPPING_NODE) {
        if (!check_not_pasted(reader))
            return false;
        error_in(reader->error, reader->path, "not a target: expected lines of 'key: value'");
        return error_hint(reader->error, "'offgauge targets show h100' prints one to start from");
    }
    for (yaml_node_pair_t *pair = root->data.mapping.pairs.start; pair < root->data.mapping.pairs.top; pair++)
        if (!read_entry(reader, pair, LIST_PUSH(reader->arena, *entries)))
            return false;
    return true;
}

static bool load_document(struct reader *reader)
{
    if (!start_parser(reader))
        return false;
    bool within_limits = check_limits(reader);
    yaml_parser_delete(&reader->parser);
    if (!within_limits || !start_parser(reader))
        return false;
    bool loaded = yaml_parser_load(&reader->parser, &reader->document) || fail_syntax(reader);
    yaml_parser_delete(&reader->parser);
    return loaded;
}

bool target_read_entries(struct arena *arena, const char *path, struct bytes text, target_entry_list *entries,
                         struct error *error)
{
    struct reader reader = {.arena = arena, .path = path, .text = text, .error = error};
    if (!load_document(&reader))
        return false;
    bool done = read_document(&reader, entries);
    yaml_document_delete(&reader.document);
    return done;
}
