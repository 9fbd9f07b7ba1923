#include "report/doctor.h"

#include "report/csv.h"
#include "report/json.h"
#include "report/table.h"

#include <string.h>

void report_doctor_text(struct arena *arena, finding_list findings, FILE *stream)
{
    static const struct column columns[] = {
        {"Area", ALIGN_LEFT}, {"Part", ALIGN_LEFT}, {"Works", ALIGN_LEFT}, {"Detail", ALIGN_WRAPPED}, {0}};
    struct table table = {.arena = arena, .columns = columns};
    LIST_EACH (finding, findings) {
        bool first = finding == findings.items || strcmp(finding->area, finding[-1].area) != 0;
        const char *detail =
            finding->fix ? text_join(arena, finding->detail, "; ", finding->fix) : finding->detail;
        table_add(&table, (struct table_row){.cells = {first ? finding->area : NULL, finding->name,
                                                       finding->works ? "yes" : "no", detail}});
    }
    table_print(&table, stream);
    fputs("\nProfiling and estimating need only a wrapper for your language. The rest is optional.\n",
          stream);
}

static json_t *json_findings(struct arena *arena, finding_list findings)
{
    json_t *rows = json_array();
    LIST_EACH (finding, findings)
        json_array_append_new(rows, json_pack("{ss so sb so so}", "area", finding->area, "name",
                                              json_text(arena, finding->name), "works", finding->works,
                                              "detail", json_text(arena, finding->detail), "fix",
                                              json_text(arena, finding->fix)));
    return rows;
}

void report_doctor_json(struct arena *arena, finding_list findings, FILE *stream)
{
    json_print(json_pack("{si so}", "version", JSON_REPORT_VERSION, "checks", json_findings(arena, findings)),
               stream);
}

void report_doctor_csv(struct arena *arena, finding_list findings, FILE *stream)
{
    json_t *rows = json_findings(arena, findings);
    csv_print_objects(rows, NULL, (const char *const[]){"area", "name", "works", "detail", "fix", NULL},
                      stream);
    json_decref(rows);
}
