/* Finds a target, follows `extends`, and applies each file's entries and then the settings. */
#include "base/prefix.h"
#include "base/suggest.h"
#include "model/target/entries.h"
#include "model/target/fields.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXTENDS_LIMIT = 16 };
static const char based_on[] = "based on ";

/* One file of a chain of `extends`. */
struct layer {
    const char *path;     /* as messages show it */
    const char *identity; /* equal for all paths to one file */
    target_entry_list entries;
};

struct loader {
    struct arena *arena;
    struct layer layers[EXTENDS_LIMIT]; /* the one that was asked for first */
    size_t count;
    struct error *error;
};

/* Gives a position to an error that has none. */
static bool place_error(struct error *error, struct source_position where)
{
    struct error cause = *error;
    if (cause.file[0] && cause.line)
        return false;
    error_at(error, where, "%s%s%s", cause.file, cause.file[0] ? ": " : "", cause.message);
    return error_hint(error, "%s", cause.hint);
}

static const struct builtin_target *find_builtin(const char *name)
{
    for (const struct builtin_target *builtin = builtin_targets; builtin->name; builtin++)
        if (target_key_equal(builtin->name, name) || (name[0] && target_key_equal(builtin->short_name, name)))
            return builtin;
    return NULL;
}

static bool fail_unknown(const char *name, struct error *error)
{
    struct suggestion nearest = {.typed = name};
    for (const struct builtin_target *builtin = builtin_targets; builtin->name; builtin++) {
        if (builtin->short_name[0])
            suggestion_offer(&nearest, builtin->short_name);
        suggestion_offer(&nearest, builtin->name);
    }
    error_set(error, "unknown target '%.200s'", name);
    if (nearest.best)
        return error_hint(error, "did you mean '%s'? 'offgauge targets' lists them all", nearest.best);
    return error_hint(error, "give a YAML file, or one of the names that 'offgauge targets' lists");
}

/* A file that another extends is looked for beside that one. */
static const char *path_for(const struct loader *loader, const char *name)
{
    const char *from = loader->count ? loader->layers[loader->count - 1].path : "";
    const char *slash = strrchr(from, '/');
    if (name[0] == '/' || !slash)
        return name;
    return arena_format(loader->arena, "%.*s/%s", (int)(slash - from), from, name);
}

static bool read_layer(struct loader *loader, const char *name, struct layer *layer)
{
    const struct builtin_target *builtin = find_builtin(name);
    struct bytes text = {0};
    if (builtin) {
        *layer = (struct layer){.path = builtin->name, .identity = builtin->name};
        text = (struct bytes){builtin->yaml, strlen(builtin->yaml)};
    } else {
        const char *path = path_for(loader, name);
        if (!strpbrk(name, "/.") && access(path, F_OK) != 0)
            return fail_unknown(name, loader->error);
        if (!file_read(loader->arena, path, TARGET_FILE_BYTES, &text, loader->error))
            return false;
        char real[PATH_MAX];
        *layer = (struct layer){.path = path,
                                .identity = realpath(path, real) ? arena_string(loader->arena, real) : path};
    }
    return target_read_entries(loader->arena, layer->path, text, &layer->entries, loader->error);
}

static const struct target_entry *find_entry(const struct layer *layer, const char *key)
{
    LIST_EACH (entry, layer->entries)
        if (target_key_equal(key, entry->key))
            return entry;
    return NULL;
}

static bool check_version(const struct layer *layer, struct error *error)
{
    const struct target_entry *entry = find_entry(layer, "version");
    if (!entry) {
        error_in(error, layer->path, "the format's version is missing");
        return error_hint(error, "begin the file with 'version: %d'", TARGET_FORMAT_VERSION);
    }
    double version = 0;
    if (units_parse(entry->value.text, QUANTITY_NUMBER, &version, error) && version == TARGET_FORMAT_VERSION)
        return true;
    error_at(error, entry->value_position, "version '%.40s' is not known: this offgauge reads version %d",
             entry->value.text, TARGET_FORMAT_VERSION);
    return error_hint(error, "a file from a newer offgauge needs that release");
}

static bool add_layer(struct loader *loader, const char *name)
{
    if (loader->count == EXTENDS_LIMIT)
        return error_set(loader->error, "more than %d files extend each other", EXTENDS_LIMIT);
    struct layer layer = {.path = "", .identity = ""};
    if (!read_layer(loader, name, &layer) || !check_version(&layer, loader->error))
        return false;
    for (size_t i = 0; i < loader->count; i++)
        if (strcmp(loader->layers[i].identity, layer.identity) == 0) {
            error_set(loader->error, "'extends' goes round in a cycle, back to %s", loader->layers[i].path);
            return error_hint(loader->error, "end the chain with a built-in target or a complete file");
        }
    loader->layers[loader->count++] = layer;
    return true;
}

static bool read_layers(struct loader *loader, const char *name)
{
    if (!add_layer(loader, name))
        return false;
    for (const struct target_entry *base; (base = find_entry(&loader->layers[loader->count - 1], "extends"));)
        if (!add_layer(loader, base->value.text))
            return place_error(loader->error, base->value_position);
    return true;
}

static bool apply_entry(const struct layer *layer, const struct target_entry *entry, struct target *target,
                        struct error *error)
{
    const struct target_entry *first = find_entry(layer, entry->key);
    if (first && first != entry) {
        error_at(error, entry->key_position, "'%s' is given twice, first on line %d", entry->key,
                 first->key_position.line);
        return error_hint(error, "remove one of them");
    }
    static const char *const structural[] = {"version", "extends", "sources"};
    for (size_t i = 0; i < ARRAY_LENGTH(structural); i++)
        if (target_key_equal(structural[i], entry->key))
            return true;
    const struct target_field *field = target_field_find(entry->key, error);
    if (!field)
        return place_error(error, entry->key_position);
    return target_set(target, field, entry->value, error) || place_error(error, entry->value_position);
}

static bool set_text(struct target *target, const char *key, const char *text, struct error *error)
{
    const struct target_field *field = target_field_find(key, error);
    return field && target_set(target, field, (struct value_source){.text = text, .reference = ""}, error);
}

/* A changed copy must not pass for the device that it extends: it is named after its file unless it says
 * more. */
static bool set_default_names(struct arena *arena, const struct layer *layer, struct target *target,
                              struct error *error)
{
    const char *slash = strrchr(layer->path, '/'), *file = slash ? slash + 1 : layer->path;
    const char *dot = strrchr(file, '.');
    size_t length = dot && dot != file ? (size_t)(dot - file) : strlen(file);
    const char *name =
        target_text_plain(file, length) ? arena_format(arena, "%.*s", (int)length, file) : "custom";
    const char *board = target->board ? target->board : name;
    if (target->board && !starts_with(board, based_on))
        board = arena_format(arena, "%s%s", based_on, board);
    return set_text(target, "name", name, error) && set_text(target, "board", board, error);
}

static bool apply_layers(const struct loader *loader, struct target *target)
{
    for (size_t i = loader->count; i-- > 0;) {
        const struct layer *layer = &loader->layers[i];
        struct target before = *target;
        if (!set_default_names(loader->arena, layer, target, loader->error))
            return false;
        LIST_EACH (entry, layer->entries)
            if (!apply_entry(layer, entry, target, loader->error))
                return false;
        if (!target_follow_rates(loader->arena, &before, target, loader->error))
            return false;
    }
    return true;
}

static const char *trimmed(struct arena *arena, const char *text, size_t length)
{
    for (; length && text[0] == ' '; length--)
        text++;
    while (length && text[length - 1] == ' ')
        length--;
    return arena_format(arena, "%.*s", (int)length, text);
}

/* The number in "x2"; NULL where the text is no factor. */
static const char *factor_in(const char *text)
{
    static const char *const signs[] = {"x", "X", "*", "\u00d7"};
    for (size_t i = 0; i < ARRAY_LENGTH(signs); i++)
        if (starts_with(text, signs[i]))
            return text + strlen(signs[i]);
    return NULL;
}

static bool apply_factor(struct arena *arena, struct target *target, const struct target_field *field,
                         struct value_source source, struct error *error)
{
    double factor = 0, value = target_number(target, field);
    if (!units_parse(factor_in(source.text), QUANTITY_NUMBER, &factor, error) || factor < 0 ||
        isinf(factor * value)) {
        error_set(error, "%s: '%.80s' is not a usable factor", field->key, source.text);
        return error_hint(error, "write x2 to double a value, or x0.5 to halve it");
    }
    if (!target->sources[field - target_fields].text) {
        error_set(error, "%s has no value to multiply", field->key);
        return error_hint(error, "give a value, such as '%s=%s'", field->key, field->least);
    }
    source.reference =
        arena_format(arena, "--set, %s %s", target->sources[field - target_fields].text, source.text);
    return target_set_number(arena, target, field, factor * value, DBL_DIG, source, error);
}

static bool apply_setting(struct arena *arena, const char *setting, struct target *target,
                          struct error *error)
{
    if (!target_text_plain(setting, strlen(setting)))
        return error_set(error, "a setting holds a control character, or is not UTF-8");
    const char *equals = strchr(setting, '=');
    if (!equals) {
        error_set(error, "expected KEY=VALUE, not '%.200s'", setting);
        return error_hint(error, "for example, --set 'dram_bandwidth=2 TB/s'");
    }
    const struct target_field *field =
        target_field_find(trimmed(arena, setting, (size_t)(equals - setting)), error);
    struct value_source source = {trimmed(arena, equals + 1, strlen(equals + 1)), SOURCE_ASSUMED, "--set"};
    if (field && field->type != FIELD_TEXT && field->type != FIELD_FLAG && factor_in(source.text))
        return apply_factor(arena, target, field, source, error);
    return field && target_set(target, field, source, error);
}

static bool blame_settings(const struct target *target, struct error *error)
{
    struct error cause = *error;
    error_set(error, "--set for %s: %s", target->name, cause.message);
    return error_hint(error, "%s", cause.hint);
}

/* The built-in target that it extends, or that it is a printed copy of. */
static const char *nearest_builtin(const struct loader *loader, const struct target *target)
{
    for (size_t i = 0; i < loader->count; i++)
        if (find_builtin(loader->layers[i].identity))
            return loader->layers[i].identity;
    return find_builtin(target->name) ? target->name : NULL;
}

static bool compare_with_builtin(const struct loader *loader, const struct target *unset,
                                 struct target *target)
{
    const char *name = nearest_builtin(loader, target);
    struct target builtin = *unset;
    if (name && name != loader->layers[0].identity &&
        !target_load(loader->arena, name, NULL, 0, &builtin, loader->error))
        return false;
    target->built_in = name != NULL;
    target->changed = !target_kernels_alike(&builtin, target);
    return true;
}

bool target_load(struct arena *arena, const char *name, const char *const *settings, size_t setting_count,
                 struct target *target, struct error *error)
{
    struct loader loader = {.arena = arena, .error = error};
    struct target loaded = target_empty();
    if (!read_layers(&loader, name) || !apply_layers(&loader, &loaded))
        return false;
    if (!target_check(&loaded, error))
        return place_error(error, (struct source_position){.file = loader.layers[0].path});
    struct target unchanged = loaded;
    for (size_t i = 0; i < setting_count; i++)
        if (!apply_setting(arena, settings[i], &loaded, error))
            return blame_settings(&loaded, error);
    if (!target_follow_rates(arena, &unchanged, &loaded, error) || !target_check(&loaded, error))
        return blame_settings(&loaded, error);
    if (!compare_with_builtin(&loader, &unchanged, &loaded))
        return false;
    *target = loaded;
    return true;
}
