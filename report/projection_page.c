#include "report/projection_page.h"

size_t page_decisions(const struct page *page, uint32_t loop, enum decision decision)
{
    size_t count = 0;
    LIST_EACH (projection, page->study->projections)
        count += projection->outcomes[loop].decision == decision;
    return count;
}

const char *page_loop_name(const struct page *page, uint32_t loop)
{
    const struct program_loop *named = page_loop(page, loop);
    return named->region ? named->region : wording_place(&page->wording, &named->source.place);
}

void print_rest(const struct page *page, size_t shown, size_t count)
{
    if (shown < count)
        fprintf(page->stream, "  ... and %zu more; --all shows them.\n", count - shown);
}
