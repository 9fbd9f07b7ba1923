/* Times the vendor library's matrix products.
 *
 * A's rows and B's columns repeat with short periods, so the host can work out every element of the product.
 * Their entries are small multiples of 1/8, whose sums even an fp16 accumulator holds exactly. */
#include "measure.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { ROW_PERIOD = 61, COLUMN_PERIOD = 67, SMALLEST_ORDER = 64, MATRICES = 3 };
enum { FP16_FRACTION_BITS = 10, BF16_FRACTION_BITS = 7, SIGN_BIT = 15 };

/* bf16 rounds the result to 8 bits. */
static const double tolerance = 1.0 / 128;

static size_t width_of(enum precision precision)
{
    return precision == PRECISION_FP64                                  ? sizeof(double)
           : precision == PRECISION_FP32 || precision == PRECISION_TF32 ? sizeof(float)
                                                                        : sizeof(uint16_t);
}

static int fraction_bits(enum precision precision)
{
    return precision == PRECISION_BF16 ? BF16_FRACTION_BITS : FP16_FRACTION_BITS;
}

static int exponent_bias(int fraction)
{
    return (1 << (SIGN_BIT - fraction - 1)) - 1;
}

/* For zero, and normal values that the format holds exactly. */
static uint16_t to_16_bits(double value, int fraction)
{
    int exponent = 0;
    const double significand = 2 * frexp(fabs(value), &exponent);
    if (value == 0)
        return 0;
    return (uint16_t)((value < 0) << SIGN_BIT | (exponent - 1 + exponent_bias(fraction)) << fraction |
                      (int)ldexp(significand - 1, fraction));
}

/* Infinities and NANs come out as huge values. */
static double from_16_bits(uint16_t bits, int fraction)
{
    const int exponent = (bits & ((1 << SIGN_BIT) - 1)) >> fraction, one = 1 << fraction;
    const int significand = (bits & (one - 1)) + (exponent ? one : 0);
    const double size = ldexp(significand, (exponent ? exponent : 1) - exponent_bias(fraction) - fraction);
    return bits >> SIGN_BIT ? -size : size;
}

static void store(enum precision precision, void *matrix, size_t at, double value)
{
    if (width_of(precision) == sizeof(double))
        ((double *)matrix)[at] = value;
    else if (width_of(precision) == sizeof(float))
        ((float *)matrix)[at] = (float)value;
    else
        ((uint16_t *)matrix)[at] = to_16_bits(value, fraction_bits(precision));
}

static double load(enum precision precision, const void *matrix, size_t at)
{
    if (width_of(precision) == sizeof(double))
        return ((const double *)matrix)[at];
    if (width_of(precision) == sizeof(float))
        return ((const float *)matrix)[at];
    return from_16_bits(((const uint16_t *)matrix)[at], fraction_bits(precision));
}

/* -3/8 to 3/8, scrambled. Lines below ROW_PERIOD are A's rows, and the rest are B's columns. */
static double entry(size_t line, size_t k)
{
    uint32_t bits = (uint32_t)(k * (ROW_PERIOD + COLUMN_PERIOD) + line) * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    return ((int)((bits >> 16) % 7) - 3) / 8.0;
}

static bool upload_factors(struct device *device, const struct product *product, struct copy copy)
{
    const size_t n = (size_t)product->n;
    for (size_t column = 0; column < n; column++)
        for (size_t row = 0; row < n; row++)
            store(product->precision, copy.host, column * n + row, entry(row % ROW_PERIOD, column));
    if (!device_copy_now(device, (struct copy){product->a, copy.host, copy.bytes, true}))
        return false;
    for (size_t column = 0; column < n; column++)
        for (size_t row = 0; row < n; row++)
            store(product->precision, copy.host, column * n + row,
                  entry(ROW_PERIOD + column % COLUMN_PERIOD, row));
    /* The result starts as B, so that one left in that memory by the last product cannot pass for it. */
    return device_copy_now(device, (struct copy){product->b, copy.host, copy.bytes, true}) &&
           device_copy_now(device, (struct copy){product->c, copy.host, copy.bytes, true});
}

static bool check_product(struct device *device, const struct product *product, const void *c)
{
    const size_t n = (size_t)product->n;
    double expected[COLUMN_PERIOD][ROW_PERIOD] = {{0}};
    for (size_t column = 0; column < COLUMN_PERIOD; column++)
        for (size_t row = 0; row < ROW_PERIOD; row++)
            for (size_t k = 0; k < n; k++)
                expected[column][row] += entry(row, k) * entry(ROW_PERIOD + column, k);
    for (size_t column = 0; column < n; column++)
        for (size_t row = 0; row < n; row++) {
            const double got = load(product->precision, c, column * n + row);
            const double wanted = expected[column % COLUMN_PERIOD][row % ROW_PERIOD];
            if (!(fabs(got - wanted) <= tolerance * fmax(fabs(wanted), 1)))
                return device_wrong(device, "row %zu, column %zu of the product is %g, and should be %g", row,
                                    column, got, wanted);
        }
    return true;
}

struct timed_product {
    struct device *device;
    struct product product;
};

static bool time_products(void *context, int count, double *seconds)
{
    const struct timed_product *timed = context;
    return timed->device->backend->time_products(timed->device, &timed->product, count, seconds);
}

static double matrix_bytes(const struct product *product)
{
    return (double)product->n * product->n * (double)width_of(product->precision);
}

bool measure_product(const struct bench *bench, const struct task *task, struct bench_result *result)
{
    struct device *device = bench->device;
    struct timed_product timed = {device, {(enum precision)task->variant, .n = result->sizes.n}};
    struct product *product = &timed.product;
    if (!device->backend->time_products)
        return device_skip(device, "matrix products need cuBLAS and the CUDA back end");
    while (!require_room(bench, MATRICES * matrix_bytes(product), matrix_bytes(product)))
        if ((product->n /= 2) < SMALLEST_ORDER)
            return false;
    result->sizes.n = product->n;
    result->bytes = MATRICES * matrix_bytes(product);
    set_work(result, 2 * pow(product->n, 3), "flop");
    struct copy copy = {.bytes = (size_t)matrix_bytes(product)};
    if (!device_array(device, copy.bytes, &product->a) || !device_array(device, copy.bytes, &product->b) ||
        !device_array(device, copy.bytes, &product->c) ||
        !device_pageable_memory(device, copy.bytes, &copy.host))
        return false;
    copy.array = product->c;
    double first_seconds = 0;
    return upload_factors(device, product, copy) && time_products(&timed, 1, &first_seconds) &&
           device_copy_now(device, copy) && check_product(device, product, copy.host) &&
           time_hot(bench, time_products, &timed, result);
}
