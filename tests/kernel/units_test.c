#include "base/units.h"
#include "tests/support/support.h"

static void every_spelling_gives_the_same_bits(void **state)
{
    (void)state;
    static const struct {
        enum quantity quantity;
        double value;
        const char *texts[12];
    } cases[] = {
        {QUANTITY_BYTES_PER_SECOND,
         1555e9,
         {"1555 GB/s", "1,555 GB/s", "1.555 TB/s", "1555e9", "1.555E+12 B/s", "1555gb/s", " 1555 GB / sec ",
          "1\u00a0555\u00a0GB/S", "1_555_000 MB/s", "+1,555.0 GB/s", "1,5550 TB/s"}},
        {QUANTITY_SECONDS,
         2.7e-6,
         {"2.7 us", "2.7 \u00b5s", "2.7\u03bcs", "2700 ns", "0.0027 MS", "2,7 us", "2.7e-6", ".0000027 s"}},
        {QUANTITY_BYTES,
         41943040,
         {"40 MiB", "40mib", "40960 KiB", "41,943,040", "41943040 bytes", "41.94304 MB"}},
        {QUANTITY_HERTZ, 1.41e9, {"1410 MHz", "1.41 GHz", "1410 mhz", "1,410 Mhz"}},
        {QUANTITY_RATIO, 0.975, {"0.975", "97.5 %", "0,975"}},
        {QUANTITY_CYCLES, 33, {"33", "33 cycles", "33 CLK"}},
        {QUANTITY_PER_CYCLE, 64, {"64", "64 /cycle", "64/clk"}},
        {QUANTITY_BYTES_PER_CYCLE, 2048, {"2048 B/cycle", "2 KiB/clk"}},
        {QUANTITY_NUMBER, -3, {"-3", "-3.0"}},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        for (const char *const *text = cases[i].texts; *text; text++) {
            double value = 0;
            struct error error;
            if (!units_parse(*text, cases[i].quantity, &value, &error))
                fail_test("%s: %s", *text, error.message);
            if (value != cases[i].value)
                fail_test("%s gave %.17g", *text, value);
        }
}

static void what_is_wrong_or_ambiguous_is_refused(void **state)
{
    (void)state;
    static const struct {
        const char *text, *message;
    } cases[] = {
        {"", "is not a bandwidth"},
        {"fast", "is not a bandwidth"},
        {"nan", "is not a bandwidth"},
        {".inf", "is not a bandwidth"},
        {"1.555,5 GB/s", "is not a bandwidth"},
        {"15,55,5 GB/s", "is not a bandwidth"},
        {"100 20 GB/s", "is not a bandwidth"},
        {"0x10", "is not a bandwidth"},
        {"1e999", "too large"},
        {"1e99999999999999999999", "too large"},
        {"40 MiB", "'MiB' is the unit of a size, but a bandwidth is needed"},
        {"64 B/cycle", "a size per cycle"},
        {"100 Gb/s", "bits or bytes"},
        {"100 GB/ms", "unknown unit 'GB/ms'"},
        {"100 GB/", "unknown unit"},
        {"100 furlongs", "unknown unit 'furlongs'"},
        {"10000000000000000000000000000000000000000000000000000000000000000", "longer than 64"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        double value = 7;
        struct error error;
        if (units_parse(cases[i].text, QUANTITY_BYTES_PER_SECOND, &value, &error))
            fail_test("'%s' was read as %g", cases[i].text, value);
        assert_contains(error.message, cases[i].message);
        assert_true(value == 7);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_bits),
        cmocka_unit_test(what_is_wrong_or_ambiguous_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
