/* The readers of each tool's output, and what they share. */
#ifndef OFFGAUGE_VALIDATE_CALIBRATE_SCAN_H
#define OFFGAUGE_VALIDATE_CALIBRATE_SCAN_H

#include "validate/calibrate/survey.h"
#include "validate/input/text.h"

/* One reader's pass over one file. */
struct scan {
    struct arena *arena;
    const char *path, *tool;
    struct bytes contents;
    const char *text; /* the same, as input_text gives it */
    word_list lines;  /* the same, without blanks, quotation marks of forums or comment signs at their ends */
    enum decimal_mark mark; /* that most of its numbers need */
    int line;               /* being read, from 1; 0 for none */
    survey_list devices;    /* in the file's order, those without a result included */
    struct error *error;
};

/* Each adds no device, and succeeds, where the file holds nothing of its tool's. */
bool scan_bench(struct scan *scan);
bool scan_device_query(struct scan *scan);
bool scan_bandwidth_test(struct scan *scan);
bool scan_clpeak(struct scan *scan);
bool scan_babelstream(struct scan *scan);
bool scan_pytorch(struct scan *scan);

/* Fills the text, the lines and the mark. */
void scan_prepare(struct scan *scan);
/* NULL after the last. */
const char *scan_next_line(struct scan *scan);

/* Later findings are this device's. With `join`, the device before it goes on if it has the same name. */
bool scan_device(struct scan *scan, const char *name, bool join);
/* The device being read; an unnamed one if there is none yet. */
struct survey *scan_current(struct scan *scan);
/* A timed value of 0, and any NAN, is no finding. */
bool scan_add(struct scan *scan, enum figure figure, double value, double bytes);

/* A copy, of limited length, that a target can hold. */
const char *plain_name(struct arena *arena, const char *name);

/* What follows `start` and any blanks; NULL unless the text begins so. Letter case and the lengths of runs of
 * blanks do not count. */
const char *text_after(const char *text, const char *start);
/* The same for the first place where `part` stands. */
const char *text_past(const char *text, const char *part);

/* Reads a number and the blanks after it, or gives NAN and stays. */
double scan_number(const struct scan *scan, const char **text);
/* A number and its unit, such as "1410 Mhz". The error points at the line. */
bool scan_quantity(struct scan *scan, const char *text, enum quantity quantity, double *value);
/* The size of the unit at the start of the text, in any of the tools' spellings; NAN if it is none of this
 * quantity's. */
double unit_size(const char *text, enum quantity quantity);
bool scan_fail(struct scan *scan, const char *expected, const char *found);

#endif
