/* A target describes one GPU and names no program. docs/targets.md gives its file format.
 *
 * A "unit" is what a block of threads runs on: an SM, a CU or a subslice. Values are in seconds, bytes, hertz
 * and cycles of the core clock. Each member's name is also its key in a file and in --set. */
#ifndef OFFGAUGE_MODEL_TARGET_H
#define OFFGAUGE_MODEL_TARGET_H

#include "base/arena.h"
#include "base/error.h"

#include <stdint.h>

enum {
    TARGET_FORMAT_VERSION = 1,
    TARGET_FIELD_LIMIT = 160,
    TARGET_WARP_LIMIT = 64, /* the widest warp */
};

enum source_kind {
    SOURCE_UNSTATED,
    SOURCE_SPEC,
    SOURCE_DERIVED,
    SOURCE_MEASURED,
    SOURCE_FITTED,
    SOURCE_ASSUMED,
    SOURCE_KIND_COUNT
};

/* Where a value came from. */
struct value_source {
    const char *text; /* the value as it was written; NULL where it was left out */
    enum source_kind kind;
    const char *reference; /* empty where there is none */
};

struct target {
    const char *name;  /* such as "h100-sxm5" */
    const char *board; /* the exact product, for people */

    /* The evidence for its estimates. */
    uint32_t timed_kernels;
    bool built_in; /* it is, extends or has the name of a built-in target */
    bool changed;  /* from that one, in a value that a kernel's time depends on */

    /* Threads. */
    double clock;
    uint32_t compute_units, warp_width;
    uint32_t max_threads_per_unit, max_blocks_per_unit, max_threads_per_block;
    uint32_t registers_per_unit, max_registers_per_thread, register_granule;
    uint32_t schedulers_per_unit;
    double dispatch_cycles, block_turnaround, warp_turnaround;

    /* Shared memory, in bytes. */
    uint32_t shared_per_unit, max_shared_per_block, shared_opt_in_above, shared_granule, shared_reserved;
    uint32_t max_sharing_blocks;

    /* Arithmetic. Lanes are operations per cycle and unit. */
    double issue_rate, fp32_lanes, fp64_lanes, int_lanes, int_multiply_lanes, special_lanes, convert64_lanes;
    double register_read_rate, pipe_efficiency;
    double fp32_latency, fp64_latency, divide_latency, sqrt_latency;

    /* Operations per second of the whole device, a multiply-add being two. NAN: unknown. 0: it has none.
     * Those that a file or --set leaves as they were follow a change of clock, units or lanes. */
    double peak_fp64, peak_fp32, peak_fp16; /* the data sheet's, without matrix units */
    double matrix_fp64, matrix_tf32, matrix_fp16, matrix_fp16_acc16,
        matrix_bf16; /* the data sheet's, dense */
    double gemm_fp64, gemm_fp32, gemm_tf32, gemm_fp16, gemm_fp16_acc16, gemm_bf16; /* a library sustains */

    /* What its compiler does. */
    uint32_t loads_in_flight, unroll;
    uint32_t merged_access_size;
    bool divide_branches, scalar_unit;

    /* Caches. */
    uint32_t line_size, sector_size;
    double l1_size, l1_latency, l1_width, l1_tags, l1_request_cycles;
    uint32_t l1_banks, l1_tag_banks, l1_sets;
    double port_read_width, port_write_width;
    double l2_size, l2_latency, l2_read_width, l2_write_width, l2_partial_write_cost;
    double l2_far_latency;
    uint32_t l2_partitions;
    double llc_size, llc_latency, llc_bandwidth;
    double warm_share, cold_share;

    /* Device memory. */
    double memory_size;
    double dram_bandwidth; /* the data sheet's */
    double dram_latency;
    uint32_t dram_granule;
    double dram_read_efficiency, dram_write_efficiency, dram_mix_cost, dram_stream_cost;
    double dram_fill_size, dram_row_cost;
    uint32_t channel_span;
    double channel_conflict_limit;

    /* Address translation in one unit. */
    uint32_t page_size;
    double tlb_reach, tlb_miss_cycles, tlb_miss_latency;

    /* Atomics. */
    double atomic32_cycles, atomic64_cycles, atomic_same_address_cycles;
    uint32_t atomic_slices, atomic_slice_span;

    /* Launches. */
    double shortest_kernel; /* on the device's own clock */
    double launch_period;   /* the least time from one queued launch to the next, on the host */
    double launch_gap;      /* the device's idle time between two queued kernels */
    double launch_sync;     /* what launching and then waiting adds to a kernel */
    double startup_time;    /* once for each process, before its first kernel */
    bool concurrent_kernels, cooperative_launch;

    /* The link to the host, in bytes per second. An integrated GPU shares the host's memory and needs no
     * copies: its link figures mean nothing. */
    bool integrated;
    double pageable_to_device, pageable_from_device, pinned_to_device, pinned_from_device;
    double copy_latency;   /* of each copy, whatever its size */
    uint32_t copy_engines; /* 0: copies wait for kernels. 1: the two directions take turns */

    double board_power; /* watts; NAN: unknown */

    struct value_source sources[TARGET_FIELD_LIMIT]; /* in the order of target_fields */
};

/* `name` is a built-in target's name or short name, or a file. `settings` are KEY=VALUE texts, as given to
 * --set, and are applied in order; KEY=x2 doubles a value. The target's strings live in `arena`. */
bool target_load(struct arena *arena, const char *name, const char *const *settings, size_t setting_count,
                 struct target *target, struct error *error);

struct builtin_target {
    const char *name, *short_name; /* the second is empty where there is none */
    const char *yaml;
};

/* In order of name, and ending with a zeroed row. */
extern const struct builtin_target builtin_targets[];

#endif
