/* offgauge explain: its arithmetic adds up, and each change is priced as the changed source would be. */
#include "tests/support/reading.h"
#include "tests/support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each slow loop is followed by the same loop with one change made by hand. */
static const char program[] =
    "enum { N = 512, M = 1 << 17 };\n"
    "double a[N][N], b[N][N], c[N][N + 17], x[M], y[M], sum; float f[M], g[M]; int bins[8], n = N;\n"
    "struct { double x, y, unused[14]; } p[M];\n"
    "#define KEPT __attribute__((noinline)) void\n"
    "KEPT loose(double *s, double *m) { for (int i = 0; i < n; i++)\n"
    "  for (int k = 0; k < n; k++) s[i] += m[k * n + i]; }\n"
    "KEPT tight(double *restrict s, double *m) { for (int i = 0; i < n; i++)\n"
    "  for (int k = 0; k < n; k++) s[i] += m[k * n + i]; }\n"
    "int main(void) {\n"
    "  for (int j = 0; j < N; j++)\n"
    "    for (int i = 0; i < N; i++) a[i][j] = b[i][j] + 1;\n"
    "  for (int i = 0; i < N; i++)\n"
    "    for (int j = 0; j < N; j++) a[i][j] = b[i][j] + 1;\n"
    "  for (int i = 0; i < M; i++) p[i].x += p[i].y;\n"
    "  for (int i = 0; i < M; i++) x[i] += y[i];\n"
    "  for (int i = 0; i < M; i++) f[i] += g[i];\n"
    "  for (int i = 0; i < M; i++) bins[(int)x[i] & 7]++;\n"
    "  for (int i = 0; i < M; i++) sum += x[i] / (y[i] + 1);\n"
    "  for (int i = 1; i < M; i++) x[i] += x[i - 1] * x[i];\n"
    "  for (int i = 0; i < n; i++) { double s = 0;\n"
    "    for (int k = 0; k < n; k++) s += b[i][k]; y[i] = s; }\n"
    "  for (int i = 0; i < n; i++) { double s = 0;\n"
    "    for (int k = 0; k < n; k++) s += c[i][k]; y[i] = s; }\n"
    "  loose(x, *a), tight(x, *a);\n"
    "  for (int i = 0; i < n; i++) {\n"
    "    for (int k = 0; k < 64; k++) c[i][k] = i;\n"
    "    for (int k = 0; k < n; k++) a[i][k] = b[i][k] + k; }\n"
    "  return 0;\n"
    "}\n";

static const char round_gpu[] = "\"$SOURCE_DIR/tests/kernel/round.yaml\"";

static int profile_program(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    write_text("app.c", program);
    return shell("offgauge-cc -O2 app.c -o app && offgauge run -o app.profile -- ./app").status;
}

static json_t *explained(const char *target, const char *loop)
{
    json_t *report =
        shell_json("offgauge explain app.profile --target %s --offload app.c:%s --format json", target, loop);
    return json_array_get(json_object_get(report, "explanations"), 0);
}

static json_t *find(json_t *list, const char *key, const char *text)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strcmp(json_string_value(json_object_get(json_array_get(list, i), key)), text) == 0)
            return json_array_get(list, i);
    return NULL;
}

static bool take(const char **text, const char *word)
{
    *text += strspn(*text, " ");
    bool found = strncmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

static double sum_of(const char **text);

static double fold(const char **text, double (*combine)(double, double))
{
    double value = sum_of(text);
    while (take(text, ","))
        value = combine(value, sum_of(text));
    return value;
}

static double norm_of(const char **text)
{
    double power = sum_of(text), sum = 0;
    while (take(text, ","))
        sum += pow(sum_of(text), power);
    return pow(sum, 1 / power);
}

static double factor_of(const char **text)
{
    double value = take(text, "(")       ? sum_of(text)
                   : take(text, "max(")  ? fold(text, fmax)
                   : take(text, "min(")  ? fold(text, fmin)
                   : take(text, "ceil(") ? ceil(sum_of(text))
                   : take(text, "log2(") ? log2(sum_of(text))
                   : take(text, "norm(") ? norm_of(text)
                                         : NAN;
    if (!isnan(value)) {
        assert_true(take(text, ")"));
        return value;
    }
    char *end;
    value = strtod(*text, &end);
    if (end == *text)
        fail_test("no number at '%s'", *text);
    *text = end;
    return value;
}

static double product_of(const char **text)
{
    double value = factor_of(text);
    for (bool times; (times = take(text, "*")) || take(text, "/");)
        value = times ? value * factor_of(text) : value / factor_of(text);
    return value;
}

static double sum_of(const char **text)
{
    double value = product_of(text);
    for (bool plus; (plus = take(text, "+")) || take(text, "-");)
        value += plus ? product_of(text) : -product_of(text);
    return value;
}

static void check_steps(json_t *explanation)
{
    json_t *steps = json_object_get(explanation, "steps");
    size_t formulae = 0;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const char *text = json_string_value(json_object_get(json_array_get(steps, i), "arithmetic"));
        if (!text)
            continue;
        assert_near(sum_of(&text), number_at(json_array_get(steps, i), "value"), 1e-6);
        assert_string_equal(text, "");
        formulae++;
    }
    assert_true(formulae >= 12);
    assert_near(number_at(find(steps, "name", "kernel"), "value"), number_at(explanation, "kernel_seconds"),
                1e-9);
    assert_near(number_at(find(steps, "name", "launch"), "value"), number_at(explanation, "launch_seconds"),
                1e-9);
}

static void every_formula_gives_the_models_value(void **state)
{
    (void)state;
    static const char *const targets[] = {"h100", "gen9 --launch synced", "7900xtx",
                                          "h100 --set tlb_reach=2MiB --set page_size=4KiB"};
    static const char *const loops[] = {"5", "10,collapse=2,block=32x8", "14", "17", "18"};
    for (size_t i = 0; i < ARRAY_LENGTH(targets); i++)
        for (size_t k = 0; k < ARRAY_LENGTH(loops); k++)
            check_steps(explained(targets[i], loops[k]));
}

static void it_agrees_with_project(void **state)
{
    (void)state;
    json_t *report =
        shell_json("offgauge project app.profile --target a100 --offload app.c:10,collapse=2 --format json");
    json_t *kernels = json_object_get(json_array_get(json_object_get(report, "projections"), 0), "kernels");
    assert_near(number_at(explained("a100", "10,collapse=2"), "kernel_seconds"),
                number_at(json_array_get(kernels, 0), "kernel_seconds"), 1e-9);
}

static void a_change_is_priced_as_the_changed_source_is(void **state)
{
    (void)state;
    static const struct {
        const char *change, *before, *after;
    } cases[] = {
        {"order", "10,collapse=2", "12,collapse=2"},
        {"layout", "10,collapse=2", "12,collapse=2"},
        {"collapse", "12", "12,collapse=2"},
        {"layout", "14", "15"},
        {"fp32", "15", "16"},
        {"padding", "20,block=256", "22,block=256"},
        {"restrict", "5", "7"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        json_t *remedy = find(json_object_get(explained(round_gpu, cases[i].before), "remedies"), "change",
                              cases[i].change);
        if (!remedy || number_at(remedy, "gain") < 1.2)
            fail_test("%s does not help line %s", cases[i].change, cases[i].before);
        assert_near(number_at(remedy, "kernel_seconds"),
                    number_at(explained(round_gpu, cases[i].after), "kernel_seconds"), 0.05);
    }
}

static void no_unsafe_or_pointless_change_is_offered(void **state)
{
    (void)state;
    assert_null(find(json_object_get(explained("h100", "20"), "remedies"), "change", "collapse"));
    assert_null(find(json_object_get(explained("h100", "16"), "remedies"), "change", "fp32"));
    assert_null(find(json_object_get(explained("h100", "15"), "remedies"), "change", "layout"));
}

static void text_leads_with_the_answer_and_its_doubts(void **state)
{
    (void)state;
    const char *text =
        shell_ok("offgauge explain app.profile --target gen9 --offload app.c:19 -o page && head -8 page").out;
    assert_contains(text, "app.c:19 on gen9-gt2 is bound by");
    assert_contains(text, "few published timings");
    assert_contains(text, "is sequential");
    assert_string_equal(shell_ok("awk 'length > 100' page").out, "");
    assert_contains(shell_ok("offgauge explain app.profile -t h100 --offload app.c:14 --format csv").out,
                    "\nh100-sxm5,app.c,14,step,,threads,131072,count,");
}

static void with_teams_the_longest_shared_loop_is_worked(void **state)
{
    (void)state;
    json_t *teams = explained(round_gpu, "25,teams");
    assert_near(number_at(teams, "worked_line"), 27, 0);
    assert_near(number_at(find(json_object_get(teams, "steps"), "name", "threads"), "value"), 512 * 512, 0);
    assert_near(number_at(find(json_object_get(teams, "steps"), "name", "written"), "value"), 8 * 512 * 512,
                0.01);
}

static void wrong_use_is_refused(void **state)
{
    (void)state;
    assert_int_equal(shell("offgauge explain app.profile --target h100").status, 2);
    assert_int_equal(shell("offgauge explain app.profile --offload app.c:14").status, 2);
    assert_int_equal(shell("offgauge explain app.profile -t h100 --offload app.c:14 -o app.profile").status,
                     1);
    struct outcome deep = shell("offgauge explain app.profile -t h100 --offload app.c:14,collapse=2");
    assert_int_equal(deep.status, 1);
    assert_contains(deep.err, "collapse=2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_formula_gives_the_models_value),
        cmocka_unit_test(it_agrees_with_project),
        cmocka_unit_test(a_change_is_priced_as_the_changed_source_is),
        cmocka_unit_test(no_unsafe_or_pointless_change_is_offered),
        cmocka_unit_test(text_leads_with_the_answer_and_its_doubts),
        cmocka_unit_test(with_teams_the_longest_shared_loop_is_worked),
        cmocka_unit_test(wrong_use_is_refused),
    };
    return cmocka_run_group_tests(tests, profile_program, sandbox_leave);
}
