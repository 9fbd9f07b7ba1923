/* The time of one loop nest as a GPU kernel. docs/model.md gives the formulae. */
#ifndef OFFGAUGE_MODEL_KERNEL_H
#define OFFGAUGE_MODEL_KERNEL_H

#include "model/target.h"
#include "profile/profile.h"

/* Which loops become threads, and how the threads form blocks. */
struct mapping {
    uint32_t collapse; /* the kernel's loop and collapse - 1 loops inside it; at least 1 */
    /* Threads along the innermost collapsed loop, the next one out, and the rest. With only the first, the
     * collapsed loops are numbered as one, as OpenMP does; with none, the model also picks the size. */
    uint32_t block[3];
    /* The collapsed loop, counted from 1, that is moved innermost and so lies across lanes; 0 keeps their
     * order. Divergence and irregular accesses are still taken as they are in the source's order. */
    uint32_t lanes;
};

enum port {
    PORT_DIRECT, /* one thread for each iteration, and no tiling */
    PORT_IDEAL,  /* perfect coalescing and compulsory traffic only; never slower than PORT_DIRECT */
    PORT_COUNT
};

enum launch_mode { LAUNCH_QUEUED, LAUNCH_SYNCED, LAUNCH_MODE_COUNT };

enum bound {
    BOUND_COMPUTE,
    BOUND_L1,
    BOUND_L2, /* a unit's link to it too */
    BOUND_LLC,
    BOUND_DRAM,
    BOUND_ATOMICS,
    BOUND_LATENCY,
    BOUND_DISPATCH,
    BOUND_LAUNCH,
    BOUND_COUNT
};

/* As reports spell it: "compute", "l1" and so on. */
const char *bound_name(enum bound bound);

/* `otherwise` unless another takes longer; among those, the first of the longest. */
enum bound bound_largest(const double seconds[BOUND_COUNT], enum bound otherwise);

/* How much evidence there is that the model fits a target. */
enum support {
    SUPPORT_GOOD,
    SUPPORT_LITTLE,
    SUPPORT_CHANGED, /* a built-in target with other values, by --set or by a file */
    SUPPORT_NONE,    /* a user's own */
    SUPPORT_COUNT
};

enum support target_support(const struct target *target);
/* For JSON and CSV: "good", "little", "changed" or "none". */
const char *support_name(enum support support);
/* For people: a clause without a full stop, to follow the target's name and a colon. */
const char *support_statement(enum support support);

/* What to multiply an estimate by: low <= 1 <= high. */
struct error_range {
    double low, high;
};

/* From the errors against published timings, for kernels with this bound. */
struct error_range error_range_of(enum bound bound, enum support support);

struct array_reuse {
    uint32_t array;
    double bytes; /* distinct bytes that the device touches from the array's last use to this one */
};

/* What decides whether a launch finds its data still in the device's caches. Zeroed, it says that nothing
 * else runs on the device: a repeated launch then meets its own data, and a single launch is cold. */
struct reuse {
    /* Distinct bytes that the device touches from one launch of the kernel to the next. The kernel's own
     * footprint is used where that is more. INFINITY makes every launch cold. */
    double cycle_bytes;
    LIST(struct array_reuse) arrays; /* those that another kernel has used more recently */
};

/* The reuse for the kernel at `node` when the loops at `kernels`, which may include it, are all offloaded and
 * their data stays on the device. */
struct reuse reuse_among(struct arena *arena, const struct profile *profile, uint32_t node,
                         const uint32_t *kernels, size_t kernel_count);

struct kernel_request {
    uint32_t node; /* a loop: each of its calls is a launch */
    struct mapping mapping;
    enum port port;
    enum launch_mode launch;
    struct reuse reuse;
};

/* Seconds are totals over all launches, and always finite. */
struct kernel_estimate {
    uint64_t launches;
    double kernel_seconds; /* what a GPU profiler would show; in the steady state if launches repeat */
    double launch_seconds; /* what the host's clock sees on top of that */
    double cold_seconds;   /* what the first of several launches takes more; in neither of the above */
    double bound_seconds[BOUND_COUNT]; /* each bound alone */
    enum bound bound;                  /* the largest of them */
    /* Where kernel_seconds + launch_seconds is likely to lie on the real device. Both add up over kernels. */
    double low_seconds, high_seconds;

    /* Of the launch that takes the largest share of the time. */
    double threads;
    uint32_t block[3];  /* as in struct mapping: 0 where it has no such dimension */
    uint32_t registers; /* per thread: an estimate */
    double occupancy;   /* the share of a unit's threads that blocks of this kernel can fill, 0 to 1 */
};

/* What the host's clock sees. */
static inline double estimate_seconds(const struct kernel_estimate *estimate)
{
    return estimate->kernel_seconds + estimate->launch_seconds;
}

/* The largest `collapse` that the nest at `node` allows: at least 1. */
uint32_t kernel_collapse_limit(const struct profile *profile, uint32_t node);

/* A pure function of a linked profile, whose cost does not grow with the problem size. It does not look at
 * the loop's verdict. It fails for a mapping that cannot be, and for a folded loop, whose work is unknown. */
bool kernel_estimate(const struct profile *profile, const struct target *target,
                     const struct kernel_request *request, struct kernel_estimate *estimate,
                     struct error *error);

/* A copy with the same indices, in which all fp64 arithmetic is fp32, and arrays that hold only fp64 values
 * are half the size. It is linked, and shares what is unchanged with `profile`. CPU times stay as measured.
 */
struct profile profile_as_fp32(struct arena *arena, const struct profile *profile);

#endif
