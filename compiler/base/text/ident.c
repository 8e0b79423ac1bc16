// A name keeps its ASCII letters and digits. Where that is not enough to tell it apart, a hash of
// the whole name follows: 32 bits, and in the rare case that those collide too, its bytes in hex.
#include "base/text/ident.h"

#include "base/hash.h"
#include "base/names.h"
#include "base/text/unicode.h"

#include <string.h>

// Longer names are cut, and get their hash.
enum { LONGEST_BASE = 80 };

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static bool is_letter_or_digit(char byte) {
    return is_digit(byte) || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

bool ident_is_valid(Str name) {
    for (size_t i = 0; i < name.length; i++) {
        if (!is_letter_or_digit(name.data[i]) && name.data[i] != '_') {
            return false;
        }
    }
    return name.length != 0 && !is_digit(name.data[0]);
}

// The runs of letters and digits, joined by underscores. `*whole` is false if words were lost.
static Str ascii_words(Arena *arena, const char *name, bool *whole) {
    char words[LONGEST_BASE + 2];
    size_t length = 0;
    bool gap = false;
    *whole = true;
    for (; *name && length < LONGEST_BASE; name++) {
        *whole = *whole && (uint8_t)*name < 0x80;
        if (is_letter_or_digit(*name)) {
            if (gap && length != 0) {
                words[length++] = '_';
            }
            words[length++] = *name;
        }
        gap = !is_letter_or_digit(*name);
    }
    *whole = *whole && *name == '\0' && length != 0;
    return (Str){str_copy(arena, (Str){words, length}), length};
}

static bool is_reserved(const char *suffix, const char *const *reserved) {
    for (; reserved && *reserved; reserved++) {
        size_t length = strlen(*reserved);
        bool prefix = length != 0 && (*reserved)[length - 1] == '*';
        if (strncmp(suffix, *reserved, prefix ? length - 1 : length + 1) == 0) {
            return true;
        }
    }
    return false;
}

typedef struct Candidate {
    const char *base;
    unsigned level; // 0: the base alone; 1: with the hash; 2 and up: spelled in hex
    bool plain;     // the name is its identifier in lower case, which no other name can be
} Candidate;

static const char *spell(Arena *arena, const char *name, Candidate candidate,
                         const char *const *reserved) {
    if (candidate.level == 0) {
        return candidate.base;
    }
    Buf out = buf_new(arena);
    buf_printf(&out, "%s%s", candidate.base, candidate.base[0] ? "_" : "N");
    if (candidate.level == 1) {
        buf_printf(&out, "%08X", hash32(str_of(unicode_compose(arena, name))));
    }
    for (unsigned level = 1; level < candidate.level; level++) {
        buf_char(&out, 'X');
    }
    for (; candidate.level > 1 && *name; name++) {
        buf_printf(&out, "%02X", (unsigned)(uint8_t)*name);
    }
    // No ending gets a name out of a reserved prefix.
    const char *text = buf_text(&out);
    return is_reserved(text, reserved) ? str_format(arena, "N_%s", text) : text;
}

// Moves every loser of a collision up a level. False if there was none.
static bool separate(Arena *arena, const char *const *spelled, Candidate *candidates,
                     size_t count) {
    Names taken = {0};
    uint32_t *numbers = ARENA_ARRAY(arena, uint32_t, count);
    uint32_t *users = ARENA_ARRAY(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = names_add(arena, &taken, str_of(spelled[i]), NULL);
        users[numbers[i]]++;
    }
    bool moved = false;
    for (size_t i = 0; i < count; i++) {
        // Past this level only a name given twice can still collide.
        enum { LAST_LEVEL = 8 };
        Candidate *candidate = &candidates[i];
        if (users[numbers[i]] > 1 && !(candidate->plain && candidate->level == 0) &&
            candidate->level < LAST_LEVEL) {
            candidate->level++;
            moved = true;
        }
    }
    return moved;
}

const char **ident_assign(Arena *arena, const char *const *names, size_t count,
                          const char *const *reserved) {
    const char **spelled = ARENA_ARRAY(arena, const char *, count);
    Arena *scratch = arena_create();
    Candidate *candidates = ARENA_ARRAY(scratch, Candidate, count);
    for (size_t i = 0; i < count; i++) {
        bool whole = false;
        Str words = ascii_words(scratch, unicode_compose(scratch, names[i]), &whole);
        candidates[i].base = str_upper(arena, words);
        candidates[i].level = whole && !is_reserved(candidates[i].base, reserved) ? 0 : 1;
        candidates[i].plain = strcmp(str_lower(scratch, words), names[i]) == 0;
    }
    do {
        for (size_t i = 0; i < count; i++) {
            spelled[i] = spell(arena, names[i], candidates[i], reserved);
        }
    } while (separate(scratch, spelled, candidates, count));
    arena_destroy(scratch);
    return spelled;
}

bool ident_is_runtime_prefix(Arena *arena, const char *id) {
    Str lower = str_of(str_lower(arena, str_of(id)));
    return str_is(lower, "animc") || str_starts_with(lower, "animc_");
}

const char *ident_from_stem(Arena *arena, const char *stem) {
    if (ident_is_valid(str_of(stem)) && stem[0] != '_' && !ident_is_runtime_prefix(arena, stem)) {
        return stem;
    }
    bool whole = false;
    Str words = ascii_words(arena, stem, &whole);
    bool needs_head =
        words.length == 0 || is_digit(words.data[0]) || ident_is_runtime_prefix(arena, words.data);
    Buf out = buf_new(arena);
    buf_printf(&out, "%s%s%s", needs_head ? "asset" : "", needs_head && words.length ? "_" : "",
               words.data);
    if (!whole) {
        // Folded, since macOS may hand back another composition of the same name.
        buf_printf(&out, "_%08x", hash32(str_of(unicode_fold(arena, str_of(stem)))));
    }
    return buf_text(&out);
}
