#ifndef OFFGAUGE_TESTS_PROFILER_CASES_H
#define OFFGAUGE_TESTS_PROFILER_CASES_H

/* Runs once, outside any loop, in the order of the file. */
#define CASE(name) __attribute__((constructor)) static void name(void)

/* A function whose body is compiled without knowledge of its arguments. */
#define APART __attribute__((noinline))

/* The value, hidden from the compiler. */
static inline int hidden(int value)
{
    __asm__("" : "+r"(value));
    return value;
}

#endif
