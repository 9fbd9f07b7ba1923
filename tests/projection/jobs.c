#include "tests/projection/jobs.h"

struct profile streaming_job(uint64_t steps)
{
    struct profile profile = sketch_start(1);
    uint32_t x = sketch_array(&profile, "x", ARRAY_BYTES), y = sketch_array(&profile, "y", ARRAY_BYTES);
    sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, INPUT_LINE, CELLS, .sequential = true,
                                               .cpu_seconds = 0.1});
    sketch_sweep(&profile, INPUT_NODE, x, ACCESS_STORE);
    sketch_sweep(&profile, INPUT_NODE, y, ACCESS_STORE);
    sketch_loop(&profile,
                (struct loop_sketch){PROFILE_ROOT, STEP_LINE, steps, .sequential = true, .cpu_seconds = 1});
    sketch_loop(&profile, (struct loop_sketch){STEP_NODE, STREAM_LINE, CELLS,
                                               .cpu_seconds = 0.01 * (double)steps, .fused = 1});
    sketch_sweep(&profile, STREAM_NODE, x, ACCESS_LOAD);
    sketch_sweep(&profile, STREAM_NODE, y, ACCESS_STORE);
    return profile;
}

static void sum_children(struct profile *profile, uint32_t parent)
{
    double seconds = 0;
    for (size_t i = 1; i < profile->nodes.count; i++)
        seconds += profile->nodes.items[i].parent == parent ? profile->nodes.items[i].cpu_seconds : 0;
    profile->nodes.items[parent].cpu_seconds = seconds;
}

void job_output(struct profile *profile, uint32_t array)
{
    uint32_t output = sketch_loop(profile, (struct loop_sketch){PROFILE_ROOT, OUTPUT_LINE, CELLS,
                                                                .sequential = true, .cpu_seconds = 0.1});
    sketch_sweep(profile, output, array, ACCESS_LOAD);
    sum_children(profile, STEP_NODE);
    sum_children(profile, PROFILE_ROOT);
}

json_t *projected(struct profile *profile, const char *options)
{
    sketch_save(profile);
    return member(shell_json("offgauge project app.profile --format json %s", options), "projections.0");
}

void assert_decision(json_t *projection, int line, const char *decision)
{
    assert_string_equal(string_at(entry_at_line(projection, "other_loops", line), "decision"), decision);
}

size_t kernel_count(json_t *projection)
{
    return json_array_size(member(projection, "kernels"));
}
