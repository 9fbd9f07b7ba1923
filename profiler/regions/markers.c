/* liboffgauge. Each marker is one test of a weak symbol, unless the recorder is loaded. */
#pragma GCC visibility push(default)
#include "profiler/regions/marker.h"
#include "profiler/regions/offgauge.h"

/* For Fortran, which passes everything by reference and a string's length last. */
void offgauge_begin_(const char *name, size_t length);
void offgauge_end_(const char *name, size_t length);
void offgauge_parallel_(const int32_t *iterations);
void offgauge_parallel_int64_(const int64_t *iterations);
void offgauge_reads_(const char *name, const void *data, const int64_t *bytes, size_t length);
void offgauge_writes_(const char *name, const void *data, const int64_t *bytes, size_t length);
#pragma GCC visibility pop

#include <string.h>

#pragma weak offgauge_record

#define RECORD(...)                                                                                        \
    do {                                                                                                   \
        if (offgauge_record)                                                                               \
            offgauge_record(&(struct marker){__VA_ARGS__, .return_address = __builtin_return_address(0)}); \
    } while (0)

static size_t c_length(const char *name)
{
    return name ? strlen(name) : 0;
}

/* Without the blanks that pad it, or a c_null_char that ends it. */
static size_t fortran_length(const char *name, size_t length)
{
    length = strnlen(name, length);
    while (length && name[length - 1] == ' ')
        length--;
    return length;
}

static uint64_t at_least_zero(int64_t amount)
{
    return amount > 0 ? (uint64_t)amount : 0;
}

void(offgauge_begin)(const char *name)
{
    RECORD(MARKER_BEGIN, name, c_length(name));
}

void(offgauge_end)(const char *name)
{
    RECORD(MARKER_END, name, c_length(name));
}

void offgauge_begin_at(const char *name, const char *file, int line)
{
    RECORD(MARKER_BEGIN, name, c_length(name), file, line);
}

void offgauge_end_at(const char *name, const char *file, int line)
{
    RECORD(MARKER_END, name, c_length(name), file, line);
}

void offgauge_parallel(int64_t iterations)
{
    RECORD(MARKER_PARALLEL, .amount = at_least_zero(iterations));
}

void offgauge_reads(const char *name, const void *data, size_t bytes)
{
    RECORD(MARKER_READS, name, c_length(name), .data = data, .amount = bytes);
}

void offgauge_writes(const char *name, const void *data, size_t bytes)
{
    RECORD(MARKER_WRITES, name, c_length(name), .data = data, .amount = bytes);
}

void offgauge_begin_(const char *name, size_t length)
{
    RECORD(MARKER_BEGIN, name, fortran_length(name, length));
}

void offgauge_end_(const char *name, size_t length)
{
    RECORD(MARKER_END, name, fortran_length(name, length));
}

void offgauge_parallel_(const int32_t *iterations)
{
    RECORD(MARKER_PARALLEL, .amount = at_least_zero(*iterations));
}

void offgauge_parallel_int64_(const int64_t *iterations)
{
    RECORD(MARKER_PARALLEL, .amount = at_least_zero(*iterations));
}

void offgauge_reads_(const char *name, const void *data, const int64_t *bytes, size_t length)
{
    RECORD(MARKER_READS, name, fortran_length(name, length), .data = data, .amount = at_least_zero(*bytes));
}

void offgauge_writes_(const char *name, const void *data, const int64_t *bytes, size_t length)
{
    RECORD(MARKER_WRITES, name, fortran_length(name, length), .data = data, .amount = at_least_zero(*bytes));
}
