#include "report/wording.h"

#include "model/projection/host_time.h"
#include "profile/scale/label.h"

#include <math.h>
#include <string.h>

/* %s is the subject, and %1 and %2 are the verdict's two places. */
static const char *const cause_templates[CAUSE_COUNT] = {
    [CAUSE_READ_AFTER_WRITE] = "%s is written at %1 and read by a later iteration at %2",
    [CAUSE_WRITE_AFTER_READ] = "%s is read at %1 and overwritten by a later iteration at %2",
    [CAUSE_WRITE_AFTER_WRITE] = "iterations overwrite each other's %s at %1, and %2 uses the result",
    [CAUSE_SCALAR] = "%s is set at %1 and used by the next iteration at %2",
    [CAUSE_EXIT] = "the data decides at %1 when the loop ends",
    [CAUSE_IO] = "it calls %s at %1, which does input or output",
    [CAUSE_STATE] = "it calls %s at %1, which keeps state from one call to the next",
    [CAUSE_OPAQUE] = "it calls %s at %1, which was not built with offgauge and may do anything",
    [CAUSE_UPDATE] = "iterations update %s at %1",
    [CAUSE_UNTRACED] =
        "an access at %1 ran only in iterations that were not traced; profile with --exhaustive",
    [CAUSE_ONE_ITERATION] = "no call had two iterations to compare",
    [CAUSE_FOLDED] = "it is recursive or too deeply nested to follow; its work counts in the loop around it",
};

static const char *template_value(const struct wording *wording, const struct verdict *verdict, char code)
{
    if (code != 's')
        return wording_place(wording, code == '1' ? &verdict->first : &verdict->second);
    if (*verdict->subject)
        return arena_format(wording->arena, "'%s'", verdict->subject);
    bool call = verdict->cause == CAUSE_IO || verdict->cause == CAUSE_STATE || verdict->cause == CAUSE_OPAQUE;
    return call ? "a function" : "unnamed data";
}

const char *wording_verdict(const struct wording *wording, const struct verdict *verdict)
{
    static const char *const remedies[PARALLELISM_COUNT] = {
        [PARALLELISM_REDUCTION] = ", which needs a reduction",
        [PARALLELISM_ATOMIC] = ", which needs atomics",
    };
    const char *rest = cause_templates[verdict->cause], *text = "";
    if (verdict->parallelism == PARALLELISM_PARALLEL)
        return NULL;
    if (verdict->cause == CAUSE_UNTRACED && !verdict->first.line)
        return "none of its iterations were traced; name it with --only, or profile with --exhaustive";
    if (!rest)
        return "the profile gives no reason";
    for (const char *mark; (mark = strchr(rest, '%')); rest = mark + 2)
        text = arena_format(wording->arena, "%s%.*s%s", text, (int)(mark - rest), rest,
                            template_value(wording, verdict, mark[1]));
    const char *remedy = remedies[verdict->parallelism];
    return arena_format(wording->arena, "%s%s%s", text, rest, remedy ? remedy : "");
}

const char *wording_command(const struct wording *wording)
{
    enum { WORD_LIMIT = 32 };
    const struct profile *profile = wording->profile;
    const char *text = profile->command.count ? basename(profile->command.items[0]) : "the program";
    for (size_t i = 1; i < profile->command.count && i <= WORD_LIMIT; i++)
        text = text_join(wording->arena, text, " ", i < WORD_LIMIT ? profile->command.items[i] : "...");
    return text;
}

const char *wording_cpu_time(const struct wording *wording, const struct source_loop *loop)
{
    if (loop_too_short(wording->profile, loop))
        return "too short";
    return text_seconds(wording->arena, loop_cpu_seconds(wording->profile, loop));
}

const char *wording_cpu_timing(const struct wording *wording)
{
    const struct cpu_timing *cpu = &wording->profile->cpu;
    if (isnan(program_cpu_seconds(wording->profile)))
        return "The profile has no CPU times. To measure them, give 'offgauge run' your usual optimised "
               "build as --baseline.";
    const char *advice =
        wording->profile->ranks.count
            ? ""
            : ". To compare against your own optimised build, give it to 'offgauge run' as --baseline";
    const char *method =
        cpu->source == CPU_UNTRACED
            ? arena_format(wording->arena,
                           "on the untraced iterations of the profiled run and scaled to all%s", advice)
        : cpu->source == CPU_MARKED ? "at the markers"
                                    : arena_format(wording->arena, "by sampling every %s",
                                                   text_seconds(wording->arena, cpu->sample_seconds));
    return arena_format(
        wording->arena, "%s, %s; %smeasured %s.", *cpu->model ? cpu->model : "Unnamed processor",
        text_counted(wording->arena, cpu->threads, "thread", "threads"),
        profile_is_scaled(wording->profile) ? "extrapolated from runs that were " : "", method);
}

const char *parallelism_name(enum parallelism parallelism)
{
    static const char *const names[PARALLELISM_COUNT] = {[PARALLELISM_UNKNOWN] = "unknown",
                                                         [PARALLELISM_PARALLEL] = "parallel",
                                                         [PARALLELISM_REDUCTION] = "reduction",
                                                         [PARALLELISM_ATOMIC] = "atomic",
                                                         [PARALLELISM_SEQUENTIAL] = "sequential"};
    return names[parallelism];
}

const char *evidence_name(enum evidence evidence)
{
    static const char *const names[EVIDENCE_COUNT] = {
        [EVIDENCE_SAMPLED] = "sampled", [EVIDENCE_OBSERVED] = "observed", [EVIDENCE_PROVEN] = "proven"};
    return names[evidence];
}

void print_scaled_size(const struct wording *wording, FILE *stream)
{
    if (profile_is_scaled(wording->profile))
        text_paragraph(wording->arena, stream, "Size:     ", scaling_label(wording->arena, wording->profile));
}

const char partial_profile_text[] = "the profile covers only part of the job, and so does every figure here";

void print_profile_warnings(const struct wording *wording, FILE *stream)
{
    if (wording->profile->partial)
        text_paragraph(wording->arena, stream, "Partial: ", partial_profile_text);
    LIST_EACH (warning, wording->profile->warnings)
        text_paragraph(wording->arena, stream, "Warning: ", *warning);
    if (wording->profile->warnings.count || wording->profile->partial)
        fputc('\n', stream);
}
