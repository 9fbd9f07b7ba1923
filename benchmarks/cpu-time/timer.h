/* Wall-clock timers around loops. Each stands for the first loop below its TIMER_START. */
#ifndef OFFGAUGE_BENCHMARKS_TIMER_H
#define OFFGAUGE_BENCHMARKS_TIMER_H

#ifdef __cplusplus
extern "C" {
#endif

/* The profile only has to show where the loops are, so the profiled build takes a single step. */
#ifdef ONE_STEP
#define REPEATS(count) 1
#else
#define REPEATS(count) (count)
#endif

#define TIMER_START() timer_start(__LINE__)
void timer_start(int line);
void timer_stop(void);

#ifdef __cplusplus
}
#endif

#endif
