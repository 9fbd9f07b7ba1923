#include "profiler/runtime/marks.h"

#include "profiler/runtime/selection.h"

/* These bound the memory of a program that begins regions without end, or makes up names as it goes. */
enum { DEEPEST_NESTING = 256, STRAYS_KEPT = 16 };

static void fill(struct mark *mark, const struct site_call *site, const char *name, size_t length)
{
    length = name ? strnlen(name, length < MARK_NAME_BYTES ? length : MARK_NAME_BYTES - 1) : 0;
    while (length && name[length - 1] == ' ') /* Fortran's padding */
        length--;
    mark->site = site;
    memcpy(mark->name, length ? name : "", length);
    mark->name[length] = '\0';
}

static void note_stray(struct thread *thread, const struct mark *mark)
{
    LIST_EACH (known, thread->stray_marks)
        if (known->site == mark->site)
            return;
    if (thread->stray_marks.count < STRAYS_KEPT)
        *LIST_PUSH(&thread->arena, thread->stray_marks) = *mark;
}

void marks_begin(struct thread *thread, const struct site_call *site, const char *name, size_t length)
{
    if (thread->open_marks.count == DEEPEST_NESTING)
        note_stray(thread, &thread->open_marks.items[--thread->open_marks.count]);
    struct mark *mark = LIST_PUSH(&thread->arena, thread->open_marks);
    fill(mark, site, name, length);
    mark->begins = true;
    mark->selects =
        selection_names(thread->only, mark->name) || (mark != thread->open_marks.items && mark[-1].selects);
}

/* It also ends the regions that were left open inside. */
void marks_end(struct thread *thread, const struct site_call *site, const char *name, size_t length)
{
    struct mark end = {0};
    fill(&end, site, name, length);
    size_t depth = thread->open_marks.count;
    while (depth && strcmp(thread->open_marks.items[depth - 1].name, end.name) != 0)
        depth--;
    if (!depth) {
        note_stray(thread, &end);
        return;
    }
    for (size_t i = depth; i < thread->open_marks.count; i++)
        note_stray(thread, &thread->open_marks.items[i]);
    thread->open_marks.count = depth - 1;
}

void marks_enter_loop(struct thread *thread, struct loop *loop)
{
    loop->selected |= loop->parent->selected;
    if (!thread->open_marks.count)
        return;
    const struct mark *mark = &thread->open_marks.items[thread->open_marks.count - 1];
    while (mark != thread->open_marks.items && mark[-1].selects) /* the one that the user named */
        mark--;
    if (!loop->marked_by || (mark->selects && !loop->selected))
        loop->marked_by = arena_string(&thread->arena, mark->name);
    loop->selected |= mark->selects;
}

void marks_export(struct arena *arena, struct thread *thread, bool cut_short, struct profile *profile)
{
    for (size_t i = 0; !cut_short && i < thread->open_marks.count; i++)
        note_stray(thread, &thread->open_marks.items[i]);
    LIST_EACH (mark, thread->stray_marks)
        *LIST_PUSH(arena, profile->warnings) = arena_format(
            arena,
            "%s:%u: offgauge_%s(\"%s\") has no matching offgauge_%s, so loops may be in the wrong region",
            basename(mark->site->place.file), mark->site->place.line, mark->begins ? "begin" : "end",
            mark->name, mark->begins ? "end" : "begin");
}
