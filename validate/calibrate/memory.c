/* Device memory, and atomics. */
#include "validate/calibrate/deriving.h"

#include <math.h>

/* Data must be this many times the largest cache to time memory. */
static const double cache_multiple = 3;
/* Under this share of what the base sustains, a result is suspect. */
static const double suspect_share = 0.5;

/* A kind of stream, and the share of its bytes that it reads. */
static const struct stream {
    enum figure figure;
    double read, arrays;
} reads = {FIGURE_READ, 1, 1}, writes = {FIGURE_WRITE, 0, 1},
  mixed[] = {{FIGURE_ADD, 2.0 / 3, 3}, {FIGURE_COPY, 0.5, 2}, {FIGURE_DRIVER_COPY, 0.5, 2}};

static double stream_factor(const struct target *target, const struct stream *stream)
{
    return 1 + target->dram_stream_cost * log2(stream->arrays);
}

/* Bytes at the peak rate that one byte costs, without mixing. */
static double plain_cost(const struct target *target, const struct stream *stream)
{
    return stream->read / target->dram_read_efficiency + (1 - stream->read) / target->dram_write_efficiency;
}

static double mixing(const struct stream *stream)
{
    return fmin(stream->read, 1 - stream->read);
}

static double modelled_rate(const struct target *target, const struct stream *stream)
{
    return target->dram_bandwidth / stream_factor(target, stream) /
           (plain_cost(target, stream) + mixing(stream) * target->dram_mix_cost);
}

static struct evidence in_memory(struct deriver *deriver, const struct stream *stream)
{
    double cache = fmax(deriver->target->l2_size, deriver->target->llc_size);
    struct evidence rate = evidence_within(deriver, stream->figure, cache_multiple * cache, INFINITY),
                    any = evidence_for(deriver, stream->figure);
    if (!rate.survey && any.survey)
        derive_warn(deriver, "%s, is not used: a cache of %.3g MB holds too much of that data",
                    evidence_text(deriver, any), cache / 1e6);
    if (!rate.survey || rate.value >= suspect_share * modelled_rate(&deriver->result->base, stream) ||
        deriver->result->likeness == BOARD_OTHER)
        return rate;
    bool named = *rate.survey->device;
    derive_warn(deriver, "%s, is %.0f%% of what %s sustains%s", evidence_text(deriver, rate),
                100 * rate.value / modelled_rate(&deriver->result->base, stream), deriver->result->base.name,
                named ? ": was the device shared or throttled?"
                      : ", and names no device; it is not used, since it most likely ran on a CPU");
    return named ? rate : (struct evidence){NULL, stream->figure, NAN, NAN};
}

/* Where the peak is not known, or is passed, the base's efficiency gives one. */
static void derive_peak(struct deriver *deriver, const struct stream *stream, struct evidence rate,
                        bool *known)
{
    const struct target *target = deriver->target;
    if (!rate.survey)
        return;
    if (*known || deriver->result->likeness != BOARD_OTHER)
        derive_check_sheet(deriver, rate, "dram_bandwidth");
    if (!*known || rate.value > target->dram_bandwidth)
        derive_set(deriver, "dram_bandwidth",
                   target->dram_bandwidth * rate.value / modelled_rate(target, stream), SOURCE_DERIVED,
                   arena_format(deriver->arena, "%s, at the efficiency of %s", evidence_text(deriver, rate),
                                deriver->result->base.name));
    *known = true;
}

/* The costs that were not measured alone grow or shrink together until the model gives this rate. */
static void fit_mixed(struct deriver *deriver, const struct stream *stream, struct evidence rate,
                      bool has_reads, bool has_writes)
{
    const struct target *target = deriver->target;
    double cost = target->dram_bandwidth / rate.value / stream_factor(target, stream);
    double fixed = has_reads * stream->read / target->dram_read_efficiency +
                   has_writes * (1 - stream->read) / target->dram_write_efficiency;
    double gain =
        (plain_cost(target, stream) + mixing(stream) * target->dram_mix_cost - fixed) / fmax(0, cost - fixed);
    if (!has_reads)
        derive_from(deriver, "dram_read_efficiency", fmin(1, gain * target->dram_read_efficiency), rate);
    if (!has_writes)
        derive_from(deriver, "dram_write_efficiency", fmin(1, gain * target->dram_write_efficiency), rate);
    derive_from(deriver, "dram_mix_cost", fmax(0, cost - plain_cost(target, stream)) / mixing(stream), rate);
}

void derive_memory(struct deriver *deriver)
{
    const struct target *target = deriver->target;
    const struct stream *stream = mixed;
    struct evidence read = in_memory(deriver, &reads), written = in_memory(deriver, &writes),
                    both = in_memory(deriver, stream);
    while (!both.survey && stream + 1 < mixed + ARRAY_LENGTH(mixed))
        both = in_memory(deriver, ++stream);
    /* An integrated GPU's memory is that of the machine that it is in. */
    bool known = (deriver->result->likeness != BOARD_OTHER && !target->integrated) ||
                 derive_found(deriver, "dram_bandwidth");
    derive_peak(deriver, &reads, read, &known);
    derive_peak(deriver, &writes, written, &known);
    derive_peak(deriver, stream, both, &known);
    derive_from(deriver, "dram_read_efficiency", fmin(1, read.value / target->dram_bandwidth), read);
    derive_from(deriver, "dram_write_efficiency", fmin(1, written.value / target->dram_bandwidth), written);
    if (both.survey)
        fit_mixed(deriver, stream, both, read.survey, written.survey);
}

static void derive_atomic(struct deriver *deriver, const char *key, enum figure figure, double width)
{
    const struct target *target = deriver->target;
    struct evidence rate = evidence_for(deriver, figure);
    double slices = fmax(1, fmin(target->atomic_slices, floor(rate.bytes / target->atomic_slice_span)));
    double in_sector = fmin(target->warp_width, target->sector_size / width);
    derive_from(deriver, key, slices * in_sector * target->clock / rate.value, rate);
}

void derive_atomics(struct deriver *deriver)
{
    derive_atomic(deriver, "atomic32_cycles", FIGURE_ATOMIC32, sizeof(uint32_t));
    derive_atomic(deriver, "atomic64_cycles", FIGURE_ATOMIC64, sizeof(uint64_t));
}
