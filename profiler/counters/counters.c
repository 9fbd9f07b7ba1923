#include "profiler/counters/counters.h"

#include "profile/warnings.h"
#include "profiler/baseline/processor.h"
#include "profiler/counters/readings.h"
#include "profiler/launch/input.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

/* A call that is shorter than this, or than setting up its threads' counters, is lost in the tool's cost. */
static const double shortest_timed_call = 2e-6;
static const double overlap_margin = 1.1;

struct session {
    struct arena *arena;
    const struct plan *plan;
    const struct counters_request *request;
    struct profile *profile;
    struct shared_input input;
    struct process_outcome outcome; /* of the first run */
    tally_list runs;
};

static void warn(const struct session *session, const char *warning)
{
    profile_warn_once(session->arena, session->profile, warning);
}

static bool explain_no_counts(const struct session *session, const struct tally *tally, struct error *error)
{
    const char *name = session->request->command.items[0];
    if (!tally->processes) {
        error_in(error, name, "the recorder was not loaded, so nothing was counted (the status was %d)",
                 session->outcome.status);
        return error_hint(
            error, "the program must be linked dynamically, without a sanitizer, and not be set-user-ID");
    }
    error_in(error, name,
             "the program was ended by signal %d (%s) before any region had ended, so there is no profile",
             session->outcome.signal, strsignal(session->outcome.signal));
    return error_hint(error, "regions that end before such a signal are kept; see offgauge.h");
}

static bool run_first(struct session *session, struct error *error)
{
    struct process_request request = {session->request->command, .input = session->input.first};
    struct tally *tally = records_make(session->arena, session->plan, 0, request, session->profile, true,
                                       &session->outcome, error);
    if (!tally)
        return false;
    bool regions_ended = false;
    for (size_t i = 1; i < session->profile->nodes.count; i++)
        regions_ended |= tally->regions[i].calls > 0;
    *LIST_PUSH(session->arena, session->runs) = tally;
    return (tally->processes && (regions_ended || !session->outcome.signal)) ||
           explain_no_counts(session, tally, error);
}

static bool run_again(struct session *session, struct error *error)
{
    struct process_request request = {session->request->command, .output = PROCESS_NULL,
                                      .errors = PROCESS_NULL};
    struct process_outcome outcome;
    if (!shared_input_replay(&session->input, &request.input, error))
        return false;
    struct tally *tally =
        records_make(session->arena, session->plan, (uint32_t)session->runs.count % session->plan->runs,
                     request, session->profile, false, &outcome, error);
    if (!tally)
        return false;
    if (outcome.status || interrupt_pending())
        return error_set(error, "it ended with status %d%s", outcome.status,
                         isatty(STDIN_FILENO) ? " (typed input is not replayed)" : "");
    *LIST_PUSH(session->arena, session->runs) = tally;
    return true;
}

static void run_the_rest(struct session *session, uint32_t count)
{
    struct error error;
    while (session->runs.count < count && !session->outcome.status && !interrupt_pending()) {
        uint32_t number = (uint32_t)session->runs.count + 1;
        if (session->request->before_run)
            session->request->before_run(number, count);
        if (!run_again(session, &error)) {
            warn(session, arena_format(session->arena, "run %u of %u failed, and no more were made: %s",
                                       number, count, error.message));
            return;
        }
    }
}

static void make_whole_run_a_region(const struct session *session)
{
    uint32_t node = regions_enter(session->arena, session->profile, PROFILE_ROOT, WHOLE_RUN_REGION, "", 0);
    LIST_EACH (run, session->runs) {
        struct region_tally *whole = &(*run)->regions[node];
        *whole = (*run)->regions[PROFILE_ROOT];
        whole->calls = whole->calls > 0;
        whole->tool_seconds = 0;
        if ((*run)->unfinished)
            warn(session, arena_format(session->arena,
                                       "the work of %zu of the program's processes is missing: they "
                                       "crashed, left by exec, or were still running",
                                       (*run)->unfinished));
    }
    warn(session,
         "the program has no markers, so the whole run is one region, as if all of it were one parallel "
         "kernel; mark its hot loops with offgauge_begin and offgauge_end");
}

static void store_time(const struct session *session, uint32_t index, bool whole)
{
    struct node *node = &session->profile->nodes.items[index];
    long double *seconds = ARENA_NEW(session->arena, long double, session->runs.count);
    size_t count = 0;
    LIST_EACH (run, session->runs)
        if (whole || ((*run)->regions[index].calls == node->calls && !(*run)->regions[index].unmatched))
            seconds[count++] = whole ? (*run)->seconds : (*run)->regions[index].seconds;
    if (!count || node->region.unmatched)
        return;
    const struct region_tally *first = &session->runs.items[0]->regions[index];
    struct middle middle = middle_of(seconds, count);
    bool timed = whole || first->thread_seconds >=
                              fmax(shortest_timed_call * (double)node->calls, 2 * first->tool_seconds);
    node->cpu_seconds = (double)middle.median;
    node->cpu_samples = timed ? node->calls : 0;
    node->region.seconds_spread = middle.spread;
}

static void store_calls(const struct session *session, uint32_t index)
{
    struct node *node = &session->profile->nodes.items[index];
    const struct region_tally *first = &session->runs.items[0]->regions[index];
    node->calls = first->calls;
    node->region.unmatched = first->unmatched || !first->calls;
    node->region.iterations = first->iterations;
    if (first->hinted_calls && first->hinted_calls < first->calls)
        node->region.iterations = (uint64_t)fminl(
            (long double)first->iterations * first->calls / first->hinted_calls, (long double)INT64_MAX);
    LIST_EACH (run, session->runs)
        if ((*run)->regions[index].calls != first->calls)
            warn(session,
                 "the runs did not all make the same calls of their regions, so counts are scaled to the "
                 "first run's calls, or are unknown");
}

static void warn_of_threads(const struct session *session)
{
    const struct tally *first = session->runs.items[0];
    const struct profile *profile = session->profile;
    bool software = false;
    double outermost_seconds = 0;
    for (size_t i = 0; i < first->event_count; i++)
        software |= first->events[i].scope == EVENT_OF_SOFTWARE;
    const char *helped = NULL;
    for (size_t i = 1; i < profile->nodes.count; i++) {
        if (profile->nodes.items[i].parent == PROFILE_ROOT)
            outermost_seconds += first->regions[i].seconds;
        if (!helped && first->regions[i].had_helpers)
            helped = profile->nodes.items[i].region.name;
    }
    if (software && helped)
        warn(session, arena_format(session->arena,
                                   "other threads existed during '%s', and each thread reads "
                                   "software-defined events for itself: a counter that is per thread "
                                   "leaves the others out, and one that is shared may count twice",
                                   helped));
    if (outermost_seconds > overlap_margin * first->seconds)
        warn(session,
             "different regions ran at the same time, so their times add up to more than the job's, and "
             "the job's speed-up is too high if several are offloaded");
}

static void describe_run(const struct session *session)
{
    struct profile *profile = session->profile;
    LIST_EACH (word, session->request->command)
        *LIST_PUSH(session->arena, profile->command) = *word;
    profile->cpu.model = processor_model(session->arena);
    profile->cpu.threads = session->runs.items[0]->threads;
    profile->partial = session->outcome.status || interrupt_pending();
    if (session->outcome.signal || interrupt_pending())
        warn(session, "a signal cut the run short, and the counts end there");
    else if (session->outcome.status)
        warn(session, arena_format(session->arena,
                                   "the program exited with status %d, so it may not have done all its work",
                                   session->outcome.status));
    if (session->plan->pinned)
        warn(session, "the program ran on the performance cores only, since the others lack these counters");
    warn_of_threads(session);
}

static void assemble(const struct session *session)
{
    struct profile *profile = session->profile;
    bool unmarked = profile->nodes.count == 1;
    if (unmarked)
        make_whole_run_a_region(session);
    store_time(session, PROFILE_ROOT, true);
    for (uint32_t i = 1; i < profile->nodes.count; i++) {
        store_calls(session, i);
        store_time(session, i, unmarked);
    }
    describe_run(session);
    readings_store(session->arena, session->plan, session->runs, COUNTING_REGIONS, 1,
                   (uint32_t)profile->nodes.count, profile);
    uint64_t memory_bytes = session->runs.items[0]->memory_bytes;
    regions_finish(session->arena, profile, memory_bytes && !profile->partial ? memory_bytes : UINT64_MAX);
}

bool counters_profile(struct arena *arena, const struct plan *plan, const struct counters_request *request,
                      struct launch_result *result, struct error *error)
{
    *result = (struct launch_result){.profile = regions_start(arena)};
    struct session session = {arena, plan, request, .profile = &result->profile};
    uint32_t count = plan->runs * request->repeats;
    const char *folder = NULL;
    bool ready =
        count == 1 || (temporary_folder_create(arena, &folder, error) &&
                       shared_input_open(&session.input, arena_format(arena, "%s/input", folder), error));
    bool counted = ready && run_first(&session, error);
    if (counted) {
        run_the_rest(&session, count);
        assemble(&session);
    }
    shared_input_close(&session.input);
    temporary_folder_remove(folder);
    result->status = session.outcome.status;
    result->failed = result->profile.partial;
    return counted;
}
