#include "report/run.h"

#include "model/projection/host_time.h"
#include "profile/job.h"
#include "profile/regions.h"
#include "report/table.h"

#include <math.h>

enum { USUAL_RANK_LIMIT = 8 };

/* They add up to 1. A baseline does not tell outside code apart: `outside` is NAN then. */
struct time_shares {
    double loops, outside, elsewhere;
};

static struct time_shares time_shares(const struct profile *profile)
{
    double whole = program_cpu_seconds(profile), loops = 0, outside = 0;
    LIST_EACH (child, profile->nodes.items[PROFILE_ROOT].children)
        loops += profile->nodes.items[*child].cpu_seconds / whole;
    if (profile->cpu.source != CPU_UNTRACED)
        return (struct time_shares){fmin(loops, 1), NAN, fmax(1 - loops, 0)};
    LIST_EACH (node, profile->nodes) {
        outside += node->outside_seconds / whole;
        loops -= node->depth ? node->outside_seconds / whole : 0;
    }
    return (struct time_shares){fmax(loops, 0), outside, fmax(1 - loops - outside, 0)};
}

static const char *shares_text(struct arena *arena, struct time_shares shares)
{
    if (isnan(shares.outside))
        return arena_format(
            arena,
            "%s of the run is in loops and what they call; %s is outside all loops or could not be placed.",
            text_percent(arena, shares.loops), text_percent(arena, shares.elsewhere));
    return arena_format(arena,
                        "%s of the run is in loops and %s in timed calls of outside code; %s is in neither.",
                        text_percent(arena, shares.loops), text_percent(arena, shares.outside),
                        text_percent(arena, shares.elsewhere));
}

static double rank_seconds(const struct rank *rank)
{
    return rank->cpu_seconds > 0 ? rank->cpu_seconds : NAN;
}

static double computing_seconds(const struct rank *rank)
{
    return rank->cpu_seconds > 0 ? fmax(rank->cpu_seconds - rank->mpi_seconds, 0) : NAN;
}

/* Counters at markers do not see calls of MPI. */
static bool sees_mpi(const struct profile *profile)
{
    return !profile_has_regions(profile);
}

/* With counters, a rank's operations are the sum over its outermost regions. */
static bool knows_flops(const struct profile *profile)
{
    if (profile_has_regions(profile))
        LIST_EACH (child, profile->nodes.items[PROFILE_ROOT].children)
            if (!region_knows_flops(profile, &profile->nodes.items[*child].region))
                return false;
    return true;
}

static const char *ranks_text(struct arena *arena, const struct profile *profile)
{
    const struct rank *slowest = job_slowest_rank(profile);
    const char *ranks = text_counted(arena, (double)profile->ranks.count, "rank", "ranks");
    if (!sees_mpi(profile))
        return arena_format(
            arena,
            "%s; rank %u ran longest. Counters do not see MPI, so its time and bytes are unknown. "
            "Counts are sums over the ranks, and region times are means.",
            ranks, slowest->number);
    struct library_work mpi = profile_library_work(profile, EFFECT_MPI);
    return arena_format(
        arena,
        "%s; the slowest is rank %u. They sent %s in all, and spent a mean of %s in MPI. Counts are sums "
        "over the ranks, and loop times are means.",
        ranks, slowest->number, text_bytes(arena, (double)mpi.bytes_sent), text_seconds(arena, mpi.seconds));
}

void print_run_summary(const struct wording *wording, FILE *stream)
{
    struct arena *arena = wording->arena;
    const struct profile *profile = wording->profile;
    if (!isnan(program_cpu_seconds(profile)))
        text_paragraph(arena, stream, "Time:     ", shares_text(arena, time_shares(profile)));
    if (profile->ranks.count)
        text_paragraph(arena, stream, "MPI:      ", ranks_text(arena, profile));
}

void print_ranks(const struct wording *wording, bool all, FILE *stream)
{
    static const struct column columns[] = {{"Rank", ALIGN_LEFT},    {"Computing", ALIGN_RIGHT},
                                            {"In MPI", ALIGN_RIGHT}, {"FLOP", ALIGN_RIGHT},
                                            {"Sent", ALIGN_RIGHT},   {0}};
    struct arena *arena = wording->arena;
    const struct profile *profile = wording->profile;
    const struct rank *slowest = job_slowest_rank(profile);
    struct table table = {.arena = arena, .columns = columns};
    LIST_EACH (rank, profile->ranks)
        if (all || table.rows.count < USUAL_RANK_LIMIT || rank == slowest)
            table_add(&table, (struct table_row){.cells = {arena_format(arena, "%u%s", rank->number,
                                                                        rank == slowest ? " (slowest)" : ""),
                                                           text_seconds(arena, computing_seconds(rank)),
                                                           text_seconds(arena, rank->mpi_seconds),
                                                           text_count(arena, (double)rank->flops),
                                                           text_bytes(arena, (double)rank->bytes_sent)}});
    if (!table.rows.count)
        return;
    fputc('\n', stream);
    table_print(&table, stream);
    if (table.rows.count < profile->ranks.count)
        fprintf(stream, "... and %zu more; --all shows them.\n", profile->ranks.count - table.rows.count);
}

static json_t *json_rank(const struct profile *profile, const struct rank *rank)
{
    json_t *object = json_object();
    json_put(object, "rank", json_count(rank->number));
    json_put(object, "cpu_seconds", json_figure(rank_seconds(rank)));
    json_put(object, "mpi_seconds", sees_mpi(profile) ? json_figure(rank->mpi_seconds) : json_null());
    json_put(object, "flops", knows_flops(profile) ? json_count(rank->flops) : json_null());
    json_put(object, "bytes_sent", sees_mpi(profile) ? json_count(rank->bytes_sent) : json_null());
    return object;
}

static json_t *json_job(const struct profile *profile)
{
    const struct rank *slowest = job_slowest_rank(profile);
    if (!slowest)
        return json_null();
    struct library_work mpi = profile_library_work(profile, EFFECT_MPI);
    json_t *job = json_object(), *ranks = json_array();
    LIST_EACH (rank, profile->ranks)
        json_array_append_new(ranks, json_rank(profile, rank));
    json_put(job, "seconds", sees_mpi(profile) ? json_figure(mpi.seconds) : json_null());
    json_put(job, "bytes_sent", sees_mpi(profile) ? json_count(mpi.bytes_sent) : json_null());
    json_put(job, "slowest_rank", json_count(slowest->number));
    json_put(job, "ranks", ranks);
    return job;
}

static json_t *json_shares(const struct profile *profile)
{
    if (isnan(program_cpu_seconds(profile)))
        return json_null();
    struct time_shares shares = time_shares(profile);
    return json_pack("{so so so}", "loops", json_figure(shares.loops), "outside_calls",
                     json_figure(shares.outside), "elsewhere", json_figure(shares.elsewhere));
}

void put_run_summary(const struct wording *wording, json_t *report)
{
    json_put(report, "partial", json_boolean(wording->profile->partial));
    json_put(report, "time_shares", json_shares(wording->profile));
    json_put(report, "mpi", json_job(wording->profile));
}
