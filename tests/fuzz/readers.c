#include "tests/fuzz/readers.h"

#include "profiler/counters/events.h"
#include "validate/score/bench_results.h"

static bool parse_events(struct arena *arena, struct bytes input, struct error *error)
{
    struct event_table table;
    if (!events_parse(arena, "input", input, &table, error))
        return false;
    LIST_EACH (formula, table.formulas)
        formula_text(arena, formula);
    return true;
}

static bool parse_bench_results(struct arena *arena, struct bytes input, struct error *error)
{
    return bench_results_parse(arena, "input", input, ARENA_NEW(arena, struct bench_results, 1), error);
}

const struct reader readers[] = {
    {"profile", "input", .is_profile = true,
     .commands = {"loops input --format json", "loops input --all", "project input --target h100 --all",
                  "project input --target gen9 --format json",
                  "project input --target 7900xtx --data per-launch --launch synced --format csv",
                  "project input --target a100 --port ideal",
                  "project input --target a100 --streams 4 --steps x10", "plan input --target h100",
                  "project input --target h100 --format html",
                  "explain input --target 7900xtx --offload heat.c:10,collapse=2",
                  "compare input heat.profile --target a100 --format json"}},
    {"target", "input.yaml",
     .commands = {"targets show input.yaml", "targets show input.yaml --format json",
                  "targets show input.yaml --format csv --set clock=x2",
                  "project heat.profile --target input.yaml --format json",
                  "explain heat.profile --target input.yaml --offload heat.c:10",
                  "occupancy --target input.yaml --registers 64 --shared 4KiB --format json",
                  "roofline --target input.yaml --precision fp16 --flops 1e9 --bytes 1e6 --sustained"}},
    {"gpu-trace", "input",
     .commands = {"import input --format json", "import input --all",
                  "import input --measured-on v100-pcie --target h100",
                  "import input --target 7900xtx --format csv",
                  "import input --profile heat.profile --target a100 --match sweep=heat.c:10",
                  "import input --engine kernel -o imported", "project imported --format json"}},
    {"device-survey", "input",
     .commands = {"calibrate input --base a100 -o gpu.yaml --format json",
                  "calibrate input --base gen9 -o gpu.yaml --format csv",
                  "calibrate input --base 7900xtx --device 0 -o gpu.yaml"}},
    {"bench-results", "input", .parse = parse_bench_results,
     .commands = {"calibrate input --base h100 -o gpu.yaml --format json", "calibrate input -o gpu.yaml"}},
    {"events", "input", .parse = parse_events},
    {0},
};
