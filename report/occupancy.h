/* The occupancy calculator's answer. docs/calculators.md lists its fields. */
#ifndef OFFGAUGE_REPORT_OCCUPANCY_H
#define OFFGAUGE_REPORT_OCCUPANCY_H

#include "model/occupancy.h"

struct occupancy_answer {
    const struct target *target;
    LIST(struct block_needs) blocks;    /* one, or the candidates */
    LIST(struct occupancy) occupancies; /* of each */
    size_t best;
    uint64_t cooperative_grid;
    const struct block_needs *other; /* a second kernel's block, or NULL */
    enum unit_sharing sharing;
};

void occupancy_print_text(struct arena *arena, const struct occupancy_answer *answer, FILE *stream);
void occupancy_print_json(struct arena *arena, const struct occupancy_answer *answer, FILE *stream);
void occupancy_print_csv(struct arena *arena, const struct occupancy_answer *answer, FILE *stream);

#endif
