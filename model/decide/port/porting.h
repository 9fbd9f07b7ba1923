/* What the parts of port_advise share. */
#ifndef OFFGAUGE_MODEL_DECIDE_PORT_PORTING_H
#define OFFGAUGE_MODEL_DECIDE_PORT_PORTING_H

#include "model/decide/port/port.h"
#include "model/decide/source/variables.h"

struct porting {
    struct arena *arena;
    const struct projection *projection;
    const struct profile *profile;
    enum dialect dialect;
    struct sources sources;
    bool *has_region; /* for each array: directives keep it on the device */
    struct port_advice advice;
};

/* A kernel whose directive is being written. */
struct draft {
    struct porting *porting;
    struct kernel_port *port;
    const struct program_loop *loop; /* the kernel's, or one inside it that a team shares out */
    size_t directive;                /* that loop's, among the port's */
    const struct source *source;
    struct loop_syntax syntax;
    uint32_t collapse;
    struct span body;    /* of the innermost collapsed loop */
    index_list accesses; /* in all its contexts, and below them */
    name_list settled;   /* variables that have a clause, or need none */
};

struct draft draft_of(struct porting *porting, struct kernel_port *port, uint32_t loop);

/* Tasks of one kind and line become one. `subject` may be NULL. */
void task_add(struct arena *arena, task_list *tasks, enum task_kind kind, struct place place,
              const char *subject);

/* The same for a kernel, at a token of its source. */
void draft_task(struct draft *draft, enum task_kind kind, uint32_t at, const char *subject);
/* To the loop's own directive. */
void draft_clause(struct draft *draft, struct clause clause);
/* Whether it is settled already; it is afterwards. */
bool draft_settle(struct draft *draft, const char *name);
bool draft_settled(const struct draft *draft, const char *name);

typedef LIST(const struct place *) place_list;

/* The calls and loops that lead to a node, outermost first, and then the node's own place. */
place_list call_chain(struct arena *arena, const struct profile *profile, uint32_t node);

/* A variable this small that a kernel only reads travels among its arguments. */
bool travels_as_argument(const struct array *array, const struct array_use *use);

/* The kernel's use of an array in the context of an access; NULL if it has none. */
const struct array_use *draft_use(const struct draft *draft, const struct access *access, uint32_t array);

/* The stages, in order. */

/* Gives it a directive with its collapse; false, with a task, if it can have none. */
bool draft_loop(struct draft *draft);
/* Reductions and atomics. */
void draft_updates(struct draft *draft);
void draft_private(struct draft *draft);
/* The loops inside it that a team shares out, if it is priced so. */
void draft_team_loops(struct draft *draft);
/* The contexts of the kernels that have directives, and of the others. Directives treat the others as host
 * code, so that the program is right until they are ported too. */
void plan_regions(struct porting *porting, index_list ported, index_list hand_ported);
void draft_maps(struct draft *draft);

#endif
