#include "profile/warnings.h"

#include <string.h>

void profile_warn_once(struct arena *arena, struct profile *profile, const char *warning)
{
    LIST_EACH (known, profile->warnings)
        if (strcmp(*known, warning) == 0)
            return;
    *LIST_PUSH(arena, profile->warnings) = warning;
}
