#include "tests/support/profiles.h"

#include "tests/support/support.h"

struct profile loaded_profile(const char *path)
{
    struct profile profile;
    struct error error;
    if (!profile_load(&test_arena, path, &profile, &error))
        fail_test("%s: %s", path, error.message);
    return profile;
}
