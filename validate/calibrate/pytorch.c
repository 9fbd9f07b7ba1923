/* The PyTorch micro-benchmark that is passed round in forums. Its transfers use ordinary host memory. */
#include "validate/calibrate/scan.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *label;
    enum figure figure;
    int tensors;
} results[] = {
    {"float32 :", FIGURE_GEMM_FP32_OR_TF32, 0}, {"float16 :", FIGURE_GEMM_FP16, 0},
    {"bfloat16 :", FIGURE_GEMM_BF16, 0},        {"Vector Addition :", FIGURE_ADD, 3},
    {"Memory Copy :", FIGURE_COPY, 2},          {"CPU -> GPU :", FIGURE_PAGEABLE_IN, 1},
    {"GPU -> CPU :", FIGURE_PAGEABLE_OUT, 1},
};

/* "NVIDIA A100-PCIE-40GB (42.41 GB)", in units of 10^9. */
static bool read_device(struct scan *scan, const char *text)
{
    const char *bracket = strrchr(text, '('), *size = bracket ? bracket + 1 : "";
    double bytes = scan_number(scan, &size);
    bytes *= unit_size(size, QUANTITY_BYTES);
    if (bracket && !isnan(bytes))
        text = arena_format(scan->arena, "%.*s", (int)(bracket - text), text);
    return scan_device(scan, text, false) && scan_add(scan, FIGURE_MEMORY_SIZE, bytes, NAN);
}

static bool read_line(struct scan *scan, const char *line, double *tensor_bytes)
{
    const char *rest = text_after(line, "GPU :");
    if (rest)
        return read_device(scan, rest);
    if ((rest = text_past(line, "Test (")) && text_past(rest, "tensor"))
        return scan_quantity(scan, rest, QUANTITY_BYTES, tensor_bytes);
    for (size_t i = 0; i < ARRAY_LENGTH(results); i++) {
        /* clpeak has a float16 too, which is a vector. */
        if (!(rest = text_after(line, results[i].label)) || (!results[i].tensors && !text_past(rest, "FLOP")))
            continue;
        /* A product's time comes first, and its unit is often garbled. */
        if (!results[i].tensors && text_past(rest, "s,"))
            rest = text_past(rest, "s,");
        double rate = NAN;
        return scan_quantity(scan, rest, figure_kinds[results[i].figure].quantity, &rate) &&
               scan_add(scan, results[i].figure, rate, results[i].tensors * *tensor_bytes);
    }
    return true;
}

bool scan_pytorch(struct scan *scan)
{
    static const char *const signs[] = {"Matrix Multiplication Performance",
                                        "Vector Addition :", "CPU -> GPU :", "TFLOPS"};
    bool found = false;
    for (size_t i = 0; i < ARRAY_LENGTH(signs); i++)
        found = found || text_past(scan->text, signs[i]);
    double tensor_bytes = NAN;
    for (const char *line; found && (line = scan_next_line(scan));)
        if (!read_line(scan, line + strspn(line, "- "), &tensor_bytes))
            return false;
    if (found)
        scan_current(scan);
    return true;
}
