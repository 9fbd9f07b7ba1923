#include "validate/published/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool allows(const char *wanted, const char *value)
{
    return !wanted || strcmp(wanted, value) == 0;
}

static bool covers(const struct published_score *score, const struct published_case *item)
{
    return allows(score->table, item->table) && allows(score->grade, item->grade) &&
           allows(score->class, item->class) && allows(score->target, item->target);
}

static void add_case(struct published_accuracy *sum, double seconds, double measured_seconds, double weight)
{
    double ratio = seconds / measured_seconds;
    sum->mean_error += weight * (isnan(ratio) ? 1 : fabs(ratio - 1));
    sum->within_double += weight * (ratio >= 0.5 && ratio <= 2);
}

static struct published_accuracy divided(struct published_accuracy sum, double weight)
{
    return (struct published_accuracy){sum.mean_error / weight, sum.within_double / weight};
}

static void measure(struct published_score *score, published_case_list cases)
{
    double workloads = 0;
    LIST_EACH (item, cases) {
        if (!covers(score, item))
            continue;
        double siblings = 0;
        LIST_EACH (other, cases)
            siblings += covers(score, other) && strcmp(item->workload, other->workload) == 0;
        add_case(&score->estimate, item->seconds, item->measured_seconds, 1 / siblings);
        add_case(&score->roofline, item->roofline_seconds, item->measured_seconds, 1 / siblings);
        score->within_range +=
            (item->measured_seconds >= item->low_seconds && item->measured_seconds <= item->high_seconds) /
            siblings;
        workloads += 1 / siblings;
        score->cases++;
        score->failed += isnan(item->seconds) != 0;
    }
    score->estimate = divided(score->estimate, workloads);
    score->within_range /= workloads;
    score->roofline = divided(score->roofline, workloads);
}

static int in_order(const void *a, const void *b)
{
    const struct published_score *left = a, *right = b;
    const char *keys[][2] = {{left->table, right->table},
                             {left->grade, right->grade},
                             {left->target, right->target},
                             {left->class, right->class}};
    int order = 0;
    for (size_t i = 0; i < ARRAY_LENGTH(keys) && !order; i++)
        order = strcmp(keys[i][0] ? keys[i][0] : "", keys[i][1] ? keys[i][1] : "");
    return order;
}

static void add_group(struct arena *arena, published_score_list *scores, const struct published_case *item,
                      const char *class, const char *target)
{
    struct published_score group = {
        .table = item->table, .grade = item->grade, .class = class, .target = target};
    LIST_EACH (known, *scores)
        if (in_order(known, &group) == 0)
            return;
    *LIST_PUSH(arena, *scores) = group;
}

published_score_list published_scores(struct arena *arena, published_case_list cases)
{
    published_score_list scores = {0};
    LIST_EACH (item, cases) {
        add_group(arena, &scores, item, NULL, NULL);
        add_group(arena, &scores, item, item->class, NULL);
        add_group(arena, &scores, item, NULL, item->target);
    }
    if (scores.count)
        qsort(scores.items, scores.count, sizeof *scores.items, in_order);
    LIST_EACH (score, scores)
        measure(score, cases);
    return scores;
}
