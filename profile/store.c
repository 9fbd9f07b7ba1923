#include "profile/store.h"

#include "profile/codec.h"

#include <string.h>
#include <zstd.h>

/* The first line is this, the format version and a newline. */
static const char SIGNATURE[] = "offgauge profile ";
static const char MAKE_HINT[] = "make a profile with: offgauge run -o PROFILE -- PROGRAM";

static bool damaged(const char *path, const char *problem, struct error *error)
{
    error_in(error, path, "the profile is truncated or damaged: %s", problem);
    return error_hint(error, "copy it again, or %s", MAKE_HINT);
}

/* Leaves *contents at the compressed frame. */
static bool skip_header(const char *path, struct bytes *contents, struct error *error)
{
    static const char gpu_run[] = "\"offgauge-gpu-run\"";
    size_t at = sizeof SIGNATURE - 1;
    if (contents->size && *contents->data == '{' &&
        memmem(contents->data, contents->size, gpu_run, sizeof gpu_run - 1)) {
        error_in(error, path, "this is a run that was measured on a GPU, and it has no loops");
        return error_hint(error,
                          "'offgauge import' shows it, and 'offgauge project' moves it to another GPU");
    }
    if (!contents->size ||
        memcmp(contents->data, SIGNATURE, contents->size < at ? contents->size : at) != 0) {
        error_in(error, path, contents->size ? "this is not an offgauge profile" : "the file is empty");
        return error_hint(error, "%s", MAKE_HINT);
    }
    unsigned version = 0;
    for (; at < contents->size && contents->data[at] >= '0' && contents->data[at] <= '9' && version < 1000;
         at++)
        version = 10 * version + (unsigned)(contents->data[at] - '0');
    if (at >= contents->size || contents->data[at] != '\n' || version == 0)
        return damaged(path, "its first line is incomplete", error);
    if (version > PROFILE_FORMAT_VERSION) {
        error_in(error, path, "the profile has format version %u, and this offgauge reads up to %d", version,
                 PROFILE_FORMAT_VERSION);
        return error_hint(error, "open it with the release that wrote it, or a later one");
    }
    *contents = (struct bytes){contents->data + at + 1, contents->size - at - 1};
    return true;
}

static bool decompress(struct arena *arena, const char *path, struct bytes *contents, struct error *error)
{
    unsigned long long size = ZSTD_getFrameContentSize(contents->data, contents->size);
    if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN ||
        ZSTD_isError(ZSTD_findFrameCompressedSize(contents->data, contents->size)))
        return damaged(path, "its compressed data are incomplete", error);
    if (size > PROFILE_BYTES_LIMIT)
        return damaged(path, "it unpacks to more than the limit of 1 GiB", error);
    char *data = arena_alloc(arena, size, 1);
    if (ZSTD_decompress(data, size, contents->data, contents->size) != size)
        return damaged(path, "its data do not match their checksum", error);
    *contents = (struct bytes){data, size};
    return true;
}

bool profile_load(struct arena *arena, const char *path, struct profile *profile, struct error *error)
{
    struct arena scratch = {0};
    struct bytes contents;
    const char *problem = NULL;
    bool done = (file_read(&scratch, path, PROFILE_BYTES_LIMIT, &contents, error) ||
                 error_hint(error, "check the name, or %s", MAKE_HINT)) &&
                skip_header(path, &contents, error) && decompress(&scratch, path, &contents, error) &&
                (profile_decode(arena, contents, profile, &problem) || damaged(path, problem, error));
    arena_free(&scratch);
    return done;
}

static bool compress(struct arena *arena, const char *path, struct bytes *contents, struct error *error)
{
    if (contents->size > PROFILE_BYTES_LIMIT)
        return error_in(error, path, "the profile would pass the limit of 1 GiB");
    const char *header = arena_format(arena, "%s%d\n", SIGNATURE, PROFILE_FORMAT_VERSION);
    size_t room = ZSTD_compressBound(contents->size);
    char *file = arena_alloc(arena, strlen(header) + room + 1, 1);
    char *frame = stpcpy(file, header);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context)
        return error_in(error, path, "there is not enough memory to compress the profile");
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t size = ZSTD_compress2(context, frame, room, contents->data, contents->size);
    ZSTD_freeCCtx(context);
    if (ZSTD_isError(size))
        return error_in(error, path, "cannot compress the profile: %s", ZSTD_getErrorName(size));
    *contents = (struct bytes){file, strlen(header) + size};
    return true;
}

bool profile_save(const struct profile *profile, const char *path, struct error *error)
{
    struct arena scratch = {0};
    struct bytes contents = profile_encode(&scratch, profile);
    bool done = compress(&scratch, path, &contents, error) && file_write(path, contents, error);
    arena_free(&scratch);
    return done;
}
