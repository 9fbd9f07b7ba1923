#include "tests/support/runs.h"

#include <unistd.h>

json_t *report_field(const char *profile, const char *key)
{
    return json_object_get(shell_json("offgauge loops %s --format json", profile), key);
}

json_t *library_call(const char *profile, const char *callee)
{
    return entry_with(report_field(profile, "library_calls"), "callee", callee);
}

json_t *loop_in(const char *profile, const char *function)
{
    return entry_with(report_field(profile, "loops"), "function", function);
}

/* Ranks stay on this machine, and talk through shared memory and the loopback interface only. */
const char *mpirun_command(int ranks)
{
    if (shell("command -v mpicc && mpirun --version | grep 'Open MPI'").status) {
        print_message("Open MPI is not installed\n");
        skip();
    }
    return arena_format(
        &test_arena,
        "mpirun %s --oversubscribe --host localhost --mca plm isolated --mca pml ob1 --mca btl self,vader "
        "--mca btl_vader_single_copy_mechanism none --mca oob_tcp_if_include lo -n %d",
        geteuid() ? "" : "--allow-run-as-root", ranks);
}
