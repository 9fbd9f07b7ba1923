/* The script is a few fixed functions and three made from tables. It needs no bash-completion package. */
#include "base/prefix.h"
#include "cli/manual/manual.h"
#include "model/target/fields.h"
#include "report/text.h"

#include <string.h>

/* Bash makes three words of --name=VALUE. An empty reply falls back on file names. */
static const char completer[] =
    "_offgauge() {\n"
    "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words='' files=''\n"
    "    local command=${COMP_WORDS[1]}\n"
    "    COMPREPLY=()\n"
    "    [[ \" ${COMP_WORDS[*]:0:COMP_CWORD} \" != *' -- '* ]] || return 0\n"
    "    if [[ $word == = ]]; then\n"
    "        word=''\n"
    "    elif [[ $before == = ]]; then\n"
    "        before=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "    fi\n"
    "    if ((COMP_CWORD == 1)); then\n"
    "        words=\"$_offgauge_commands --help --version\"\n"
    "    elif [[ $word == -* ]]; then\n"
    "        _offgauge_options \"$command\"\n"
    "    else\n"
    "        _offgauge_values \"$command $before\"\n"
    "    fi\n"
    "    mapfile -t COMPREPLY < <(\n"
    "        compgen -W \"$words\" -- \"$word\"\n"
    "        [[ -z $files ]] || compgen -f -X '!*.y*ml' -- \"$word\"\n"
    "    )\n"
    "    [[ -z $files ]] || compopt -o filenames 2>/dev/null\n"
    "    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null\n"
    "    return 0\n"
    "}\n\n"
    "complete -o bashdefault -o default -F _offgauge offgauge\n";

static const char offer_targets[] = "words=$_offgauge_targets files=yes";

static void print_names(FILE *stream)
{
    fputs("_offgauge_commands='", stream);
    for (const struct command *const *command = commands; *command; command++)
        fprintf(stream, " %s", (*command)->name);
    fputs("'\n_offgauge_targets='", stream);
    for (const struct builtin_target *builtin = builtin_targets; builtin->name; builtin++)
        fprintf(stream, " %s%s%s", builtin->short_name, builtin->short_name[0] ? " " : "", builtin->name);
    fputs("'\n_offgauge_keys='", stream);
    for (size_t i = 0; i < target_field_count; i++)
        fprintf(stream, " %s=", target_fields[i].key);
    fputs("'\n\n", stream);
}

static void print_options(const struct usage *usage, FILE *stream)
{
    fprintf(stream, "    %s) words='", usage->name);
    LIST_EACH (row, usage->options) {
        fprintf(stream, "--%s ", row->name);
        if (row->alias)
            fprintf(stream, "--%s ", row->alias);
    }
    fputs("--help' ;;\n", stream);
}

/* The assignment that offers an option's values; NULL where file names will do. */
static const char *offer(struct arena *arena, const struct option_row *row)
{
    const char *value = option_value_name(arena, row), *choices = "";
    if (strcmp(value, "NAME_OR_FILE") == 0)
        return offer_targets;
    if (starts_with(value, "KEY="))
        return "words=$_offgauge_keys";
    if (row->kind != OPTION_CHOICE)
        return NULL;
    for (const char *const *choice = row->choices; *choice; choice++)
        choices = text_join(arena, choices, " ", *choice);
    return arena_format(arena, "words='%s'", choices);
}

static void print_values(struct arena *arena, const struct usage *usage, FILE *stream)
{
    LIST_EACH (row, usage->options) {
        const char *assignment = offer(arena, row);
        if (!assignment)
            continue;
        fprintf(stream, "    '%s --%s'", usage->name, row->name);
        if (row->alias)
            fprintf(stream, " | '%s --%s'", usage->name, row->alias);
        if (row->letter)
            fprintf(stream, " | '%s -%c'", usage->name, row->letter);
        fprintf(stream, ") %s ;;\n", assignment);
    }
}

void manual_print_bash_completion(struct arena *arena, FILE *stream)
{
    LIST(struct usage) usages = {0};
    for (const struct command *const *command = commands; *command; command++)
        *LIST_PUSH(arena, usages) = command_usage(arena, *command);
    fputs("# shellcheck shell=bash\n# Completion for offgauge, made by: offgauge help --completion bash\n\n",
          stream);
    print_names(stream);
    fputs("_offgauge_options() {\n    case $1 in\n", stream);
    LIST_EACH (usage, usages)
        print_options(usage, stream);
    fputs("    esac\n}\n\n_offgauge_values() {\n    case $1 in\n", stream);
    LIST_EACH (usage, usages)
        print_values(arena, usage, stream);
    fprintf(stream,
            "    'help help') words=$_offgauge_commands ;;\n"
            "    'targets targets') words=show ;;\n"
            "    'targets show') %s ;;\n"
            "    esac\n}\n\n%s",
            offer_targets, completer);
}
