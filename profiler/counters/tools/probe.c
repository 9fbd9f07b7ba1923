/* offgauge-probe [EVENT]... prints, as JSON, what PAPI says of this machine and the run that each event fits
 * into. PAPI's own figure for the number of counters is no guide, so events are added until one fails. Where
 * HEARTBEAT_VARIABLE is set, the first event joins every run. This keeps PAPI out of offgauge itself. */
#include "profiler/counters/record.h"

#include <jansson.h>
#include <papi.h>
#include <stdbool.h>
#include <stdlib.h>

enum { CPU_COMPONENT = 0, MOST_EVENTS = 1024, NO_RUN = -1 };

struct packing {
    char **names;
    int components[MOST_EVENTS], runs[MOST_EVENTS];
    bool heartbeat;
};

/* Whether the event, with those of its component that the run has, opens, starts and can be read. */
static int try_in_run(const struct packing *packing, int event, int run)
{
    long long values[MOST_EVENTS];
    int set = PAPI_NULL, code = PAPI_create_eventset(&set);
    for (int i = 0; code == PAPI_OK && i <= event; i++) {
        bool in_run = packing->runs[i] == run || (i == 0 && packing->heartbeat && packing->runs[i] != NO_RUN);
        if (i == event || (in_run && packing->components[i] == packing->components[event]))
            code = PAPI_add_named_event(set, packing->names[i]);
    }
    if (code == PAPI_OK)
        code = PAPI_start(set);
    if (code == PAPI_OK) {
        code = PAPI_read(set, values);
        PAPI_stop(set, values);
    }
    PAPI_cleanup_eventset(set);
    PAPI_destroy_eventset(&set);
    return code;
}

static json_t *place_event(struct packing *packing, int event, int *run_count)
{
    int number = 0, code = PAPI_event_name_to_code(packing->names[event], &number);
    if (code == PAPI_OK && IS_PRESET(number)) /* it has a code even where the processor lacks it */
        code = PAPI_query_event(number);
    bool known = code == PAPI_OK;
    packing->runs[event] = NO_RUN;
    packing->components[event] = known ? PAPI_get_event_component(number) : code;
    for (int run = 0; known && run <= *run_count; run++) {
        code = try_in_run(packing, event, run);
        if (code != PAPI_OK)
            continue;
        packing->runs[event] = run;
        *run_count += run == *run_count;
        return json_pack("{si sb}", "run", run, "machine", packing->components[event] != CPU_COMPONENT);
    }
    return json_pack("{si ss? sb sb}", "run", NO_RUN, "error", PAPI_strerror(code), "known", known,
                     "forbidden", code == PAPI_EPERM);
}

static json_t *describe(bool started)
{
    const PAPI_component_info_t *cpu = started ? PAPI_get_component_info(CPU_COMPONENT) : NULL;
    json_t *pmus = json_array();
    for (int i = 0; cpu && !cpu->disabled && i < PAPI_PMU_MAX && cpu->pmu_names[i]; i++)
        json_array_append_new(pmus, json_string(cpu->pmu_names[i]));
    const char *disabled = !cpu ? "PAPI did not start" : cpu->disabled ? cpu->disabled_reason : "";
    return json_pack("{so ss sb so}", "version",
                     json_sprintf("%d.%d.%d", PAPI_VERSION_MAJOR(PAPI_VERSION),
                                  PAPI_VERSION_MINOR(PAPI_VERSION), PAPI_VERSION_REVISION(PAPI_VERSION)),
                     "disabled", disabled, "software", started && PAPI_get_component_index("sde") >= 0,
                     "pmus", pmus);
}

int main(int count, char **words)
{
    static struct packing packing;
    packing.names = words + 1;
    packing.heartbeat = getenv(HEARTBEAT_VARIABLE);
    json_t *report = describe(PAPI_library_init(PAPI_VER_CURRENT) == PAPI_VER_CURRENT),
           *events = json_array();
    for (int event = 0, run_count = 0; event + 1 < count && event < MOST_EVENTS; event++)
        json_array_append_new(events, place_event(&packing, event, &run_count));
    json_object_set_new(report, "events", events);
    int failed = json_dumpf(report, stdout, JSON_COMPACT);
    json_decref(report);
    return failed || fflush(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
