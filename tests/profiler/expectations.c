#include "tests/profiler/expectations.h"

#include "tests/profiler/facts.h"

#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct expectation {
    const char *marker; /* LOOP, or LOOP:name */
    uint32_t line;
    word_list facts;
};

typedef LIST(struct expectation) expectation_list;

static word_list split(const char *text, const char *separators)
{
    word_list words = {0};
    char *rest = arena_string(&test_arena, text);
    for (const char *word; (word = strsep(&rest, separators));)
        words_add(&test_arena, &words, word);
    return words;
}

/* What follows // or Fortran's !, if the line holds nothing else. */
static const char *comment_of(const char *line)
{
    line += strspn(line, " ");
    if (strncmp(line, "// ", 3) == 0)
        return line + 3;
    return strncmp(line, "! ", 2) == 0 ? line + 2 : NULL;
}

static expectation_list read_expectations(word_list lines)
{
    expectation_list list = {0};
    struct expectation *open = NULL;
    for (uint32_t i = 0; i < lines.count; i++) {
        const char *comment = comment_of(lines.items[i]);
        if (!comment) {
            open = NULL;
            continue;
        }
        word_list words = split(comment, " ");
        size_t first = words.count && strncmp(comment, "LOOP", 4) == 0;
        if (first) {
            open = LIST_PUSH(&test_arena, list);
            open->marker = words.items[0];
        }
        if (!open)
            continue;
        open->line = i + 2;
        for (size_t word = first; word < words.count; word++)
            words_add(&test_arena, &open->facts, words.items[word]);
    }
    return list;
}

static bool matches(const char *answer, const char *fact, enum mode mode)
{
    size_t key = strcspn(answer, "~=");
    if (answer[key] != '~')
        return fnmatch(answer, fact, 0) == 0;
    if (strncmp(answer, fact, key) != 0 || fact[key] != '=')
        return false;
    double expected = strtod(answer + key + 1, NULL);
    return fabs(strtod(fact + key + 1, NULL) - expected) <= (mode == MODE_DEFAULT ? expected / 100 : 0);
}

static bool holds(const char *expected, word_list facts, enum mode mode)
{
    word_list answers = split(expected, "|");
    LIST_EACH (answer, answers)
        LIST_EACH (fact, facts)
            if (matches(*answer, *fact, mode))
                return true;
    return false;
}

static void print_facts(word_list facts)
{
    fputs("  the profile has, besides zeros:", stderr);
    LIST_EACH (fact, facts)
        if (fnmatch("*=0", *fact, 0) != 0)
            fprintf(stderr, " %s", *fact);
    fputc('\n', stderr);
}

static bool met(const struct expectation *expectation, word_list facts, const char *source, enum mode mode)
{
    const char *missing = "";
    LIST_EACH (expected, expectation->facts)
        if (!holds(*expected, facts, mode))
            missing = arena_format(&test_arena, "%s %s", missing, *expected);
    if (missing[0]) {
        fprintf(stderr, "%s:%u (%s): expected%s\n", source, expectation->line, mode_names[mode], missing);
        print_facts(facts);
    }
    return !missing[0];
}

size_t expectations_missed(const struct run *run, const char *source, enum mode mode)
{
    word_list lines = split(read_text(source), "\n");
    expectation_list list = read_expectations(lines);
    if (!list.count)
        fail_test("%s expects nothing", source);
    size_t missed = 0;
    LIST_EACH (expectation, list) {
        const struct source_loop *loop = run_loop_at(run, source, expectation->line);
        word_list facts = loop ? loop_facts(&run->profile, loop, lines) : split("absent", " ");
        missed += !met(expectation, facts, source, mode);
    }
    return missed;
}

uint32_t marked_node(const struct run *run, const char *source, const char *name)
{
    expectation_list list = read_expectations(split(read_text(source), "\n"));
    const char *marker = arena_format(&test_arena, "LOOP:%s", name);
    LIST_EACH (expectation, list) {
        const struct source_loop *loop = run_loop_at(run, source, expectation->line);
        if (strcmp(expectation->marker, marker) == 0 && loop && loop->nodes.count == 1)
            return loop->nodes.items[0];
    }
    fail_test("%s: no loop with one context is marked %s", source, marker);
}
