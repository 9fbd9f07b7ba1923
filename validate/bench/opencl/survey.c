#include "survey.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLATFORM_LIMIT = 16 };

/* From the vendors' attribute-query extensions; older headers lack them. */
enum {
    NVIDIA_CAPABILITY_MAJOR = 0x4000,
    NVIDIA_CAPABILITY_MINOR = 0x4001,
    NVIDIA_WARP_SIZE = 0x4003,
    AMD_BOARD_NAME = 0x4038,
    AMD_WAVEFRONT_WIDTH = 0x4043,
};

/* A platform that fails to answer has no devices. */
static int all_devices(cl_device_id *ids)
{
    cl_platform_id platforms[PLATFORM_LIMIT];
    cl_uint platform_count = 0, count = 0;
    if (clGetPlatformIDs(PLATFORM_LIMIT, platforms, &platform_count) != CL_SUCCESS)
        return 0;
    for (cl_uint i = 0; i < platform_count && i < PLATFORM_LIMIT && count < DEVICE_LIMIT; i++) {
        cl_uint found = 0, room = DEVICE_LIMIT - count;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, room, ids + count, &found) == CL_SUCCESS)
            count += found < room ? found : room;
    }
    return (int)count;
}

cl_device_id opencl_device(int ordinal)
{
    cl_device_id ids[DEVICE_LIMIT];
    return ordinal >= 0 && ordinal < all_devices(ids) ? ids[ordinal] : NULL;
}

double opencl_figure(cl_device_id id, cl_device_info property)
{
    union {
        cl_uint narrow;
        cl_ulong wide;
    } value = {.wide = 0};
    size_t size = 0;
    if (clGetDeviceInfo(id, property, 0, NULL, &size) != CL_SUCCESS || size > sizeof value ||
        clGetDeviceInfo(id, property, size, &value, NULL) != CL_SUCCESS)
        return NAN;
    return size == sizeof value.narrow ? value.narrow : (double)value.wide;
}

/* To be freed; NULL if the device does not say. */
static char *text_of(cl_device_id id, cl_device_info property)
{
    size_t size = 0;
    char *text = clGetDeviceInfo(id, property, 0, NULL, &size) == CL_SUCCESS ? calloc(size + 1, 1) : NULL;
    if (text && clGetDeviceInfo(id, property, size, text, NULL) != CL_SUCCESS) {
        free(text);
        return NULL;
    }
    return text;
}

bool opencl_has_extension(cl_device_id id, const char *name)
{
    char *extensions = text_of(id, CL_DEVICE_EXTENSIONS);
    const bool found = extensions && strstr(extensions, name);
    free(extensions);
    return found;
}

/* Leaves `text` as it is if the device does not say. */
static void read_text(cl_device_id id, cl_device_info property, char *text)
{
    char *found = text_of(id, property);
    if (found && found[0])
        snprintf(text, BENCH_NAME_SIZE, "%s", found);
    free(found);
}

static void add_vendor_facts(cl_device_id id, struct bench_device *facts)
{
    if (opencl_has_extension(id, "cl_nv_device_attribute_query")) {
        facts->warp_width = opencl_figure(id, NVIDIA_WARP_SIZE);
        snprintf(facts->architecture, sizeof facts->architecture, "sm_%.0f%.0f",
                 opencl_figure(id, NVIDIA_CAPABILITY_MAJOR), opencl_figure(id, NVIDIA_CAPABILITY_MINOR));
    } else if (opencl_has_extension(id, "cl_amd_device_attribute_query")) {
        facts->warp_width = opencl_figure(id, AMD_WAVEFRONT_WIDTH);
        read_text(id, CL_DEVICE_NAME, facts->architecture); /* such as gfx1100 */
        read_text(id, AMD_BOARD_NAME, facts->name);
    }
}

/* A simulator claims to be of every type, and counts as the CPU that it runs on. */
static const char *type_of(cl_device_id id)
{
    cl_device_type type = 0;
    if (clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL) != CL_SUCCESS)
        return "other";
    return type & CL_DEVICE_TYPE_CPU ? "cpu" : type & CL_DEVICE_TYPE_GPU ? "gpu" : "other";
}

/* The cache size is left unknown: some drivers report L1's there, and others the last level's. */
static struct bench_device describe(cl_device_id id)
{
    struct bench_device facts = bench_device_unknown();
    snprintf(facts.type, sizeof facts.type, "%s", type_of(id));
    snprintf(facts.name, sizeof facts.name, "unnamed");
    read_text(id, CL_DEVICE_NAME, facts.name);
    read_text(id, CL_DEVICE_VENDOR, facts.vendor);
    read_text(id, CL_DRIVER_VERSION, facts.driver);
    read_text(id, CL_DEVICE_VERSION, facts.runtime);
    facts.compute_units = fmax(opencl_figure(id, CL_DEVICE_MAX_COMPUTE_UNITS), 1);
    facts.max_threads_per_block = opencl_figure(id, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    facts.shared_bytes_per_block = opencl_figure(id, CL_DEVICE_LOCAL_MEM_SIZE);
    facts.memory_bytes = opencl_figure(id, CL_DEVICE_GLOBAL_MEM_SIZE);
    facts.clock_hertz = opencl_figure(id, CL_DEVICE_MAX_CLOCK_FREQUENCY) * 1e6;
    facts.integrated = opencl_figure(id, CL_DEVICE_HOST_UNIFIED_MEMORY);
    add_vendor_facts(id, &facts);
    return facts;
}

void opencl_survey(struct survey *survey)
{
    cl_device_id ids[DEVICE_LIMIT];
    survey->count = all_devices(ids);
    for (int i = 0; i < survey->count; i++)
        survey->devices[i] = describe(ids[i]);
    snprintf(survey->reason, sizeof survey->reason, "no OpenCL driver shows a device");
}
