/* What one warp's load, store or atomic touches. */
#ifndef OFFGAUGE_MODEL_KERNEL_REQUEST_H
#define OFFGAUGE_MODEL_KERNEL_REQUEST_H

#include "model/target.h"

enum { REQUEST_LINE_LIMIT = 3 * TARGET_WARP_LIMIT };

struct request {
    uint32_t lanes, width;
    uint64_t addresses[TARGET_WARP_LIMIT]; /* below 2^63 */
};

struct line_use {
    uint64_t line;
    uint32_t sectors; /* a bit for each */
};

struct request_shape {
    uint32_t bytes; /* distinct */
    uint32_t sectors, whole_sectors;
    uint32_t bank_conflict; /* the most words that one bank must deliver; 0 without banks */
    uint32_t same_address;  /* the most lanes that share an address */
    uint32_t line_count;
    struct line_use lines[REQUEST_LINE_LIMIT];
};

/* Sorts the addresses. */
void request_coalesce(const struct target *target, struct request *request, struct request_shape *shape);

/* 0 on a target without a page size. */
uint32_t request_pages(const struct target *target, const struct request_shape *shape);

/* How long it occupies the unit's load and store path. */
double request_l1_cycles(const struct target *target, const struct request_shape *shape);

#endif
