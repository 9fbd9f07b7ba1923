/* Every loop as a row of one table, under the loop around it. page.js sorts and filters the rows. */
#include "report/html/sections.h"

#include <math.h>

/* Further rows start hidden, so that a huge table opens quickly. page.js has the same limit. */
enum { FIRST_ROW_LIMIT = 300 };

struct tree_row {
    uint32_t loop, depth;
};

typedef LIST(struct tree_row) row_list;

/* Depth first, and the hottest first. A loop whose parents lead back to it is made a root. */
static row_list rows_of(struct arena *arena, const struct program *program)
{
    index_list *children = ARENA_NEW(arena, index_list, program->loops.count);
    bool *listed = ARENA_NEW(arena, bool, program->loops.count);
    LIST_EACH (loop, program->hottest)
        if (program->loops.items[*loop].parent != NO_LOOP)
            *LIST_PUSH(arena, children[program->loops.items[*loop].parent]) = *loop;
    row_list rows = {0}, waiting = {0};
    for (int pass = 0; pass < 2; pass++)
        LIST_EACH (root, program->hottest) {
            if (pass || program->loops.items[*root].parent == NO_LOOP)
                *LIST_PUSH(arena, waiting) = (struct tree_row){*root, 0};
            while (waiting.count) {
                struct tree_row row = waiting.items[--waiting.count];
                if (listed[row.loop])
                    continue;
                listed[row.loop] = true;
                *LIST_PUSH(arena, rows) = row;
                for (size_t i = children[row.loop].count; i-- > 0;)
                    *LIST_PUSH(arena, waiting) =
                        (struct tree_row){children[row.loop].items[i], row.depth + 1};
            }
        }
    return rows;
}

static void put_controls(const struct html *html)
{
    html_put(html,
             "<div class=controls hidden><label>Find <input type=search placeholder=\"file, function or "
             "reason\"></label><label>Show <select><option value=notable>loops that matter"
             "<option value=kernel>loops to port<option value=host>loops that stay on the CPU"
             "<option value=all>every loop</select></label><output aria-live=polite></output></div>");
}

static void put_headings(const struct job_view *view)
{
    const struct html *html = view->html;
    html_put(
        html,
        "<div class=scroll><table class=tree><thead><tr><th scope=col>Loop</th><th scope=col>Verdict</th>"
        "<th scope=col class=n>CPU time</th>");
    LIST_EACH (projection, view->study->projections)
        html_put(html, "<th scope=col class=n>%s</th>", projection->scenario.target->name);
    html_put(html, "<th scope=col>On %s</th></tr></thead><tbody>\n", view->shown->scenario.target->name);
}

static void put_target_cell(const struct job_view *view, const struct loop_outcome *outcome)
{
    if (!outcome->priced) {
        html_put(view->html, "<td></td>");
        return;
    }
    bool timed = !isnan(outcome->speedup);
    html_put(view->html,
             "<td class=\"n%s\" data-value=%.4g><span class=e>%s</span><small>%s%s%s</small></td>",
             outcome->decision == DECISION_KERNEL ? " chosen" : "", outcome->total_seconds,
             text_seconds(view->arena, outcome->total_seconds),
             timed ? text_factor(view->arena, outcome->speedup) : "", timed ? ", " : "",
             bound_name(outcome->price.estimate.bound));
}

static void put_row(const struct job_view *view, struct tree_row row, bool matters, bool hidden)
{
    const struct html *html = view->html;
    const struct program_loop *loop = &view->program->loops.items[row.loop];
    enum decision decision = view->shown->outcomes[row.loop].decision;
    const char *kind = decision == DECISION_KERNEL          ? "kernel"
                       : decision == DECISION_INSIDE_KERNEL ? "inside"
                                                            : "host";
    html_put(html, "<tr class=\"%s%s\" style=\"--depth:%u\"%s><th scope=row>", kind,
             matters ? " notable" : "", row.depth, hidden ? " hidden" : "");
    view_put_loop(view, row.loop);
    html_put(html, "</th><td>%s</td><td class=n data-value=%.4g><span class=%s>%s</span></td>",
             parallelism_name(loop->source.verdict.parallelism), loop->cpu_seconds,
             html_basis(view->cpu_basis, loop->cpu_seconds), wording_cpu_time(&view->wording, &loop->source));
    LIST_EACH (projection, view->study->projections)
        put_target_cell(view, &projection->outcomes[row.loop]);
    html_put(html, "<td>%s</td></tr>\n", advice_reason(&view->wording, view->shown, row.loop));
}

void put_tree(const struct job_view *view)
{
    view_section(
        view, "loops", "The loops",
        "A loop's time includes all that is inside it. A target's column gives its time as a kernel, with "
        "launches and copies, then its speed-up and what bounds it. A tick marks a loop to port.");
    put_controls(view->html);
    put_headings(view);
    row_list rows = rows_of(view->arena, view->program);
    size_t shown = 0;
    LIST_EACH (row, rows) {
        bool matters = view_loop_matters(view, row->loop);
        put_row(view, *row, matters, !matters || ++shown > FIRST_ROW_LIMIT);
    }
    html_table_end(view->html);
    html_put(view->html, "<button class=more hidden>Show more</button></section>\n");
}
