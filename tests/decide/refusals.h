/* Command lines that must be refused. */
#ifndef OFFGAUGE_TESTS_DECIDE_REFUSALS_H
#define OFFGAUGE_TESTS_DECIDE_REFUSALS_H

#include "tests/support/support.h"

#include <string.h>

struct refusal {
    const char *arguments;
    int status;
    const char *message; /* a part of it */
};

static inline void assert_refused(const char *command, const struct refusal *cases, size_t count)
{
    for (const struct refusal *each = cases; each < cases + count; each++) {
        struct outcome got = shell("offgauge %s %s", command, each->arguments);
        if (got.status != each->status || *got.out || !strstr(got.err, each->message))
            fail_test("%s %s: status %d, and:\n%s%s", command, each->arguments, got.status, got.out, got.err);
    }
}

#endif
