/* offgauge roofline: whether arithmetic or memory limits a piece of work. */
#include "report/roofline.h"
#include "cli/one_target.h"
#include "cli/output.h"

#include <string.h>

enum { NOT_GIVEN = -1, ACCUMULATE_FP32 = 0, ACCUMULATE_FP16 = 1, PRODUCT_SIZES = 3 };
static const struct number_range size_range = {QUANTITY_NUMBER, 1, 1e15, true};
static const double largest_count = 1e30;

struct roofline_settings {
    struct one_target target;
    struct output_settings output;
    int precision, accumulate;
    bool sustained, matrix_units, decode;
    const char *flops, *bytes, *product, *batch, *head_size;
};

#define AT(member, how) .kind = OPTION_##how, .offset = offsetof(struct roofline_settings, member)

static const struct option_row rows[] = {
    {"precision", AT(precision, CHOICE), .choices = precision_names,
     .help = "The arithmetic; the last three use the dense rates of the matrix units"},
    {"flops", AT(flops, TEXT), .value_name = "N", .help = "Operations; a multiply-add is two"},
    {"bytes", AT(bytes, TEXT), .value_name = "N",
     .help = "Bytes read from and written to the device's memory"},
    {"matmul", AT(product, TEXT), .value_name = "N|MxNxK",
     .help = "The work is a square matrix product, or M x K times K x N"},
    {"dense-layer", AT(batch, TEXT), .value_name = "BATCH",
     .help = "The work is a dense layer at this batch size"},
    {"decode-attention", AT(decode, FLAG), .help = "The work is attention for one new token"},
    {"prefill-attention", AT(head_size, TEXT), .value_name = "D",
     .help = "The work is attention over a prompt, with heads of size D"},
    {"sustained", AT(sustained, FLAG), .help = "Use sustained rates, not the data sheet's peaks"},
    {"matrix-units", AT(matrix_units, FLAG), .help = "With fp64: use the matrix units"},
    {"accumulate", AT(accumulate, CHOICE), .choices = (const char *const[]){"fp32", "fp16", NULL},
     .help = "With fp16: the precision of the sums (default: fp32)"},
    {0},
};

static const struct syntax syntax = {
    .synopsis = "--target NAME_OR_FILE --precision P --flops N --bytes N [OPTION]...",
    .description =
        "Calculates the operations per byte of a piece of work, the GPU's ridge point, whether memory or "
        "arithmetic is the limit, and the rate that can be reached. One of the four shortcuts can stand for "
        "--flops and --bytes.",
    .example = "offgauge roofline --target a100 --precision fp64 --flops 2e9 --bytes 24GB\n"
               "offgauge roofline --target h100 --precision bf16 --dense-layer 64 --sustained",
};

static bool read_request(const struct roofline_settings *settings, struct roof_request *request,
                         struct error *error)
{
    if (settings->precision == NOT_GIVEN) {
        error_set(error, "--precision is missing");
        error_hint(error, "the choices are fp64, fp32, tf32, fp16 and bf16");
        return false;
    }
    if (settings->accumulate != NOT_GIVEN && settings->precision != PRECISION_FP16)
        return error_set(error, "--accumulate goes only with --precision fp16");
    if (settings->matrix_units && settings->precision != PRECISION_FP64) {
        error_set(error, "--matrix-units goes only with --precision fp64");
        return error_hint(error, "tf32, fp16 and bf16 always use them");
    }
    *request = (struct roof_request){settings->precision, settings->sustained, settings->matrix_units,
                                     settings->accumulate == ACCUMULATE_FP16};
    return true;
}

static bool read_counts(const struct roofline_settings *settings, struct roofline_work *work,
                        struct error *error)
{
    double flops = 0, bytes = 0;
    if (!settings->flops || !settings->bytes)
        return error_set(error, "--%s is missing", settings->flops ? "bytes" : "flops");
    if (!option_number("flops", settings->flops,
                       (struct number_range){QUANTITY_FLOPS, 0, largest_count, false}, &flops, error) ||
        !option_number("bytes", settings->bytes,
                       (struct number_range){QUANTITY_BYTES, 0, largest_count, false}, &bytes, error))
        return false;
    *work = work_counted(flops, bytes);
    return flops > 0 || bytes > 0 || error_set(error, "--flops and --bytes are both 0: there is no work");
}

static bool read_product(struct invocation *call, const char *text, enum precision precision,
                         struct roofline_work *work)
{
    double sizes[PRODUCT_SIZES] = {0};
    size_t count = 0;
    char *rest = arena_string(call->arena, text);
    for (; rest && count < PRODUCT_SIZES; count++)
        if (!option_number("matmul", strsep(&rest, "xX"), size_range, &sizes[count], &call->error))
            return false;
    if (rest || (count != 1 && count != PRODUCT_SIZES))
        return error_set(&call->error, "--matmul takes one size or three, as in 4096 or 1024x4096x512");
    *work = work_matrix_product(sizes[0], sizes[count / 2], sizes[count - 1], precision);
    return true;
}

static bool read_work(struct invocation *call, const struct roofline_settings *settings,
                      enum precision precision, struct roofline_work *work)
{
    bool counted = settings->flops || settings->bytes;
    if (counted + !!settings->product + !!settings->batch + settings->decode + !!settings->head_size != 1) {
        error_set(&call->error, "describe the work in exactly one way");
        return error_hint(&call->error, "give --flops and --bytes, or one of --matmul, --dense-layer, "
                                        "--decode-attention and --prefill-attention");
    }
    if (counted)
        return read_counts(settings, work, &call->error);
    if (settings->product)
        return read_product(call, settings->product, precision, work);
    double size = 0;
    if (!option_number("dense-layer", settings->batch, size_range, &size, &call->error) ||
        !option_number("prefill-attention", settings->head_size, size_range, &size, &call->error))
        return false;
    if (settings->batch)
        *work = work_dense_layer(size, precision);
    else
        *work = settings->decode ? work_decode_attention(precision) : work_prefill_attention(size);
    return true;
}

static int perform(struct invocation *call)
{
    struct roofline_settings settings = {.precision = NOT_GIVEN, .accumulate = NOT_GIVEN};
    if (!command_parse(call, &syntax,
                       (struct option_group[]){{one_target_rows, &settings.target},
                                               {rows, &settings},
                                               {format_rows, &settings.output},
                                               {0}}))
        return call->status;
    struct target target;
    struct roofline_answer answer = {.target = &target};
    if (!read_request(&settings, &answer.request, &call->error) ||
        !read_work(call, &settings, answer.request.precision, &answer.work))
        return STATUS_USAGE;
    int status = one_target_load(call, &settings.target, &target);
    if (status != STATUS_DONE)
        return status;
    if (!roof_find(&target, answer.request, &answer.roof, &call->error))
        return STATUS_FAILED;
    answer.result = roofline_compute(answer.roof, answer.work);
    if (settings.output.format == FORMAT_JSON)
        roofline_print_json(call->arena, &answer, stdout);
    else if (settings.output.format == FORMAT_CSV)
        roofline_print_csv(call->arena, &answer, stdout);
    else
        roofline_print_text(call->arena, &answer, stdout);
    return STATUS_DONE;
}

const struct command roofline_command = {"roofline", TOPIC_DEVICES, perform,
                                         "Calculate whether memory or arithmetic limits some work"};
