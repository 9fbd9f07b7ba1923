/* Calls of code that was not traced: MPI, BLAS, I/O. */
#include "profile/scale/scaler.h"

#include <string.h>

static struct records call_records(const struct scaler *scaler, const struct records *nodes,
                                   const struct outside_call *call)
{
    struct records calls = {0};
    for (size_t run = 0; run < scaler->ladder->run_count; run++) {
        const struct node *node = nodes->in[run];
        if (node)
            LIST_EACH (other, node->outside_calls)
                if (other->place.line == call->place.line && other->place.column == call->place.column &&
                    strcmp(other->place.function, call->place.function) == 0 &&
                    strcmp(other->callee, call->callee) == 0)
                    calls.in[run] = other;
    }
    return calls;
}

/* Gives its growth. */
static double scale_member(struct scaler *scaler, const struct records *calls, struct outside_call *call,
                           uint64_t *member, const struct series *anchor)
{
    struct series series = series_at(scaler, calls, (size_t)((char *)member - (char *)call), NAN);
    forecast(&scaler->forecaster, &series, (struct anchors){{anchor}});
    *member = to_count(scaler, series.at[TARGET]);
    return series_growth(&series);
}

/* BLAS takes time for each operation. MPI takes it for each byte, or for each call if that grows faster. */
static void scale_call(struct scaler *scaler, uint32_t node, const struct records *nodes,
                       struct outside_call *call)
{
    const struct loop_series *loop = &scaler->loops[node];
    struct records calls = call_records(scaler, nodes, call);
    struct series count = SERIES(scaler, calls, outside_call, count, 0);
    forecast(&scaler->forecaster, &count, (struct anchors){{&loop->iterations, &loop->calls}});
    call->count = to_count(scaler, count.at[TARGET]);

    struct library_work *work = &call->library;
    double flops = scale_member(scaler, &calls, call, &work->flops, &count);
    double bytes = scale_member(scaler, &calls, call, &work->bytes_sent, &count);
    scale_member(scaler, &calls, call, &work->m, NULL);
    scale_member(scaler, &calls, call, &work->n, NULL);
    scale_member(scaler, &calls, call, &work->k, NULL);
    work->seconds *= work->flops ? flops : fmax(work->bytes_sent ? bytes : 0, series_growth(&count));
}

void scale_outside_calls(struct scaler *scaler)
{
    for (uint32_t i = 0; i < scaler->scaled->nodes.count; i++) {
        struct records nodes = node_records(scaler, i);
        LIST_EACH (call, scaler->scaled->nodes.items[i].outside_calls)
            scale_call(scaler, i, &nodes, call);
    }
}
