/* What involves the host: launches and copies. */
#include "validate/calibrate/deriving.h"

#include <math.h>

enum { LARGE_COPY = 4 << 20, SMALL_COPY = 4 << 10 };
/* A link this many times faster or slower than the base's is worth a warning. */
static const double surprising = 2;

void derive_launches(struct deriver *deriver)
{
    const struct target *target = deriver->target;
    struct evidence queued = evidence_for(deriver, FIGURE_LAUNCH_QUEUED),
                    backlog = evidence_for(deriver, FIGURE_LAUNCH_BACKLOG),
                    synced = evidence_for(deriver, FIGURE_LAUNCH_SYNCED),
                    startup = evidence_for(deriver, FIGURE_STARTUP);
    if (backlog.value < target->shortest_kernel)
        derive_from(deriver, "shortest_kernel", backlog.value, backlog);
    derive_from(deriver, "launch_gap", fmax(0, backlog.value - target->shortest_kernel), backlog);
    derive_from(deriver, "launch_period", queued.value, queued);
    derive_from(deriver, "launch_sync", fmax(0, synced.value - target->shortest_kernel), synced);
    derive_from(deriver, "startup_time", startup.value, startup);
}

static void derive_copies(struct deriver *deriver, enum figure figure)
{
    const char *key = figure_kinds[figure].name;
    struct evidence rate = evidence_within(deriver, figure, LARGE_COPY, INFINITY),
                    any = evidence_for(deriver, figure);
    if (!rate.survey && any.survey)
        derive_warn(deriver, "%s, is not used: so small a copy shows latency more than bandwidth",
                    evidence_text(deriver, any));
    double usual = derive_value(&deriver->result->base, key);
    bool pinned = figure == FIGURE_PINNED_IN || figure == FIGURE_PINNED_OUT;
    if (pinned && (rate.value * surprising < usual || rate.value > surprising * usual))
        derive_warn(deriver, "%s, is far from the %.3g GB/s of %s: %s", evidence_text(deriver, rate),
                    usual / 1e9, deriver->result->base.name,
                    rate.value < usual ? "virtual and confidential machines, and narrow slots, do that, and "
                                         "this target holds only for such a machine"
                                       : "check the base and the measurement");
    derive_from(deriver, key, rate.value, rate);
}

/* Ordinary memory is copied through pinned memory, so it is not the faster. */
static void order_copies(struct deriver *deriver, const char *pageable, const char *pinned)
{
    double slow = derive_value(deriver->target, pageable), fast = derive_value(deriver->target, pinned);
    if (slow > fast && derive_found(deriver, pinned) && !derive_found(deriver, pageable))
        derive_set(deriver, pageable, fast, SOURCE_ASSUMED,
                   arena_format(deriver->arena, "no faster than %s", pinned));
    if (slow > fast && derive_found(deriver, pageable) && !derive_found(deriver, pinned))
        derive_set(deriver, pinned, slow, SOURCE_ASSUMED,
                   arena_format(deriver->arena, "no slower than %s", pageable));
}

void derive_link(struct deriver *deriver)
{
    if (deriver->target->integrated)
        return;
    for (enum figure figure = FIGURE_PAGEABLE_OUT; figure >= FIGURE_PINNED_IN; figure--) {
        derive_copies(deriver, figure);
        struct evidence small = evidence_within(deriver, figure, 0, SMALL_COPY);
        double rate = derive_value(deriver->target, figure_kinds[figure].name);
        derive_from(deriver, "copy_latency", fmax(0, small.bytes / small.value - small.bytes / rate), small);
    }
    order_copies(deriver, "pageable_to_device", "pinned_to_device");
    order_copies(deriver, "pageable_from_device", "pinned_from_device");
}
