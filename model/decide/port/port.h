/* What to write in a program's source to make some of its loops kernels. docs/plan.md gives the rules. */
#ifndef OFFGAUGE_MODEL_DECIDE_PORT_PORT_H
#define OFFGAUGE_MODEL_DECIDE_PORT_PORT_H

#include "model/decide/port/directive.h"
#include "model/projection/projection.h"

/* What is left to do by hand. */
enum task_kind {
    TASK_NO_SOURCE, /* with these nine, the loop has no directive */
    TASK_COUNTED_REGION,
    TASK_LIBRARY,    /* `subject` is the routine */
    TASK_DEPENDENCE, /* see loop_outcome.unsafe_loop, and the verdict */
    TASK_NOT_A_LOOP, /* the line holds no loop's keyword */
    TASK_NOT_COUNTED,
    TASK_SHARED_LINE,
    TASK_POSITION,
    TASK_JUMP,
    TASK_ASSUMED,
    TASK_OLD_DIRECTIVE,
    TASK_OLD_REGION,
    TASK_COLLAPSE,
    TASK_HOST_STATEMENT, /* `subject` leaves the loop or does I/O, in a branch that never ran */
    TASK_CARRIED,
    TASK_LIVE_OUT,
    TASK_REDUCTION,
    TASK_ATOMIC,
    TASK_SCRATCH,
    TASK_CALLEE,
    TASK_STORED_POINTER,
    TASK_MAP,
    TASK_UPDATE_HOST,
    TASK_UPDATE_DEVICE,
    TASK_NARROW_UPDATE, /* the directive is right, but copies more than the estimate assumes */
    TASK_EARLY_EXIT,
    TASK_ALLOCATION, /* the directives are right, but the estimate has no allocations on the device */
    TASK_KIND_COUNT
};

typedef LIST(const char *) name_list;

struct task {
    enum task_kind kind;
    struct place place;
    name_list subjects; /* variables or functions */
};

typedef LIST(struct task) task_list;

struct kernel_port {
    uint32_t loop;
    directive_list directives; /* the loop's own, and then those inside it; empty if none can be written */
    task_list tasks;
};

/* Why no data directive can be written for an array. */
enum map_obstacle {
    MAP_WRITTEN,
    MAP_NO_SOURCE,
    MAP_MEMBER,    /* of a struct, class, container or derived type */
    MAP_ROWS,      /* many allocations behind a table of pointers */
    MAP_ELSEWHERE, /* the function that allocates it calls none of its kernels */
    MAP_SIZE,
    MAP_REPOINTED,
    MAP_NO_LINE,
    MAP_NO_KERNEL, /* none of its kernels has a directive */
    MAP_OBSTACLE_COUNT
};

/* The stretch of one function for which an array stays on the device. */
struct data_region {
    uint32_t array;   /* the first of those that one statement allocates */
    const char *name; /* where it is allocated; may be empty */
    double bytes;     /* of the largest */
    struct place first, last;
    enum map_obstacle obstacle;
    bool copied_in, copied_back; /* at its start and its end */
};

struct port_advice {
    LIST(struct kernel_port) kernels; /* in the order given */
    LIST(struct data_region) regions; /* by place and obstacle */
    directive_list data_directives;   /* by place */
    task_list data_tasks;
    bool complete; /* the directives are all that the port needs */
};

bool same_function(const struct place *a, const struct place *b);

struct port_request {
    enum dialect dialect;
    const char *source_folder; /* optional: see struct sources */
};

/* `loops` are kernels of the projection; all others stay on the host. It reads the sources that the profile
 * names, and makes a task of whatever it cannot find there. */
struct port_advice port_advise(struct arena *arena, const struct projection *projection, index_list loops,
                               struct port_request request);

#endif
