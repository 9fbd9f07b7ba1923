#include "tests/decide/ported.h"

#include <string.h>
#include <unistd.h>

/* Launches and copies are cheap on it, so that the loops of a short run are chosen. */
static const char card[] =
    "--target h100 --set shortest_kernel=x0.1 --set launch_period=x0.1 --set launch_gap=x0.1 "
    "--set copy_latency=x0.1 --set pageable_to_device=x10 --set pageable_from_device=x10";

const char *subject_file(const struct subject *subject)
{
    return strrchr(subject->path, '/') + 1;
}

bool subject_is_fortran(const struct subject *subject)
{
    return strrchr(subject->path, '.')[1] == 'f';
}

const char *subject_profile(const struct subject *subject)
{
    const char *file = subject_file(subject), *printed = arena_format(&test_arena, "%s.out", file);
    if (access(printed, F_OK) != 0)
        shell_ok("cp \"$SOURCE_DIR/%s\" . && %s -O1 %s -lm -o gauged && "
                 "offgauge run --exhaustive -o %s.profile -- ./gauged %s >%s",
                 subject->path, subject_is_fortran(subject) ? "offgauge-fc" : "offgauge-cc", file, file,
                 subject->arguments, printed);
    return read_text(printed);
}

json_t *subject_plan(const struct subject *subject, const char *options)
{
    const char *file = subject_file(subject), *named = "";
    subject_profile(subject);
    if (!subject->fewest_kernels)
        named = arena_format(&test_arena,
                             "$(grep -no 'KERNEL[^ ]*' %s | sed 's/^\\([0-9]*\\):KERNEL/--offload %s:\\1/')",
                             file, file);
    return member(shell_json("offgauge plan %s.profile --format json %s %s %s", file, card, named, options),
                  "plans.0");
}

/* The result lives as long as the plan. */
static json_t *gather(json_t *plan, const char *key)
{
    json_t *all = json_array(), *step, *kernel;
    size_t i, j;
    json_array_foreach(member(plan, "steps"), i, step) json_array_foreach(member(step, "kernels"), j, kernel)
        json_array_extend(all, json_object_get(kernel, key));
    json_array_extend(all, member(member(plan, "data"), key));
    json_object_set_new(plan, key, all);
    return all;
}

json_t *plan_directives(json_t *plan)
{
    return gather(plan, "directives");
}

json_t *plan_tasks(json_t *plan)
{
    return gather(plan, "tasks");
}

/* Those that go between `line` and the next; docs/plan.md gives the order. */
static void write_gap(FILE *stream, json_t *directives, json_int_t line)
{
    static const char *const order[] = {"update-device", "exit-data", "enter-data", "update-host",
                                        "kernel",        "teams",     "team-loop",  "atomic"};
    json_t *directive, *text;
    size_t i, j;
    for (size_t kind = 0; kind < ARRAY_LENGTH(order); kind++)
        json_array_foreach(directives, i, directive)
        {
            bool before = strcmp(string_at(directive, "position"), "before") == 0;
            if (integer_at(directive, "line") - before == line &&
                strcmp(string_at(directive, "kind"), order[kind]) == 0)
                json_array_foreach(member(directive, "lines"), j, text)
                    fprintf(stream, "%s\n", json_string_value(text));
        }
}

const char *subject_port(const struct subject *subject, json_t *directives)
{
    const char *name = arena_format(&test_arena, "ported-%s", subject_file(subject));
    const char *rest = read_text(subject_file(subject));
    FILE *stream = fopen(name, "w");
    if (!stream)
        fail_test("cannot write %s", name);
    for (json_int_t line = 1; *rest; line++) {
        size_t length = strcspn(rest, "\n");
        fprintf(stream, "%.*s\n", (int)length, rest);
        write_gap(stream, directives, line);
        rest += length + (rest[length] != 0);
    }
    assert_int_equal(fclose(stream), 0);
    return name;
}
