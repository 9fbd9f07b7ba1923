#include "validate/board.h"

#include "base/process.h"

#include <ctype.h>
#include <string.h>

enum { WORD_LIMIT = 64, SHORTEST_MODEL = 4 };

static bool is_filler(const char *word)
{
    static const char *const fillers[] = {"nvidia", "tesla", "amd", "radeon", "instinct", "intel",
                                          "r",      "tm",    "gb",  "gpu",    "graphics", "vf"};
    for (size_t i = 0; i < ARRAY_LENGTH(fillers); i++)
        if (strcasecmp(fillers[i], word) == 0)
            return true;
    return false;
}

/* "40GB" is "40", since boards write it with a space. */
static word_list words_of(struct arena *arena, const char *text)
{
    word_list words = {0};
    while (*text && words.count < WORD_LIMIT) {
        size_t length = 0, digits = strspn(text, "0123456789");
        while (isalnum((unsigned char)text[length]))
            length++;
        length = digits && strncasecmp(text + digits, "gb", strlen("gb")) == 0 ? digits : length;
        const char *word = arena_format(arena, "%.*s", (int)length, text);
        if (length && !is_filler(word))
            words_add(arena, &words, word);
        text += length ? length : 1;
    }
    return words;
}

static bool has_word(word_list words, const char *word)
{
    LIST_EACH (each, words)
        if (strcasecmp(*each, word) == 0)
            return true;
    return false;
}

/* Such as "H100" or "7900", and unlike "SXM4" or "HBM3". */
static bool names_model(const char *word)
{
    size_t digits = 0;
    for (const char *letter = word; *letter; letter++)
        digits += isdigit((unsigned char)*letter) != 0;
    return strlen(word) >= SHORTEST_MODEL && (digits > 1 || strncasecmp(word, "gen", strlen("gen")) == 0);
}

enum board_likeness board_likeness(struct arena *arena, const struct target *target, const char *device_name)
{
    word_list board = words_of(arena, target->board), name = words_of(arena, device_name);
    bool model = false, all = true;
    LIST_EACH (word, name) {
        model = model || (names_model(*word) && has_word(board, *word));
        all = all && has_word(board, *word);
    }
    return all && name.count && (model || name.count == board.count) ? BOARD_FITS
           : model                                                   ? BOARD_FAMILY
                                                                     : BOARD_OTHER;
}

static size_t count_shared(word_list words, word_list others)
{
    size_t count = 0;
    LIST_EACH (word, words)
        count += has_word(others, *word);
    return count;
}

int board_shared_words(struct arena *arena, const struct target *target, const char *device_name)
{
    return (int)count_shared(words_of(arena, device_name), words_of(arena, target->board));
}

bool board_names_agree(struct arena *arena, const char *one, const char *other)
{
    word_list words = words_of(arena, one), others = words_of(arena, other);
    return count_shared(words, others) == words.count || count_shared(others, words) == others.count;
}

bool board_find(struct arena *arena, const char *device_name, struct target *target)
{
    size_t fits = 0;
    for (const struct builtin_target *builtin = builtin_targets; builtin->name && *device_name; builtin++) {
        struct target candidate;
        struct error error;
        if (target_load(arena, builtin->name, NULL, 0, &candidate, &error) &&
            board_likeness(arena, &candidate, device_name) == BOARD_FITS && fits++ == 0)
            *target = candidate;
    }
    return fits == 1;
}
