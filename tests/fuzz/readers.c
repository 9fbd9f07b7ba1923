#include "tests/fuzz/readers.h"

const struct reader readers[] = {
    {"profile", "input", .is_profile = true,
     .commands = {"loops input --format json", "loops input --all", "project input --target h100 --all",
                  "project input --target gen9 --format json",
                  "project input --target 7900xtx --data per-launch --launch synced --format csv",
                  "project input --target a100 --port ideal",
                  "project input --target a100 --streams 4 --steps x10", "plan input --target h100",
                  "explain input --target 7900xtx --offload heat.c:10,collapse=2",
                  "compare input heat.profile --target a100 --format json"}},
    {"target", "input.yaml",
     .commands = {"targets show input.yaml", "targets show input.yaml --format json",
                  "targets show input.yaml --format csv --set clock=x2",
                  "project heat.profile --target input.yaml --format json",
                  "explain heat.profile --target input.yaml --offload heat.c:10",
                  "occupancy --target input.yaml --registers 64 --shared 4KiB --format json",
                  "roofline --target input.yaml --precision fp16 --flops 1e9 --bytes 1e6 --sustained"}},
    {0},
};
