/* Fuzzing a profile past its checksum. An input is a whole file, or else the encoded bytes inside one. */
#ifndef OFFGAUGE_TESTS_FUZZ_MUTATE_PROFILE_H
#define OFFGAUGE_TESTS_FUZZ_MUTATE_PROFILE_H

#include "base/file.h"

/* The input as a whole file. */
struct bytes profile_input_as_file(struct arena *arena, struct bytes input);

/* The input as encoded bytes, with one value changed or one list shortened. Most changes of raw bytes would
 * end at the decoder. Has no data if the input does not decode. */
struct bytes profile_input_mutated(struct arena *arena, struct bytes input, unsigned seed);

#endif
