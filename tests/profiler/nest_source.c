#include "tests/profiler/nests.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char nest_array_letters[NEST_ARRAYS] = {'r', 'a', 'b', 't'};
static const char variables[NEST_LEVELS] = {'i', 'j', 'k'};

struct writer {
    FILE *stream;
    uint32_t lines;
    struct nest *nest;
    size_t number;
    unsigned stored; /* bits of the arrays that the nest's statements so far write */
};

#define FORMAT(...) arena_format(&test_arena, __VA_ARGS__)

static void put_line(struct writer *writer, int indent, const char *text)
{
    fprintf(writer->stream, "%*s%s\n", 4 * indent, "", text);
    writer->lines++;
}

static const char *affine_text(const struct affine *affine)
{
    const char *text = FORMAT("%ld", affine->constant);
    for (int l = 0; l < NEST_LEVELS; l++)
        if (affine->factors[l])
            text = FORMAT("%s + %ld * %c", text, affine->factors[l], variables[l]);
    return text;
}

static const char *table_text(const struct affine *index)
{
    return FORMAT("table[(%s) %% %d]", affine_text(index), TABLE_LENGTH);
}

static const char *element_text(const struct writer *writer, const struct element *element)
{
    return FORMAT("%c%zu[%s]", nest_array_letters[element->array], writer->number,
                  element->indirect ? table_text(&element->index) : affine_text(&element->index));
}

static void put_statement(struct writer *writer, const struct step *step, int indent)
{
    /* A compiler may delete a store that is overwritten, and the loads that feed it. */
    if (step->form == FORM_ASSIGN && writer->stored >> step->target.array & 1)
        put_line(writer, indent, "__asm__ volatile(\"\" ::: \"memory\");");
    writer->stored |= 1U << step->target.array;
    if (step->guard == GUARD_TABLE_ODD)
        put_line(writer, indent++, FORMAT("if (%s %% 2)", table_text(&step->tested)));
    else if (step->guard != GUARD_NONE)
        put_line(writer, indent++,
                 FORMAT("if ((%s) %s)", affine_text(&step->tested),
                        step->guard == GUARD_POSITIVE ? "> 0" : "% 3"));
    const char *target = element_text(writer, &step->target),
               *source = element_text(writer, &step->sources[0]);
    if (step->form == FORM_ASSIGN)
        put_line(
            writer, indent,
            FORMAT("%s = %s * 0.5F - %s * 0.25F;", target, source, element_text(writer, &step->sources[1])));
    else
        put_line(writer, indent,
                 FORMAT(step->form == FORM_ADD ? "%s += %s * 0.5F;" : "%s *= %s + 1;", target, source));
}

static void put_loop(struct writer *writer, struct nest_loop *loop)
{
    const char *first = affine_text(&loop->first);
    const char *last = FORMAT("%s%s", affine_text(&loop->last), writer->nest->pointers ? " + zero" : "");
    char name = variables[loop->level];
    bool up = loop->stride > 0;
    put_line(writer, loop->level + 1,
             FORMAT("for (int %c = %s; %c %s %s; %c += %ld) {", name, up ? first : last, name,
                    up ? "<=" : ">=", up ? last : first, name, loop->stride));
    loop->line = writer->lines;
    for (const struct step *step = loop->steps; step != loop->steps + loop->step_count; step++) {
        if (step->loop)
            put_loop(writer, &writer->nest->loops[step->loop]);
        else
            put_statement(writer, step, loop->level + 2);
    }
    put_line(writer, loop->level + 1, "}");
}

static void put_nest(struct writer *writer)
{
    const struct nest *nest = writer->nest;
    const char *type = nest->single ? "float" : "double", *parameters = "int zero", *arguments = "zero";
    for (int array = 0; array < NEST_ARRAYS; array++) {
        const char *name = FORMAT("%c%zu", nest_array_letters[array], writer->number);
        put_line(writer, 0, FORMAT("%s %s[%ld];", type, name, nest->lengths[array]));
        if (nest->pointers) {
            parameters = FORMAT("%s, %s *%s", parameters, type, name);
            arguments = FORMAT("%s, %s", arguments, name);
        }
    }
    size_t n = writer->number;
    put_line(writer, 0, FORMAT("__attribute__((noinline)) void nest%zu(%s) {", n, parameters));
    put_loop(writer, writer->nest->loops);
    put_line(writer, 0, "}");
    put_line(
        writer, 0,
        FORMAT(
            "static void run%zu(int zero) { nest%zu(%s); use(a%zu, sizeof a%zu); use(b%zu, sizeof b%zu); }",
            n, n, arguments, n, n, n, n));
}

const char *nests_source(struct nest *nests, size_t count)
{
    char *text = NULL;
    size_t size = 0;
    struct writer writer = {.stream = open_memstream(&text, &size)};
    assert_non_null(writer.stream);
    const char *entries = "";
    for (long i = 0; i < TABLE_LENGTH; i++)
        entries = FORMAT("%s%ld,", entries, table_entry(i));
    put_line(&writer, 0, FORMAT("int table[] = {%s}, digest;", entries));
    put_line(&writer, 0,
             "__attribute__((noinline)) void use(const void *data, unsigned long bytes) "
             "{ digest += __builtin_memcmp(data, (const char *)data + 4, bytes - 4); }");
    for (; writer.number < count; writer.number++) {
        writer.nest = &nests[writer.number];
        writer.stored = 0;
        put_nest(&writer);
    }
    put_line(&writer, 0, "int main(int count, char **arguments) {");
    for (size_t i = 0; i < count; i++)
        put_line(&writer, 1, FORMAT("run%zu(count - 1);", i));
    put_line(&writer, 0, "}");
    fclose(writer.stream);
    const char *source = arena_string(&test_arena, text);
    free(text);
    return source;
}
