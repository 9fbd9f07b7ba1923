#include "model/projection/faults.h"

#include <math.h>

/* Assumed: 2 us for a page of 4 kB, and up to four times that in a virtual machine. */
static const double usual_seconds_per_byte = 0.5e-9, slowest_factor = 4;

/* By all the loop's calls, which may each take another part of the array. */
static double bytes_written(const struct transfer_setting *setting, const struct array_use *use)
{
    return fmin((double)use->total.written, setting->timelines[use->array].bytes);
}

/* NULL unless the first code to touch the array is a kernel that writes it. */
static const struct touch *first_writer(const struct transfer_setting *setting, uint32_t array)
{
    if (setting->profile->arrays.items[array].storage == STORAGE_FOREIGN)
        return NULL;
    const struct timeline *timeline = &setting->timelines[array];
    for (uint32_t i = 0; i < timeline->touches.count; i++) {
        const struct touch *touch = &timeline->touches.items[i];
        if (!touch->is_loop || (i && touch->parent != i - 1))
            return NULL;
        if (setting->is_kernel[touch->node])
            return touch->use && bytes_written(setting, touch->use) > 0 &&
                           touch->use->sharing != SHARING_PRIVATE
                       ? touch
                       : NULL;
    }
    return NULL;
}

static double bytes_on_host(const struct transfer_setting *setting, uint32_t array)
{
    struct arena scratch = {0};
    copy_list copies = {0};
    double bytes = setting->target->integrated ? INFINITY : 0;
    array_copies(&scratch, setting, array, &copies);
    LIST_EACH (copy, copies)
        bytes += copy->direction == FROM_DEVICE || copy->host ? copy->bytes : 0;
    arena_free(&scratch);
    return bytes;
}

/* They are no more than the time that the loop's own work leaves unexplained. Where they outweigh that work,
 * that time is the better measure of them. */
struct faults array_faults(const struct program *program, const struct transfer_setting *setting,
                           uint32_t array)
{
    const struct touch *touch = profile_has_regions(program->profile) ? NULL : first_writer(setting, array);
    if (!touch)
        return (struct faults){0};
    double work = program->nominal_seconds[touch->node],
           unexplained = program->host_seconds[touch->node] - work;
    if (unexplained <= 0)
        return (struct faults){0};
    double written = bytes_written(setting, touch->use), all_written = 0;
    LIST_EACH (use, program->profile->nodes.items[touch->node].uses)
        all_written += bytes_written(setting, use);
    double most = usual_seconds_per_byte * all_written;
    if (most > work)
        most *= slowest_factor;
    double share = fmin(written, bytes_on_host(setting, array)) / all_written;
    return (struct faults){touch->node, share * fmin(most, unexplained)};
}
