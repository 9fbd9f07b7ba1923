/* From C source to transfers and the choice of loops. Each grid has 65,536 doubles. */
#include "tests/support/reading.h"

#include <string.h>

enum { GRID_BYTES = 8 * 65536 };

/* `step` is the body of main's loop over 20 steps, at line 20. The kernel is at line 6. */
static void profile_solver(const char *step)
{
    write_text("solver.c", arena_format(&test_arena,
                                        "#include <stdio.h>\n"
                                        "#include <stdlib.h>\n"
                                        "enum { N = 65536 };\n"
                                        "static void smooth(const double *from, double *to)\n"
                                        "{\n"
                                        "    for (int i = 0; i < N; i++)\n"
                                        "        to[i] = 0.5 * (from[i] + from[(i + 1) %% N]);\n"
                                        "}\n"
                                        "#define SWAP { double *held = u; u = v; v = held; }\n"
                                        "int main(void)\n"
                                        "{\n"
                                        "    double *u = malloc(N * sizeof *u);\n"
                                        "    double *v = malloc(N * sizeof *v);\n"
                                        "    FILE *file = fopen(\"out\", \"w\");\n"
                                        "    for (int i = 0; i < N; i++)\n"
                                        "        u[i] = rand();\n"
                                        "    fwrite(\"begin\", 1, 5, file);\n"
                                        "\n"
                                        "    for (int step = 0; step < 20; step++) {\n"
                                        "        %s\n"
                                        "    }\n"
                                        "    fwrite(u, sizeof *u, N, file);\n"
                                        "    return fclose(file);\n"
                                        "}\n",
                                        step));
    shell_ok("offgauge-cc -O2 solver.c -o solver && offgauge run --exhaustive -o solver.profile -- ./solver");
}

static json_int_t total(json_t *projection, const char *direction, const char *field)
{
    json_t *transfers = member(projection, "transfers");
    json_int_t sum = 0;
    for (size_t i = 0; i < json_array_size(transfers); i++)
        if (strcmp(string_at(json_array_get(transfers, i), "direction"), direction) == 0)
            sum += integer_at(json_array_get(transfers, i), field);
    return sum;
}

static json_t *projected(const char *options)
{
    return member(shell_json("offgauge project solver.profile --target h100 --format json %s", options),
                  "projections.0");
}

static void assert_copies(json_t *projection, const char *direction, json_int_t copies, json_int_t bytes)
{
    assert_int_equal(total(projection, direction, "copies"), copies);
    assert_int_equal(total(projection, direction, "bytes"), bytes);
}

static void swapped_grids_go_in_once_and_come_back_once(void **state)
{
    (void)state;
    profile_solver("smooth(u, v); SWAP;");
    json_t *projection = projected("");
    assert_int_equal(json_array_size(member(projection, "kernels")), 1);
    assert_int_equal(integer_at(entry_at_line(projection, "kernels", 6), "launches"), 20);
    assert_copies(projection, "to-device", 1, GRID_BYTES);
    assert_copies(projection, "from-device", 1, GRID_BYTES);

    projection = projected("--offload solver.c:6 --data per-launch");
    assert_copies(projection, "to-device", 20, 20LL * GRID_BYTES);
    assert_copies(projection, "from-device", 20, 20LL * GRID_BYTES);
}

static void a_probe_brings_back_one_element_a_step(void **state)
{
    (void)state;
    profile_solver("smooth(u, v); SWAP; fprintf(file, \"%g\", u[7]);");
    json_t *projection = projected("--offload solver.c:6");
    assert_int_equal(total(projection, "from-device", "copies"), 21);
    assert_in_range(total(projection, "from-device", "bytes"), GRID_BYTES, GRID_BYTES + 20 * 8);
}

static void snapshots_bring_the_grid_back_when_they_are_taken(void **state)
{
    (void)state;
    profile_solver("smooth(u, v); smooth(v, u); if (step % 5 == 0) fwrite(u, 8, N, file);");
    json_t *projection = projected("--offload solver.c:6");
    assert_copies(projection, "to-device", 1, GRID_BYTES);
    assert_copies(projection, "from-device", 4 + 1, 5LL * GRID_BYTES);
}

static void a_host_loop_in_the_step_forces_copies_and_is_named(void **state)
{
    (void)state;
    profile_solver("smooth(u, v); for (int i = 0; i < N; i++) u[i] = v[i] + rand();");
    json_t *projection = projected("--offload solver.c:6");
    assert_copies(projection, "to-device", 20, 20LL * GRID_BYTES);
    assert_copies(projection, "from-device", 20, 20LL * GRID_BYTES);
    assert_int_equal(integer_at(projection, "transfers.0.host.line"), 20);
    assert_string_equal(string_at(entry_at_line(projected(""), "other_loops", 6), "decision"), "transfers");
}

static void a_matrix_product_is_one_kernel_at_its_outer_loop(void **state)
{
    (void)state;
    write_text("product.c", "enum { N = 96 };\n"
                            "double a[N][N], b[N][N], c[N][N];\n"
                            "int main(void) {\n"
                            "    for (int i = 0; i < N; i++) {\n"
                            "        for (int j = 0; j < N; j++) c[i][j] *= 1.5;\n"
                            "        for (int k = 0; k < N; k++)\n"
                            "            for (int j = 0; j < N; j++) c[i][j] += a[i][k] * b[k][j];\n"
                            "    }\n"
                            "}\n");
    shell_ok(
        "offgauge-cc -O2 product.c -o product && offgauge run --exhaustive -o solver.profile -- ./product");
    json_t *projection = projected("");
    assert_int_equal(json_array_size(member(projection, "kernels")), 1);
    assert_string_equal(string_at(projection, "kernels.0.offload"), "product.c:4,teams");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swapped_grids_go_in_once_and_come_back_once),
        cmocka_unit_test(a_probe_brings_back_one_element_a_step),
        cmocka_unit_test(snapshots_bring_the_grid_back_when_they_are_taken),
        cmocka_unit_test(a_host_loop_in_the_step_forces_copies_and_is_named),
        cmocka_unit_test(a_matrix_product_is_one_kernel_at_its_outer_loop),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
