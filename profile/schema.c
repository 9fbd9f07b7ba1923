/* A field's number in the file is its position in its table. To keep old files readable, add fields only at
 * the end of a table, and give them a meaning at zero. */
#include "profile/schema.h"

#include "profile/profile.h"

// clang-format off
#define TYPE_OF(value) _Generic((value), bool: STORED_BOOL, uint32_t: STORED_U32, uint64_t: STORED_U64, \
    int64_t: STORED_I64, double: STORED_REAL, const char *: STORED_STRING, default: STORED_STRUCT)
#define MEMBER(owner, member) (((struct owner *)0)->member)
#define ROW(owner, member, value, ...) {.offset = offsetof(struct owner, member), \
    .size = sizeof(__typeof__(value)), .type = TYPE_OF(value), __VA_ARGS__}
#define ONE(owner, member, ...) ROW(owner, member, MEMBER(owner, member), .shape = SHAPE_ONE, __VA_ARGS__)
#define MANY(owner, member, ...) ROW(owner, member, *MEMBER(owner, member).items, .shape = SHAPE_LIST, __VA_ARGS__)
#define OPS(owner, member) ROW(owner, member, *MEMBER(owner, member), .shape = SHAPE_OPS)

static const struct stored_field place_fields[] = {
    ONE(place, file), ONE(place, function), ONE(place, line), ONE(place, column), {0}};

static const struct stored_field stride_fields[] = {
    ONE(stride, step), ONE(stride, seen), ONE(stride, matched), {0}};

static const struct stored_field pattern_fields[] = {
    ONE(pattern, base), MANY(pattern, strides, .fields = stride_fields), {0}};

static const struct stored_field array_fields[] = {
    ONE(array, key),
    ONE(array, name),
    ONE(array, place, .fields = place_fields),
    ONE(array, storage, .limit = STORAGE_COUNT),
    ONE(array, ordinal),
    ONE(array, pooled),
    ONE(array, bytes),
    {0}};

static const struct stored_field segment_fields[] = {
    ONE(segment, key),
    ONE(segment, node),
    ONE(segment, count),
    ONE(segment, per_call),
    ONE(segment, fp64_flops),
    ONE(segment, fp32_flops),
    OPS(segment, ops),
    ONE(segment, three_register_ops),
    OPS(segment, chain),
    ONE(segment, stages),
    ONE(segment, has_guard),
    ONE(segment, guard_first, .fields = pattern_fields),
    ONE(segment, guard_last, .fields = pattern_fields),
    {0}};

static const struct stored_field share_fields[] = {ONE(array_share, array), ONE(array_share, bytes), {0}};

static const struct stored_field access_fields[] = {
    ONE(access, key),
    ONE(access, segment),
    ONE(access, place, .fields = place_fields),
    ONE(access, variable),
    ONE(access, kind, .limit = ACCESS_KIND_COUNT),
    ONE(access, update, .limit = UPDATE_COUNT),
    ONE(access, floating),
    ONE(access, result_used),
    ONE(access, width),
    ONE(access, bytes),
    ONE(access, stage),
    ONE(access, conflict_levels),
    ONE(access, array),
    ONE(access, pattern, .fields = pattern_fields),
    MANY(access, arrays, .fields = share_fields),
    ONE(access, after),
    {0}};

static const struct stored_field footprint_fields[] = {
    ONE(footprint, read), ONE(footprint, written), ONE(footprint, exposed), ONE(footprint, touched), {0}};

static const struct stored_field use_fields[] = {
    ONE(array_use, array),
    ONE(array_use, sharing, .limit = SHARING_COUNT),
    ONE(array_use, calls),
    ONE(array_use, total, .fields = footprint_fields),
    ONE(array_use, largest, .fields = footprint_fields),
    {0}};

static const struct stored_field verdict_fields[] = {
    ONE(verdict, parallelism, .limit = PARALLELISM_COUNT),
    ONE(verdict, evidence, .limit = EVIDENCE_COUNT),
    ONE(verdict, cause, .limit = CAUSE_COUNT),
    ONE(verdict, subject),
    ONE(verdict, first, .fields = place_fields),
    ONE(verdict, second, .fields = place_fields),
    {0}};

static const struct stored_field reduction_fields[] = {
    ONE(reduction, variable),
    ONE(reduction, update, .limit = UPDATE_COUNT),
    ONE(reduction, width),
    ONE(reduction, floating),
    {0}};

static const struct stored_field library_fields[] = {
    ONE(library_work, seconds),
    ONE(library_work, sends),
    ONE(library_work, bytes_sent),
    ONE(library_work, flops),
    ONE(library_work, m),
    ONE(library_work, n),
    ONE(library_work, k),
    ONE(library_work, counted_calls),
    {0}};

static const struct stored_field outside_call_fields[] = {
    ONE(outside_call, place, .fields = place_fields),
    ONE(outside_call, callee),
    ONE(outside_call, effect, .limit = EFFECT_COUNT),
    ONE(outside_call, count),
    ONE(outside_call, library, .fields = library_fields),
    {0}};

static const struct stored_field order_fields[] = {
    ONE(child_order, iterations), MANY(child_order, children), {0}};

static const struct stored_field node_count_fields[] = {
    ONE(node_count, node), ONE(node_count, calls), ONE(node_count, iterations), {0}};

static const struct stored_field segment_count_fields[] = {
    ONE(segment_count, segment), ONE(segment_count, count), {0}};

static const struct stored_field array_footprint_fields[] = {
    ONE(array_footprint, array), ONE(array_footprint, bytes, .fields = footprint_fields), {0}};

static const struct stored_field sample_fields[] = {
    ONE(call_sample, weight),
    MANY(call_sample, index),
    MANY(call_sample, nodes, .fields = node_count_fields),
    MANY(call_sample, segments, .fields = segment_count_fields),
    MANY(call_sample, arrays, .fields = array_footprint_fields),
    {0}};

static const struct stored_field lane_counts_fields[] = {
    ONE(lane_counts, segment), MANY(lane_counts, counts), {0}};

static const struct stored_field lane_offsets_fields[] = {
    ONE(lane_offsets, access), MANY(lane_offsets, offsets), {0}};

static const struct stored_field window_fields[] = {
    MANY(window, index),
    ONE(window, lanes),
    MANY(window, segments, .fields = lane_counts_fields),
    MANY(window, accesses, .fields = lane_offsets_fields),
    {0}};

static const struct stored_field reading_fields[] = {
    ONE(counter_reading, counter, .limit = COUNTER_COUNT), ONE(counter_reading, value), ONE(counter_reading, spread), {0}};

static const struct stored_field region_fields[] = {
    ONE(counted_region, name),
    MANY(counted_region, readings, .fields = reading_fields),
    ONE(counted_region, seconds_spread),
    ONE(counted_region, unmatched),
    ONE(counted_region, iterations),
    ONE(counted_region, declared),
    {0}};

static const struct stored_field node_fields[] = {
    ONE(node, key),
    ONE(node, parent),
    ONE(node, place, .fields = place_fields),
    ONE(node, end_line),
    MANY(node, path, .fields = place_fields),
    ONE(node, folded),
    ONE(node, calls),
    ONE(node, iterations),
    ONE(node, fewest_trips),
    ONE(node, most_trips),
    ONE(node, trips, .fields = pattern_fields),
    ONE(node, constant_trips),
    ONE(node, data_exit),
    ONE(node, aliasing),
    ONE(node, live_words),
    OPS(node, carried),
    ONE(node, verdict, .fields = verdict_fields),
    MANY(node, reductions, .fields = reduction_fields),
    MANY(node, outside_calls, .fields = outside_call_fields),
    ONE(node, footprint_read),
    ONE(node, footprint_written),
    MANY(node, uses, .fields = use_fields),
    MANY(node, orders, .fields = order_fields),
    ONE(node, orders_incomplete),
    MANY(node, samples, .fields = sample_fields),
    MANY(node, windows, .fields = window_fields),
    ONE(node, cpu_seconds),
    ONE(node, cpu_samples),
    ONE(node, untraced),
    ONE(node, outside_seconds),
    ONE(node, scaling, .limit = SCALING_COUNT),
    ONE(node, doubt),
    ONE(node, region, .fields = region_fields),
    ONE(node, marked_by),
    {0}};

static const struct stored_field cpu_fields[] = {
    ONE(cpu_timing, source, .limit = CPU_SOURCE_COUNT),
    ONE(cpu_timing, model),
    ONE(cpu_timing, program),
    ONE(cpu_timing, threads),
    ONE(cpu_timing, sample_seconds),
    {0}};

static const struct stored_field parameter_fields[] = {ONE(parameter, name), ONE(parameter, value), {0}};

static const struct stored_field source_run_fields[] = {
    ONE(source_run, file), MANY(source_run, parameters, .fields = parameter_fields), {0}};

static const struct stored_field rank_fields[] = {
    ONE(rank, number), ONE(rank, cpu_seconds), ONE(rank, mpi_seconds), ONE(rank, flops), ONE(rank, bytes_sent), {0}};

static const struct stored_field counter_source_fields[] = {
    ONE(counter_source, counter, .limit = COUNTER_COUNT),
    ONE(counter_source, formula),
    ONE(counter_source, proxy),
    ONE(counter_source, problem),
    {0}};

static const struct stored_field counting_fields[] = {
    ONE(counting, kind, .limit = COUNTING_KIND_COUNT),
    ONE(counting, table),
    ONE(counting, self_tested),
    ONE(counting, runs),
    ONE(counting, repeats),
    MANY(counting, sources, .fields = counter_source_fields),
    {0}};

const struct stored_field profile_fields[] = {
    ONE(profile, producer),
    MANY(profile, command),
    MANY(profile, parameters, .fields = parameter_fields),
    MANY(profile, warnings),
    ONE(profile, cpu, .fields = cpu_fields),
    MANY(profile, arrays, .fields = array_fields),
    MANY(profile, nodes, .fields = node_fields),
    MANY(profile, segments, .fields = segment_fields),
    MANY(profile, accesses, .fields = access_fields),
    ONE(profile, partial),
    MANY(profile, ranks, .fields = rank_fields),
    MANY(profile, scaled_from, .fields = source_run_fields),
    ONE(profile, counting, .fields = counting_fields),
    {0}};
// clang-format on
