#include "profiler/baseline/processor.h"

#include "base/prefix.h"

#include <stdio.h>
#include <string.h>

const char *processor_model(struct arena *arena)
{
    static const char key[] = "model name";
    const char *model = "";
    char line[256];
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file)
        return model;
    while (!*model && fgets(line, sizeof line, file)) {
        const char *value = strstr(line, ": ");
        if (value && starts_with(line, key))
            model = arena_format(arena, "%.*s", (int)strcspn(value + 2, "\n"), value + 2);
    }
    fclose(file);
    return model;
}
