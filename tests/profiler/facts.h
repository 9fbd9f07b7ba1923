/* What a profile says about one source loop, as words that a test program's comments can be matched with.
 *
 * Over all its contexts:
 *   parallel ... sequential, proven ... sampled, raw war waw scalar exit io state opaque update ...
 *   subject=NAME  lines=FIRST,SECOND   the verdict's. A line is +N from the loop's, or its AT:name marker
 *   calls= iterations= fp64= fp32= loaded= stored= read= written= contexts= depth= function= ops.OP=
 * For each context:
 *   end=LINE  path=LINE,...  trips=FEWEST..MOST  trips=PATTERN  guard=PATTERN..PATTERN  guards=COUNT
 *   aliasing= constant_trips= data_exit= (yes or no)  chain.OP= carried.OP= stages= three_register_ops=
 *   reduction:NAME=OPERATION  call:FUNCTION=COUNT  order:LINE,...=ITERATIONS  windows=COUNT
 * For each array that a context uses, as NAME or, past the first of a call stack, NAME#ORDINAL:
 *   .read= .written= .exposed= .touched= (the largest call's)  .total_read= .total_written= .calls= .bytes=
 *   .plain .private .reduction .atomic  .heap .static .stack .foreign  .pooled  .line=LINE
 * For each access made directly in a context, as KIND:VARIABLE:
 *   =PATTERN  .width= .stage= .update= .conflicts=MASK .after=LINE .result_used=  >ARRAY=BYTES
 *
 * A pattern is BASE(STEP,...), outermost first. A step is x if irregular, and follows ~ if nearly regular. */
#ifndef OFFGAUGE_TESTS_PROFILER_FACTS_H
#define OFFGAUGE_TESTS_PROFILER_FACTS_H

#include "base/process.h"
#include "tests/profiler/programs.h"

/* `lines` are those of the loop's file. */
word_list loop_facts(const struct profile *profile, const struct source_loop *loop, word_list lines);

extern const char *const parallelism_words[PARALLELISM_COUNT];

#endif
