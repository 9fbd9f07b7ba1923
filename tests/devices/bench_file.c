#include "tests/devices/bench_file.h"

#include "tests/support/support.h"
#include "validate/bench/sources.h"

#include <string.h>

/* One second of each, so that its work is its rate. */
static void add_probe(json_t *results, const char *name, double bytes, double rate)
{
    json_array_append_new(results,
                          json_pack("{ss ss ss sf sf sf s{sf sf sf si}}", "name", name, "kind", "probe",
                                    "status", "ok", "bytes", bytes, "work", rate, "clock_hertz", 1e9, "hot",
                                    "seconds", 1.0, "fastest_seconds", 1.0, "spread", 0.01, "samples", 10));
}

void write_bench_file(const char *path, double l1_rate)
{
    static const struct {
        const char *name;
        double bytes, rate;
    } probes[] = {
        {"fma_fp32", 1e6, 13e12},           {"fma_fp64", 1e6, 5e12},
        {"fma_fp64_latency", 8, 1e8},       {"gemm_fp16", 1e8, 250e12},
        {"gemm_fp16_fp32", 1e8, 200e12},    {"vector_add", 3e9, 1200e9},
        {"atomic_int32", 0x1p20, 320e9},    {"block_dispatch", 4, 5e8},
        {"launch_queued", 0, 2.5e5},        {"launch_backlog", 0, 5e5},
        {"launch_synced", 0, 1e5},          {"pinned_to_device", 4096, 4096 / (8e-6 + 4096 / 20e9)},
        {"pinned_to_device", 0x1p28, 20e9},
    };
    json_t *results = json_array();
    for (size_t i = 0; i < ARRAY_LENGTH(probes); i++)
        add_probe(results, probes[i].name, probes[i].bytes, probes[i].rate);
    add_probe(results, "l1_read_bandwidth", 8192, l1_rate);
    for (int power = 13; power <= 30; power++) {
        double bytes = 1 << power;
        bool in_l1 = bytes < 192 << 10, in_l2 = bytes < 20 << 20;
        add_probe(results, "read_bandwidth", bytes, in_l1 ? l1_rate : in_l2 ? 4e12 : 1399.5e9);
        add_probe(results, "write_bandwidth", bytes, in_l2 ? 2e12 : 1244e9);
        add_probe(results, "load_latency", bytes, 1e9 / (in_l1 ? 40 : in_l2 ? 250 : 600));
    }
    json_t *file =
        json_pack("{ss si ss sb sb s{ss ss ss ss si sf} so}", "format", "offgauge-bench", "version", 1,
                  "sources_hash", bench_sources_hash, "quick", 0, "complete", 1, "device", "backend", "cuda",
                  "type", "gpu", "name", "NVIDIA A100-SXM4-40GB", "architecture", "sm_80", "compute_units",
                  108, "clock_hertz", 1.41e9, "results", results);
    assert_int_equal(json_dump_file(file, path, 0), 0);
    json_decref(file);
}
