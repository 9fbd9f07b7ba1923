/* offgauge compare: the purchase table for a job, or a mix of jobs. */
#include "report/compare.h"
#include "cli/dossier.h"
#include "cli/tariffs.h"
#include "profile/store.h"

#include <math.h>

struct compare_settings {
    word_list weights;
    enum criterion criterion; /* CRITERION_COUNT until one is given */
    struct tariff_settings tariffs;
    struct project_settings projecting;
};

#define AT(member) .offset = offsetof(struct compare_settings, member)

static const struct option_row options[] = {
    {"weight", .kind = OPTION_LIST, AT(weights), .value_name = "RUNS",
     .help = "How often a job runs; give one for each PROFILE, in order (default: all alike)"},
    {"by", .kind = OPTION_CHOICE, AT(criterion), .choices = criterion_names,
     .help = "What picks the winner (default: cost with prices, or else time)"},
    {0},
};

static const struct syntax syntax = {
    .synopsis = "PROFILE... [OPTION]...",
    .description =
        "Compares GPUs with each other and with staying on the CPU, for one job or a mix: time with its "
        "range, memory, energy and cost. It says which assumptions could change the winner.",
    .example =
        "offgauge compare app.profile --target a100 --target h100\n"
        "offgauge compare app.profile --hourly cpu=0.80 --hourly a100=2.20 --hourly h100=3.90\n"
        "offgauge compare a.profile b.profile --weight 3 --weight 1 --price cpu=8000 --price h100=30000",
    .operand_name = "PROFILE",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
};

static bool read_jobs(struct invocation *call, word_list weights, struct compare_request *request)
{
    word_list files = call->line.operands;
    if (weights.count && weights.count != files.count) {
        error_set(&call->error, "there are %zu profiles but %zu weights", files.count, weights.count);
        return error_hint(&call->error, "give one --weight for each profile, in their order");
    }
    double total = 0;
    for (size_t i = 0; i < files.count; i++) {
        struct compared_job *job = LIST_PUSH(call->arena, request->jobs);
        *job = (struct compared_job){.file = files.items[i], .share = 1};
        if (weights.count && !option_number("weight", weights.items[i],
                                            (struct number_range){QUANTITY_RATIO, 1e-9, 1e15, false},
                                            &job->share, &call->error))
            return false;
        total += job->share;
    }
    LIST_EACH (job, request->jobs)
        job->share /= total;
    return true;
}

static bool read_criterion(const struct compare_settings *settings, enum criterion *criterion,
                           struct error *error)
{
    const struct economics *economics = &settings->tariffs.economics;
    bool priced = economics->host.kind != TARIFF_NONE;
    *criterion = settings->criterion != CRITERION_COUNT ? settings->criterion : priced ? BY_COST : BY_TIME;
    if (*criterion == BY_COST && !priced) {
        error_set(error, "--by cost needs prices");
        return error_hint(error, "give --price or --hourly for cpu and for each target");
    }
    if (*criterion == BY_ENERGY && isnan(economics->host_watts)) {
        error_set(error, "--by energy needs the host's power");
        return error_hint(error, "add --cpu-power WATTS");
    }
    return true;
}

static bool check_named_loops(struct invocation *call, const struct project_settings *projecting)
{
    bool named = projecting->offloads.count || projecting->what_if.loops.count || projecting->step_loop;
    if (!named || call->line.operands.count == 1)
        return true;
    error_set(&call->error, "options that name a loop are for one profile, and there are %zu",
              call->line.operands.count);
    return error_hint(&call->error, "compare that job alone, or leave them out");
}

static int prepare(struct invocation *call, struct compare_settings *settings,
                   struct compare_request *request)
{
    struct project_settings *projecting = &settings->projecting;
    if (!read_jobs(call, settings->weights, request) || !tariffs_read(call, &settings->tariffs) ||
        !read_criterion(settings, &request->criterion, &call->error))
        return STATUS_USAGE;
    if (!projecting->target_names.count)
        LIST_EACH (card, settings->tariffs.cards)
            words_add(call->arena, &projecting->target_names, card->name);
    int status = project_prepare(call, projecting);
    if (status != STATUS_DONE)
        return status;
    request->options = projecting->options;
    request->what_if = projecting->what_if;
    request->offloads = projecting->offloads;
    return check_named_loops(call, projecting) && tariffs_offer(call, &settings->tariffs, projecting, request)
               ? STATUS_DONE
               : STATUS_USAGE;
}

static bool report(struct invocation *call, const struct comparison *comparison,
                   const struct project_settings *projecting)
{
    struct study first = project_compared_study(call->arena, projecting, comparison, 0);
    struct output output;
    if (!output_open(&output, &call->error))
        return false;
    if (projecting->output.format == FORMAT_JSON)
        report_compare_json(call->arena, comparison, &first, output.stream);
    else if (projecting->output.format == FORMAT_CSV)
        report_compare_csv(call->arena, comparison, output.stream);
    else if (projecting->output.format == FORMAT_HTML)
        report_dossier_html(call->arena, dossier_of_comparison(call->arena, projecting, comparison),
                            output.stream);
    else
        report_compare_text(call->arena, comparison, &first, projecting->output.all, output.stream);
    return output_close(&output, &projecting->output, &call->error);
}

static int perform(struct invocation *call)
{
    struct compare_settings settings = {.criterion = CRITERION_COUNT};
    const struct option_group groups[] = {{options, &settings},
                                          {tariff_rows, &settings.tariffs},
                                          {project_rows, &settings.projecting},
                                          {page_output_rows, &settings.projecting.output},
                                          {0}};
    if (!command_parse(call, &syntax, groups))
        return call->status;
    struct compare_request request = {0};
    int status = prepare(call, &settings, &request);
    if (status != STATUS_DONE)
        return status;
    bool enough_ranks = false; /* in some job of the mix */
    LIST_EACH (job, request.jobs) {
        struct profile *profile = ARENA_NEW(call->arena, struct profile, 1);
        job->profile = profile;
        if (!profile_load(call->arena, job->file, profile, &call->error))
            return STATUS_FAILED;
        enough_ranks = enough_ranks || project_check_ranks(&settings.projecting, profile, &call->error);
    }
    struct comparison comparison;
    bool done = enough_ranks && compare(call->arena, &request, &comparison, &call->error) &&
                report(call, &comparison, &settings.projecting);
    return done ? STATUS_DONE : STATUS_FAILED;
}

const struct command compare_command = {"compare", TOPIC_ESTIMATING, perform,
                                        "Compare GPUs for a purchase: time, memory, energy and cost"};
