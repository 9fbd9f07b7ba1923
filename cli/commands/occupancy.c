/* offgauge occupancy: how many blocks of a kernel one unit holds. */
#include "report/occupancy.h"
#include "cli/one_target.h"
#include "cli/output.h"

#include <string.h>

enum { CANDIDATE_LIMIT = 4096 };
static const double largest_count = 1e18;

struct block_texts {
    const char *threads, *registers, *shared;
};

struct occupancy_settings {
    struct one_target target;
    struct output_settings output;
    struct block_texts own, other;
    const char *candidates;
};

#define NUMBER_AT(member) .kind = OPTION_TEXT, .offset = offsetof(struct occupancy_settings, member)

static const struct option_row rows[] = {
    {"threads", NUMBER_AT(own.threads), .value_name = "N",
     .help = "Threads in a block (default: the best multiple of a warp)"},
    {"candidates", NUMBER_AT(candidates), .value_name = "N,N,...",
     .help = "Choose the best of these block sizes"},
    {"registers", NUMBER_AT(own.registers), .value_name = "N",
     .help = "32-bit registers of each thread, as 'nvcc -Xptxas -v' prints them"},
    {"shared", NUMBER_AT(own.shared), .value_name = "BYTES",
     .help = "Shared memory of a block, static and dynamic (default: 0)"},
    {"with-threads", NUMBER_AT(other.threads), .value_name = "N",
     .help = "Ask whether a second kernel, with blocks of N threads, can share a unit"},
    {"with-registers", NUMBER_AT(other.registers), .value_name = "N",
     .help = "The second kernel's registers"},
    {"with-shared", NUMBER_AT(other.shared), .value_name = "BYTES",
     .help = "The second kernel's shared memory (default: 0)"},
    {0},
};

static const struct syntax syntax = {
    .synopsis = "--target NAME_OR_FILE --registers N [--threads N] [OPTION]...",
    .description =
        "Calculates how many blocks and warps of a kernel one unit (an SM, CU or subslice) holds, which "
        "resource limits them, and the largest grid for a cooperative launch.",
    .example =
        "offgauge occupancy --target a100 --threads 256 --registers 64 --shared 12KiB\n"
        "offgauge occupancy --target h100 --candidates 128,256,512 --registers 72\n"
        "offgauge occupancy -t h100 --threads 512 --registers 96 --with-threads 256 --with-registers 80",
};

static bool read_count(const char *name, const char *text, enum quantity quantity, double least,
                       uint64_t *count, struct error *error)
{
    double value = 0;
    if (!option_number(name, text, (struct number_range){quantity, least, largest_count, true}, &value,
                       error))
        return false;
    *count = (uint64_t)value;
    return true;
}

/* `prefix` is what its options' names begin with. */
static bool read_block(struct invocation *call, const char *prefix, struct block_texts texts,
                       struct block_needs *block)
{
    struct error *error = &call->error;
    if (!texts.registers) {
        error_set(error, "--%sregisters is missing", prefix);
        return error_hint(error,
                          "'nvcc -Xptxas -v' prints a kernel's registers; 0 leaves them out of account");
    }
    return read_count(arena_format(call->arena, "%sthreads", prefix), texts.threads, QUANTITY_NUMBER, 1,
                      &block->threads, error) &&
           read_count(arena_format(call->arena, "%sregisters", prefix), texts.registers, QUANTITY_NUMBER, 0,
                      &block->registers_per_thread, error) &&
           read_count(arena_format(call->arena, "%sshared", prefix), texts.shared, QUANTITY_BYTES, 0,
                      &block->shared_bytes, error);
}

static bool read_candidates(struct invocation *call, const char *list, struct block_needs block,
                            struct occupancy_answer *answer)
{
    for (char *rest = arena_string(call->arena, list); rest;) {
        if (answer->blocks.count == CANDIDATE_LIMIT)
            return error_set(&call->error, "--candidates has more than %d sizes", CANDIDATE_LIMIT);
        if (!read_count("candidates", strsep(&rest, ","), QUANTITY_NUMBER, 1, &block.threads, &call->error))
            return false;
        *LIST_PUSH(call->arena, answer->blocks) = block;
    }
    return true;
}

static bool read_blocks(struct invocation *call, const struct occupancy_settings *settings,
                        struct occupancy_answer *answer)
{
    struct block_needs block = {0};
    if (!read_block(call, "", settings->own, &block))
        return false;
    if (settings->own.threads && settings->candidates)
        return error_set(&call->error, "give --threads or --candidates, not both");
    if (settings->candidates)
        return read_candidates(call, settings->candidates, block, answer);
    if (settings->own.threads)
        *LIST_PUSH(call->arena, answer->blocks) = block;
    else
        while ((block.threads += answer->target->warp_width) <= answer->target->max_threads_per_block)
            *LIST_PUSH(call->arena, answer->blocks) = block;
    return true;
}

static bool read_other(struct invocation *call, struct block_texts texts, struct occupancy_answer *answer)
{
    if (!texts.threads)
        return (!texts.registers && !texts.shared) || error_set(&call->error, "--with-threads is missing");
    struct block_needs *other = ARENA_NEW(call->arena, struct block_needs, 1);
    answer->other = other;
    return read_block(call, "with-", texts, other);
}

static void calculate(struct arena *arena, struct occupancy_answer *answer)
{
    LIST_EACH (block, answer->blocks)
        *LIST_PUSH(arena, answer->occupancies) = occupancy_of(answer->target, *block);
    answer->best = occupancy_best(answer->target, answer->blocks.items, answer->blocks.count);
    if (answer->best >= answer->blocks.count)
        return;
    struct block_needs best = answer->blocks.items[answer->best];
    answer->cooperative_grid = occupancy_cooperative_grid(answer->target, best);
    if (answer->other)
        answer->sharing = occupancy_sharing(answer->target, best, *answer->other);
}

static int perform(struct invocation *call)
{
    struct occupancy_settings settings = {0};
    if (!command_parse(call, &syntax,
                       (struct option_group[]){{one_target_rows, &settings.target},
                                               {rows, &settings},
                                               {format_rows, &settings.output},
                                               {0}}))
        return call->status;
    struct target target;
    int status = one_target_load(call, &settings.target, &target);
    if (status != STATUS_DONE)
        return status;
    struct occupancy_answer answer = {.target = &target};
    if (!read_blocks(call, &settings, &answer) || !read_other(call, settings.other, &answer))
        return STATUS_USAGE;
    calculate(call->arena, &answer);
    if (settings.output.format == FORMAT_JSON)
        occupancy_print_json(call->arena, &answer, stdout);
    else if (settings.output.format == FORMAT_CSV)
        occupancy_print_csv(call->arena, &answer, stdout);
    else
        occupancy_print_text(call->arena, &answer, stdout);
    return STATUS_DONE;
}

const struct command occupancy_command = {"occupancy", TOPIC_DEVICES, perform,
                                          "Calculate how many blocks of a kernel fit on a GPU"};
