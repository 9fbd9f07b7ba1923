/* A measured limit on the traffic that counters can truly report. */
#ifndef OFFGAUGE_PROFILER_COUNTERS_MEMORY_RATE_H
#define OFFGAUGE_PROFILER_COUNTERS_MEMORY_RATE_H

/* The bytes per second that one thread reads from memory, at best. It takes some 50 ms. */
double memory_read_rate(void);

#endif
