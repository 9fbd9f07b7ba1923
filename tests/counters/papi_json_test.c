#include "profile/regions.h"
#include "profile/store.h"
#include "tests/support/support.h"
#include "validate/import/papi_json.h"

#include <string.h>

static struct error error;

/* Written with ' for ", in the layout of PAPI 7. */
static const char sample[] = "{'papi_version':'7.0.1.0','cpu_info':'Some CPU','event_definitions':{"
                             "'PAPI_DP_OPS':{'component':'perf_event','type':'delta'},"
                             "'PAPI_L3_TCM':{'component':'perf_event','type':'delta'}},'threads':{"
                             "'0':{'regions':{"
                             "'0':{'name':'solve','parent_region_id':'-1','real_time_nsec':'9000','PAPI_DP_"
                             "OPS':'700','PAPI_L3_TCM':'50'},"
                             "'1':{'name':'step','parent_region_id':'0','real_time_nsec':'2000','PAPI_DP_OPS'"
                             ":'300','PAPI_L3_TCM':'11'},"
                             "'2':{'name':'step','parent_region_id':'0','real_time_nsec':'3000',"
                             "'PAPI_DP_OPS':{'region_value':'350','read_1':'5'},'PAPI_L3_TCM':'13'}}},"
                             "'1':{'regions':{"
                             "'0':{'name':'solve','parent_region_id':'-1','real_time_nsec':'4000','PAPI_DP_"
                             "OPS':'20','PAPI_L3_TCM':'1'}}}}}";

static struct bytes changed(const char *from, const char *to)
{
    const char *at = strstr(sample, from);
    assert_non_null(at);
    char *text = arena_format(&test_arena, "%.*s%s%s", (int)(at - sample), sample, to, at + strlen(from));
    for (char *quote; (quote = strchr(text, '\''));)
        *quote = '"';
    return (struct bytes){text, strlen(text)};
}

static struct profile imported(struct bytes text)
{
    struct profile profile;
    assert_true(papi_json_recognise(text));
    if (!papi_json_read(&test_arena, "rank.json", text, &profile, &error) ||
        !profile_save(&profile, "saved", &error) || !profile_load(&test_arena, "saved", &profile, &error))
        fail_test("%s", error.message);
    return profile;
}

static void calls_are_summed_by_name_and_threads_run_side_by_side(void **state)
{
    (void)state;
    struct profile profile = imported(changed("{", "\xef\xbb\xbf{"));
    assert_int_equal(profile.nodes.count, 3);
    const struct node *solve = &profile.nodes.items[1], *step = &profile.nodes.items[2];
    assert_string_equal(step->region.name, "step");
    assert_int_equal(step->parent, 1);
    assert_int_equal(step->calls, 2);
    assert_near(step->cpu_seconds, 5e-6, 1e-9);
    assert_near(solve->cpu_seconds, 9e-6, 1e-9);
    assert_int_equal(region_reading(&step->region, COUNTER_FP64_FLOPS)->value, 650);
    assert_int_equal(region_reading(&step->region, COUNTER_DRAM_BYTES)->value, 1536);
    assert_int_equal(region_reading(&solve->region, COUNTER_FP64_FLOPS)->value, 720);
    assert_null(region_reading(&step->region, COUNTER_FP32_FLOPS));
}

static void a_count_that_cannot_be_used_is_unknown(void **state)
{
    (void)state;
    static const char *const changes[][2] = {
        {"'300'", "'-300'"},          {"'300'", "'9223372036854775807'"},
        {"'PAPI_DP_OPS':'300',", ""}, {"delta", "instant"},
        {"Some CPU", "POWER9"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(changes); i++) {
        struct profile profile = imported(changed(changes[i][0], changes[i][1]));
        assert_null(region_reading(&profile.nodes.items[2].region, COUNTER_FP64_FLOPS));
    }
}

static void damage_is_named(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"'300'", "'3x'", "region 1 of thread 0 has a PAPI_DP_OPS that is not an integer"},
        {"'parent_region_id':'0'", "'parent_region_id':'7'", "parent that does not come before it"},
        {"'2000'", "'-5'", "real_time_nsec"},
        {"'name':'step',", "", "no name"},
        {"'threads'", "'thread'", "PAPI 7"},
        {"'2':", "'1':", "duplicate"},
    };
    struct profile profile;
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        assert_false(
            papi_json_read(&test_arena, "rank.json", changed(cases[i][0], cases[i][1]), &profile, &error));
        assert_contains(error.message, cases[i][2]);
    }
    struct bytes whole = changed("{", "{");
    for (size_t size = 0; size < whole.size; size++)
        assert_false(
            papi_json_read(&test_arena, "rank.json", (struct bytes){whole.data, size}, &profile, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_are_summed_by_name_and_threads_run_side_by_side),
        cmocka_unit_test(a_count_that_cannot_be_used_is_unknown),
        cmocka_unit_test(damage_is_named),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
