#include "device.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define DEFINE_ENDING(name, status)                                          \
    bool name(struct device *device, const char *format, ...)                \
    {                                                                        \
        va_list arguments;                                                   \
        va_start(arguments, format);                                         \
        vsnprintf(device->reason, sizeof device->reason, format, arguments); \
        va_end(arguments);                                                   \
        device->outcome = status;                                            \
        return false;                                                        \
    }

DEFINE_ENDING(device_fail, BENCH_FAILED)
DEFINE_ENDING(device_skip, BENCH_SKIPPED)
DEFINE_ENDING(device_wrong, BENCH_WRONG)

enum place { ON_DEVICE, PINNED, PAGEABLE };

/* NULL on failure. */
static const struct holding *hold(struct device *device, enum place place, size_t bytes)
{
    if (device->holding_count == HOLDING_LIMIT) {
        device_fail(device, "a measurement asked for more than %d arrays", HOLDING_LIMIT);
        return NULL;
    }
    struct holding *holding = &device->holdings[device->holding_count];
    *holding = (struct holding){.pinned = place == PINNED};
    if (place == PAGEABLE && !(holding->host = malloc(bytes))) {
        device_fail(device, "the host has no room for %zu bytes; try --memory", bytes);
        return NULL;
    }
    if (place != PAGEABLE && !device->backend->allocate(device, bytes, holding))
        return NULL;
    device->holding_count++;
    return holding;
}

bool device_array(struct device *device, size_t bytes, void **array)
{
    const struct holding *holding = hold(device, ON_DEVICE, bytes);
    *array = holding ? holding->array : NULL;
    return *array != NULL;
}

bool device_pinned_memory(struct device *device, size_t bytes, void **host)
{
    const struct holding *holding = hold(device, PINNED, bytes);
    *host = holding ? holding->host : NULL;
    return *host != NULL;
}

bool device_pageable_memory(struct device *device, size_t bytes, void **host)
{
    const struct holding *holding = hold(device, PAGEABLE, bytes);
    *host = holding ? holding->host : NULL;
    return *host != NULL;
}

bool device_release(struct device *device)
{
    if (!device->backend->wait(device))
        return false;
    while (device->holding_count > 0) {
        const struct holding *holding = &device->holdings[--device->holding_count];
        if (holding->host && !holding->pinned)
            free(holding->host);
        else if (!device->backend->release(device, holding))
            return false;
    }
    return true;
}

bool device_copy_now(struct device *device, struct copy copy)
{
    return device->backend->copy(device, &copy, 0) && device->backend->wait(device);
}

double host_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
