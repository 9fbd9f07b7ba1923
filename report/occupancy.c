#include "report/occupancy.h"

#include "report/csv.h"
#include "report/json.h"
#include "report/table.h"

#include <inttypes.h>

static const struct {
    const char *name, *words;
} limits[OCCUPANCY_LIMIT_COUNT] =
    {
        [OCCUPANCY_WARPS] = {"warps", "warps"},
        [OCCUPANCY_BLOCKS] = {"blocks", "block slots"},
        [OCCUPANCY_REGISTERS] = {"registers", "registers"},
        [OCCUPANCY_SHARED_MEMORY] = {"shared_memory", "shared memory"},
},
  sharings[UNIT_SHARING_COUNT] = {
      [UNIT_SHARING_POSSIBLE] = {NULL, "can share a unit: it holds a block of each"},
      [UNIT_SHARING_DEVICE] = {"device", "cannot share a unit: this device runs one kernel at a time"},
      [UNIT_SHARING_CANNOT_RUN] = {"cannot_run", "cannot share a unit: one of them cannot run even alone"},
      [UNIT_SHARING_WARPS] = {"warps", "cannot share a unit: it has too few warps for a block of each"},
      [UNIT_SHARING_REGISTERS] = {"registers",
                                  "cannot share a unit: it has too few registers for a block of each"},
      [UNIT_SHARING_SHARED_MEMORY] =
          {"shared_memory", "cannot share a unit: it has too little shared memory for a block of each"},
};

static bool needs_opt_in(const struct target *target, struct block_needs block)
{
    return target->shared_opt_in_above && block.shared_bytes > target->shared_opt_in_above &&
           block.shared_bytes <= target->max_shared_per_block;
}

static const char *headline(struct arena *arena, const struct occupancy_answer *answer)
{
    const struct occupancy *occupancy = &answer->occupancies.items[answer->best];
    const char *threads =
        text_counted(arena, (double)answer->blocks.items[answer->best].threads, "thread", "threads");
    const char *limit = limits[occupancy->limited_by].words, *name = answer->target->name;
    if (!occupancy->blocks_per_unit)
        return arena_format(arena, "%s block of %s cannot run on %s: it needs more %s than a block can have.",
                            answer->blocks.count > 1 ? "No candidate fits. Even a" : "A", threads, name,
                            limit);
    return arena_format(
        arena, "%s%.4g%% occupancy on %s: each unit holds %s of %s (%s), limited by %s.",
        answer->blocks.count > 1 ? arena_format(arena, "The best block has %s. ", threads) : "",
        100 * occupancy->warp_share, name, text_counted(arena, occupancy->blocks_per_unit, "block", "blocks"),
        threads, text_counted(arena, occupancy->warps_per_unit, "warp", "warps"), limit);
}

static void print_resources(struct arena *arena, const struct occupancy_answer *answer, FILE *stream)
{
    static const struct column columns[] = {{"Resource", ALIGN_LEFT},
                                            {"Blocks", ALIGN_RIGHT},
                                            {"Asked for", ALIGN_LEFT},
                                            {"The device has", ALIGN_WRAPPED},
                                            {0}};
    const struct target *target = answer->target;
    struct block_needs block = answer->blocks.items[answer->best];
    const char *const cells[OCCUPANCY_LIMIT_COUNT][2] = {
        {arena_format(arena, "%" PRIu64 " threads", block.threads),
         arena_format(arena, "%u threads a unit, %u a block, in warps of %u", target->max_threads_per_unit,
                      target->max_threads_per_block, target->warp_width)},
        {"1", arena_format(arena, "%u a unit",
                           answer->occupancies.items[answer->best].blocks_by[OCCUPANCY_BLOCKS])},
        {arena_format(arena, "%" PRIu64 " a thread", block.registers_per_thread),
         arena_format(arena, "%u a unit, %u a thread, in lots of %u a warp", target->registers_per_unit,
                      target->max_registers_per_thread, target->register_granule)},
        {arena_format(arena, "%" PRIu64 " B", block.shared_bytes),
         arena_format(arena, "%u B a unit, %u B a block, in lots of %u B%s", target->shared_per_unit,
                      target->max_shared_per_block, target->shared_granule,
                      target->shared_reserved ? arena_format(arena, "; the driver adds %u B to each block",
                                                             target->shared_reserved)
                                              : "")},
    };
    struct table table = {.arena = arena, .columns = columns, .indent = 2};
    for (size_t i = 0; i < OCCUPANCY_LIMIT_COUNT; i++) {
        uint32_t blocks = answer->occupancies.items[answer->best].blocks_by[i];
        table_add(&table, (struct table_row){
                              .cells = {limits[i].words,
                                        blocks == OCCUPANCY_UNLIMITED ? "any" : text_count(arena, blocks),
                                        cells[i][0], cells[i][1]}});
    }
    fputc('\n', stream);
    table_print(&table, stream);
}

static void print_candidates(struct arena *arena, const struct occupancy_answer *answer, FILE *stream)
{
    static const struct column columns[] = {{"Threads", ALIGN_RIGHT},
                                            {"Blocks", ALIGN_RIGHT},
                                            {"Warps", ALIGN_RIGHT},
                                            {"Occupancy", ALIGN_RIGHT},
                                            {"Limited by", ALIGN_LEFT},
                                            {"", ALIGN_LEFT},
                                            {0}};
    struct table table = {.arena = arena, .columns = columns, .indent = 2};
    for (size_t i = 0; i < answer->blocks.count; i++) {
        const struct occupancy *occupancy = &answer->occupancies.items[i];
        table_add(&table, (struct table_row){
                              .cells = {text_count(arena, (double)answer->blocks.items[i].threads),
                                        text_count(arena, occupancy->blocks_per_unit),
                                        text_count(arena, occupancy->warps_per_unit),
                                        text_percent(arena, occupancy->warp_share),
                                        limits[occupancy->limited_by].words,
                                        i == answer->best && occupancy->blocks_per_unit ? "best" : ""}});
    }
    fputc('\n', stream);
    table_print(&table, stream);
}

void occupancy_print_text(struct arena *arena, const struct occupancy_answer *answer, FILE *stream)
{
    const struct target *target = answer->target;
    text_paragraph(arena, stream, "", headline(arena, answer));
    if (answer->other)
        fprintf(stream, "The two kernels %s.\n", sharings[answer->sharing].words);
    print_resources(arena, answer, stream);
    if (answer->blocks.count > 1)
        print_candidates(arena, answer, stream);
    fputc('\n', stream);
    if (!target->cooperative_launch)
        fputs("This device has no cooperative launch.\n", stream);
    else if (answer->cooperative_grid)
        fprintf(stream, "A cooperative launch can have up to %" PRIu64 " blocks, on %u units.\n",
                answer->cooperative_grid, target->compute_units);
    if (needs_opt_in(target, answer->blocks.items[answer->best]))
        fprintf(stream,
                "The kernel must opt in to more than %u B of shared memory, and allocate it dynamically.\n",
                target->shared_opt_in_above);
    text_paragraph(arena, stream, "",
                   arena_format(arena, "Calculated from the limits of %s.", target->board));
}

static json_t *needs_json(struct block_needs block)
{
    return json_pack("{so so so}", "threads", json_count(block.threads), "registers",
                     json_count(block.registers_per_thread), "shared_bytes", json_count(block.shared_bytes));
}

static json_t *block_json(const struct occupancy_answer *answer, size_t index)
{
    const struct occupancy *occupancy = &answer->occupancies.items[index];
    json_t *object = needs_json(answer->blocks.items[index]), *blocks_by = json_object();
    for (size_t i = 0; i < OCCUPANCY_LIMIT_COUNT; i++)
        json_put(blocks_by, limits[i].name,
                 occupancy->blocks_by[i] == OCCUPANCY_UNLIMITED ? json_null()
                                                                : json_count(occupancy->blocks_by[i]));
    json_put(object, "blocks_per_unit", json_count(occupancy->blocks_per_unit));
    json_put(object, "warps_per_unit", json_count(occupancy->warps_per_unit));
    json_put(object, "occupancy", json_figure(occupancy->warp_share));
    json_put(object, "limited_by", json_string(limits[occupancy->limited_by].name));
    json_put(object, "blocks_allowed_by", blocks_by);
    return object;
}

/* What holds for the best block alone. */
static void put_extras(const struct occupancy_answer *answer, json_t *object)
{
    json_put(object, "cooperative_grid_blocks", json_count(answer->cooperative_grid));
    json_put(object, "shared_needs_opt_in",
             json_boolean(needs_opt_in(answer->target, answer->blocks.items[answer->best])));
    json_t *other = answer->other ? needs_json(*answer->other) : json_null();
    if (answer->other) {
        const char *reason = sharings[answer->sharing].name;
        json_put(other, "can_share", json_boolean(!reason));
        json_put(other, "reason", reason ? json_string(reason) : json_null());
    }
    json_put(object, "with", other);
}

static json_t *candidates_json(const struct occupancy_answer *answer)
{
    json_t *candidates = json_array();
    for (size_t i = 0; i < answer->blocks.count; i++) {
        json_t *candidate = block_json(answer, i);
        json_put(candidate, "best",
                 json_boolean(i == answer->best && answer->occupancies.items[i].blocks_per_unit));
        json_array_append_new(candidates, candidate);
    }
    return candidates;
}

static json_t *device_json(struct arena *arena, const struct target *target)
{
    return json_pack("{si so so sb}", "version", JSON_REPORT_VERSION, "target",
                     json_text(arena, target->name), "board", json_text(arena, target->board),
                     "cooperative_launch", target->cooperative_launch);
}

void occupancy_print_json(struct arena *arena, const struct occupancy_answer *answer, FILE *stream)
{
    json_t *report = device_json(arena, answer->target);
    json_object_update_new(report, block_json(answer, answer->best));
    put_extras(answer, report);
    json_put(report, "candidates", candidates_json(answer));
    json_print(report, stream);
}

void occupancy_print_csv(struct arena *arena, const struct occupancy_answer *answer, FILE *stream)
{
    static const char *const keys[] = {
        "target",         "threads",     "registers",  "shared_bytes", "blocks_per_unit",
        "warps_per_unit", "occupancy",   "limited_by", "best",         "cooperative_grid_blocks",
        "with.can_share", "with.reason", NULL};
    json_t *device = device_json(arena, answer->target), *rows = candidates_json(answer);
    put_extras(answer, json_array_get(rows, answer->best));
    csv_print_objects(rows, device, keys, stream);
    json_decref(rows);
    json_decref(device);
}
