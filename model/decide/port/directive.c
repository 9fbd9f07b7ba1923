#include "model/decide/port/directive.h"

#include <stdlib.h>
#include <string.h>

/* Both leave room for a continuation mark, and the first for a report's indent. */
enum { LINE_COLUMNS = 90, FIXED_FORM_COLUMNS = 72 };

bool directive_comes_after(const struct directive *directive)
{
    return directive->kind < DIRECTIVE_ENTER_DATA;
}

struct directive *directive_at(struct arena *arena, directive_list *list, enum directive_kind kind,
                               const struct source *source, uint32_t line)
{
    LIST_EACH (known, *list)
        if (known->kind == kind && known->line == line && strcmp(known->file, source->path) == 0)
            return known;
    struct directive *added = LIST_PUSH(arena, *list);
    *added =
        (struct directive){.kind = kind, .language = source->language, .file = source->path, .line = line};
    return added;
}

void directive_add(struct arena *arena, struct directive *directive, struct clause clause)
{
    LIST_EACH (known, directive->clauses)
        if (known->kind == clause.kind && strcmp(known->item, clause.item) == 0)
            return;
    *LIST_PUSH(arena, directive->clauses) = clause;
}

struct speller {
    struct arena *arena;
    struct directive *directive;
    const char *sentinel; /* "omp" or "acc" */
    const char *line;
};

static bool in_fortran(const struct directive *directive)
{
    return directive->language == LANGUAGE_FORTRAN || directive->language == LANGUAGE_FIXED_FORTRAN;
}

static void add_words(struct speller *speller, const char *words)
{
    struct arena *arena = speller->arena;
    bool fixed = speller->directive->language == LANGUAGE_FIXED_FORTRAN;
    bool fortran = in_fortran(speller->directive);
    if (strlen(speller->line) + 1 + strlen(words) > (fixed ? FIXED_FORM_COLUMNS : LINE_COLUMNS)) {
        *LIST_PUSH(arena, speller->directive->lines) =
            fixed ? speller->line : arena_format(arena, "%s %s", speller->line, fortran ? "&" : "\\");
        speller->line = fortran ? arena_format(arena, "!$%s&", speller->sentinel) : "   ";
    }
    speller->line = arena_format(arena, "%s %s", speller->line, words);
    speller->directive->text = arena_format(arena, "%s %s", speller->directive->text, words);
}

static const char *opening_of(struct arena *arena, const struct clause *clause, enum dialect dialect)
{
    static const char *const openings[CLAUSE_KIND_COUNT][DIALECT_COUNT] = {
        [CLAUSE_COLLAPSE] = {"collapse(", "collapse("},
        [CLAUSE_THREADS] = {"thread_limit(", "vector_length("},
        [CLAUSE_PRIVATE] = {"private(", "private("},
        [CLAUSE_FIRST_PRIVATE] = {"firstprivate(", "firstprivate("},
        [CLAUSE_TO] = {"map(to: ", "copyin("},
        [CLAUSE_FROM] = {"map(from: ", "copyout("},
        [CLAUSE_TO_FROM] = {"map(tofrom: ", "copy("},
        [CLAUSE_PRESENT] = {"map(alloc: ", "present("},
        [CLAUSE_ALLOCATE] = {"map(alloc: ", "create("},
        [CLAUSE_RELEASE] = {"map(release: ", "delete("},
        [CLAUSE_UPDATE_HOST] = {"from(", "self("},
        [CLAUSE_UPDATE_DEVICE] = {"to(", "device("},
    };
    return clause->operation ? arena_format(arena, "reduction(%s: ", clause->operation)
                             : openings[clause->kind][dialect];
}

static bool share_brackets(const struct clause *a, const struct clause *b)
{
    return a->kind == b->kind && (!a->operation || strcmp(a->operation, b->operation) == 0);
}

/* The clause at `first` and all later ones like it, unless an earlier one has brought them. */
static void add_clauses(struct speller *speller, size_t first, enum dialect dialect)
{
    const struct clause *clauses = speller->directive->clauses.items;
    for (size_t i = 0; i < first; i++)
        if (share_brackets(&clauses[i], &clauses[first]))
            return;
    const char *pending = arena_format(
        speller->arena, "%s%s", opening_of(speller->arena, &clauses[first], dialect), clauses[first].item);
    for (size_t i = first + 1; i < speller->directive->clauses.count; i++)
        if (share_brackets(&clauses[first], &clauses[i])) {
            add_words(speller, arena_format(speller->arena, "%s,", pending));
            pending = clauses[i].item;
        }
    add_words(speller, arena_format(speller->arena, "%s)", pending));
}

void directive_spell(struct arena *arena, struct directive *directive, enum dialect dialect)
{
    static const char *const names[DIRECTIVE_KIND_COUNT][DIALECT_COUNT] = {
        [DIRECTIVE_UPDATE_DEVICE] = {"target update", "update if_present"},
        [DIRECTIVE_EXIT_DATA] = {"target exit data", "exit data"},
        [DIRECTIVE_ENTER_DATA] = {"target enter data", "enter data"},
        [DIRECTIVE_UPDATE_HOST] = {"target update", "update if_present"},
        [DIRECTIVE_KERNEL] = {"target teams distribute parallel", "parallel loop gang vector"},
        [DIRECTIVE_TEAMS] = {"target teams distribute", "parallel loop gang"},
        [DIRECTIVE_TEAM_LOOP] = {"parallel", "loop vector"},
        [DIRECTIVE_ATOMIC] = {"atomic update", "atomic update"},
    };
    struct speller speller = {arena, directive, dialect == DIALECT_OPENMP ? "omp" : "acc", NULL};
    speller.line = arena_format(arena, "%s%s %s", in_fortran(directive) ? "!$" : "#pragma ", speller.sentinel,
                                names[directive->kind][dialect]);
    directive->text = speller.line;
    if ((directive->kind == DIRECTIVE_KERNEL || directive->kind == DIRECTIVE_TEAM_LOOP) &&
        dialect == DIALECT_OPENMP)
        add_words(&speller, in_fortran(directive) ? "do" : "for");
    for (int kind = 0; kind < CLAUSE_KIND_COUNT; kind++)
        for (size_t i = 0; i < directive->clauses.count; i++)
            if (directive->clauses.items[i].kind == (enum clause_kind)kind)
                add_clauses(&speller, i, dialect);
    *LIST_PUSH(arena, directive->lines) = speller.line;
}

static int by_position(const void *a, const void *b)
{
    const struct directive *left = a, *right = b;
    int64_t lines = ((int64_t)left->line + directive_comes_after(left)) -
                    ((int64_t)right->line + directive_comes_after(right));
    int files = strcmp(left->file, right->file);
    if (files || lines)
        return files ? files : (lines > 0) - (lines < 0);
    return (int)left->kind - (int)right->kind;
}

void directives_sort(directive_list list)
{
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, by_position);
}
