/* The sources of the kernels and their twins, which embed.cmake builds into the program. */
#ifndef OFFGAUGE_BENCH_SOURCES_H
#define OFFGAUGE_BENCH_SOURCES_H

struct bench_source {
    const char *path; /* within validate/bench */
    const char *text;
};

/* Both end with a zeroed row. Joined in order, the first are an OpenCL program. The two together make the
 * program that runs one twin. */
extern const struct bench_source bench_kernel_sources[], bench_twin_sources[];

/* SHA-256 of the kernels, their sizes and their data, in hexadecimal. */
extern const char bench_sources_hash[];

#endif
