#include "report/counting.h"

#include "profile/cross_check.h"
#include "profile/regions.h"

#include <stdlib.h>
#include <string.h>

enum { CALLS_NAMED = 5 };

typedef LIST(struct outside_call) counted_call_list;

static int busiest_first(const void *a, const void *b)
{
    const struct outside_call *left = a, *right = b;
    if (left->library.flops != right->library.flops)
        return left->library.flops > right->library.flops ? -1 : 1;
    int order = place_compare(&left->place, &right->place);
    return order ? order : strcmp(left->callee, right->callee);
}

static void add_site(struct arena *arena, counted_call_list *sites, const struct outside_call *call)
{
    LIST_EACH (site, *sites)
        if (place_compare(&site->place, &call->place) == 0 && strcmp(site->callee, call->callee) == 0) {
            site->count += call->count;
            library_work_add(&site->library, &call->library);
            return;
        }
    *LIST_PUSH(arena, *sites) = *call;
}

/* The sites of unknown effect round which counters were read, the busiest first. */
static counted_call_list counted_calls(struct arena *arena, const struct profile *profile)
{
    counted_call_list sites = {0};
    LIST_EACH (node, profile->nodes)
        LIST_EACH (call, node->outside_calls)
            if (call->library.counted_calls)
                add_site(arena, &sites, call);
    if (sites.count)
        qsort(sites.items, sites.count, sizeof *sites.items, busiest_first);
    return sites;
}

static const char *calls_text(struct arena *arena, const struct profile *profile)
{
    counted_call_list sites = counted_calls(arena, profile);
    const char *list = "";
    for (size_t i = 0; i < sites.count && i < CALLS_NAMED && sites.items[i].library.flops; i++) {
        const struct outside_call *call = &sites.items[i];
        list = text_join(arena, list, ", ",
                         arena_format(arena, "%s%s in %s at %s:%u",
                                      call->library.counted_calls < call->count ? "about " : "",
                                      text_count(arena, (double)call->library.flops), call->callee,
                                      basename(call->place.file), call->place.line));
    }
    return *list ? arena_format(arena, " In libraries, they read %s.", list) : "";
}

static const char *excess_place(const struct cross_check *check)
{
    if (!check->calls_unseen)
        return "math functions";
    return check->calls_libm ? "math functions and code that was not instrumented"
                             : "code that was not instrumented";
}

const char *cross_check_text(struct arena *arena, const struct profile *profile)
{
    struct cross_check check = cross_check_of(profile);
    if (check.outcome == CHECK_NONE)
        return NULL;
    const char *ending =
        check.outcome == CHECK_AGREES ? "They agree." : "They disagree, and the instrumented count is used.";
    if (check.outcome == CHECK_EXCESS)
        ending = arena_format(arena, "The other %s ran in %s.",
                              text_count(arena, (double)(check.counted_flops - check.most_flops)),
                              excess_place(&check));
    return arena_format(arena, "The CPU's counters read %s FLOP, and instrumentation %s. %s%s",
                        text_count(arena, (double)check.counted_flops),
                        text_count(arena, (double)check.most_flops), ending, calls_text(arena, profile));
}

static json_t *json_counted_calls(const struct wording *wording)
{
    counted_call_list sites = counted_calls(wording->arena, wording->profile);
    json_t *entries = json_array();
    LIST_EACH (call, sites) {
        json_t *entry = json_at(wording, &call->place);
        json_put(entry, "callee", json_text(wording->arena, call->callee));
        json_put(entry, "calls", json_count(call->count));
        json_put(entry, "counted_calls", json_count(call->library.counted_calls));
        json_put(entry, "flops", json_count(call->library.flops));
        json_array_append_new(entries, entry);
    }
    return entries;
}

static json_t *json_cross_check(const struct wording *wording)
{
    static const char *const outcomes[] = {
        [CHECK_AGREES] = "agrees", [CHECK_EXCESS] = "excess", [CHECK_DISAGREES] = "disagrees"};
    struct cross_check check = cross_check_of(wording->profile);
    if (check.outcome == CHECK_NONE)
        return json_null();
    return json_pack(
        "{ss so so so so}", "outcome", outcomes[check.outcome], "counted_flops",
        json_count(check.counted_flops), "instrumented_flops", json_count(check.most_flops), "unseen_flops",
        check.outcome == CHECK_EXCESS ? json_count(check.counted_flops - check.most_flops) : json_null(),
        "calls", json_counted_calls(wording));
}

json_t *json_counting(const struct wording *wording)
{
    struct arena *arena = wording->arena;
    const struct counting *counting = &wording->profile->counting;
    if (counting->kind == COUNTING_NONE)
        return json_null();
    json_t *sources = json_array();
    LIST_EACH (source, counting->sources)
        json_array_append_new(sources, json_pack("{ss sb so sb so}", "name", counter_name(source->counter),
                                                 "available", !*source->problem, "events",
                                                 json_text(arena, source->formula), "proxy", source->proxy,
                                                 "problem", json_text(arena, source->problem)));
    return json_pack("{so sb so so so so}", "table", json_text(arena, counting->table), "self_tested",
                     counting->self_tested, "runs", json_count(counting->runs), "repeats",
                     json_count(counting->repeats), "sources", sources, "cross_check",
                     json_cross_check(wording));
}
