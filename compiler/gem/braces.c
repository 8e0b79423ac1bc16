// Counting braces only shows that one is wrong. To find which, this tries a repair at each place
// where the nesting disagrees with the indentation, and keeps the repair that leaves the fewest
// disagreements. Careless indentation elsewhere counts against every repair alike.
#include "gem/braces.h"

#include "base/diag.h"
#include "gem/token.h"

#define TAB_WIDTH 4
#define MAX_REPAIRS 8
#define MAX_CANDIDATES 200
// Braces visited, over all trials.
#define WORK_BUDGET ((size_t)60000000)
#define MAX_BRACES ((size_t)4000000)
#define NO_BRACE UINT32_MAX

typedef struct Brace {
    uint32_t offset;
    uint32_t indent;       // of its line
    uint8_t closes_before; // repairs: this many '}' are put in front of it
    bool removed;
    bool opens;
    bool starts_line; // first on its line
} Brace;

typedef struct Level {
    uint32_t opener;
    uint32_t last_child; // the last child block that led its line
} Level;

// Closing `culprit` in front of the brace `at`, or removing `culprit`.
typedef struct Repair {
    uint32_t culprit;
    uint32_t at;
} Repair;

typedef struct Balance {
    size_t disagreements;
    uint32_t stray;    // the first '}' that closes nothing
    uint32_t unclosed; // the outermost '{' left open
    uint32_t innermost;
} Balance;

typedef struct BraceSearch {
    Arena *arena;
    VEC(Brace) braces; // ends with one that stands for the end of the file
    VEC(Level) levels;
    VEC(Repair) candidates;
    Balance fault; // what the candidates are to repair
    bool collecting;
    size_t work;
} BraceSearch;

static bool find_braces(BraceSearch *search, const Source *source) {
    uint32_t indent = 0;
    const char *previous = source->text;
    for (GemToken token = gem_lex(previous); token.kind != GEM_TOKEN_END;
         token = gem_lex(previous)) {
        const char *line = token.begin;
        while (line > previous && line[-1] != '\n') {
            line--;
        }
        bool starts_line = line > previous || line == source->text;
        if (starts_line) {
            for (indent = 0; line < token.begin; line++) {
                indent += *line == '\t' ? TAB_WIDTH - indent % TAB_WIDTH : (*line & 0xC0) != 0x80;
            }
        }
        bool opens = gem_token_opens_block(token);
        if (opens || token.kind == GEM_TOKEN_CLOSE_BRACE) {
            if (search->braces.count == MAX_BRACES) {
                return false;
            }
            Brace brace = {
                (uint32_t)(token.begin - source->text), indent, 0, false, opens, starts_line};
            VEC_PUSH(search->arena, &search->braces, brace);
        }
        previous = token.end;
    }
    VEC_PUSH(search->arena, &search->braces, (Brace){.offset = source->length, .removed = true});
    return true;
}

// A missing '}' lies inside the outermost block left open; an extra one lies before the stray.
static void count_disagreement(BraceSearch *search, Balance *balance, Repair repair, bool missing) {
    balance->disagreements++;
    if (!search->collecting || missing != (search->fault.stray == NO_BRACE)) {
        return;
    }
    if (missing ? repair.culprit >= search->fault.unclosed
                : repair.culprit <= search->fault.stray) {
        VEC_PUSH(search->arena, &search->candidates, repair);
    }
}

static void check_opener(BraceSearch *search, Balance *balance, uint32_t at, uint32_t last_closer) {
    const Brace *braces = search->braces.items;
    Level *level = &VEC_LAST(&search->levels);
    if (braces[at].starts_line) {
        if (level->opener != NO_BRACE && braces[at].indent <= braces[level->opener].indent) {
            count_disagreement(search, balance, (Repair){level->opener, at}, true);
        } else if (level->last_child != NO_BRACE &&
                   braces[at].indent > braces[level->last_child].indent) {
            count_disagreement(search, balance, (Repair){last_closer, at}, false);
        }
        level->last_child = at;
    }
    VEC_PUSH(search->arena, &search->levels, (Level){at, NO_BRACE});
}

static void check_closer(BraceSearch *search, Balance *balance, uint32_t at, uint32_t last_closer) {
    const Brace *braces = search->braces.items;
    uint32_t opener = VEC_LAST(&search->levels).opener;
    if (opener == NO_BRACE) {
        balance->stray = balance->stray == NO_BRACE ? at : balance->stray;
    } else {
        search->levels.count--;
    }
    if (!braces[at].starts_line) {
        if (opener != NO_BRACE && braces[at].indent > braces[opener].indent) {
            count_disagreement(search, balance, (Repair){at, at}, false);
        }
    } else if (opener == NO_BRACE) {
        count_disagreement(search, balance, (Repair){last_closer, at}, false);
    } else if (braces[at].indent != braces[opener].indent) {
        bool missing = braces[at].indent < braces[opener].indent;
        count_disagreement(search, balance, (Repair){missing ? opener : at, at}, missing);
    }
}

static Balance check_balance(BraceSearch *search) {
    Balance balance = {0, NO_BRACE, NO_BRACE, NO_BRACE};
    uint32_t last_closer = NO_BRACE;
    search->levels.count = 0;
    VEC_PUSH(search->arena, &search->levels, (Level){NO_BRACE, NO_BRACE});
    for (uint32_t at = 0; at < search->braces.count; at++) {
        const Brace *brace = &search->braces.items[at];
        for (unsigned i = 0; i < brace->closes_before && search->levels.count > 1; i++) {
            search->levels.count--;
        }
        if (brace->removed) {
            continue;
        }
        if (brace->opens) {
            check_opener(search, &balance, at, last_closer);
        } else {
            check_closer(search, &balance, at, last_closer);
            last_closer = at;
        }
    }
    if (search->levels.count > 1) {
        balance.unclosed = search->levels.items[1].opener;
        balance.innermost = VEC_LAST(&search->levels).opener;
    }
    search->work += search->braces.count;
    return balance;
}

static void apply(BraceSearch *search, Repair repair, bool on) {
    if (search->fault.stray != NO_BRACE) {
        search->braces.items[repair.culprit].removed = on;
    } else if (on) {
        search->braces.items[repair.at].closes_before++;
    } else {
        search->braces.items[repair.at].closes_before--;
    }
}

static size_t try_repair(BraceSearch *search, Repair repair) {
    apply(search, repair, true);
    size_t disagreements = check_balance(search).disagreements;
    apply(search, repair, false);
    return disagreements;
}

static Repair best_repair(BraceSearch *search) {
    bool missing = search->fault.stray == NO_BRACE;
    search->candidates.count = 0;
    search->collecting = true;
    check_balance(search);
    search->collecting = false;

    // Without better evidence, the place where counting notices.
    Repair best = {search->fault.stray, search->fault.stray};
    if (missing) {
        best = (Repair){search->fault.innermost, (uint32_t)search->braces.count - 1};
    }
    size_t fewest = try_repair(search, best);
    size_t count = search->candidates.count;
    for (size_t i = 0; i < count && i < MAX_CANDIDATES && search->work < WORK_BUDGET; i++) {
        Repair repair = search->candidates.items[missing ? i : count - 1 - i];
        size_t disagreements = try_repair(search, repair);
        if (disagreements < fewest) {
            fewest = disagreements;
            best = repair;
        }
    }
    return best;
}

void gem_report_brace(Context *context, Span brace, bool unclosed) {
    diag_error(context, brace, "unbalanced-brace",
               unclosed ? "unbalanced braces: this '{' is never closed"
                        : "unbalanced braces: this '}' has no '{' to close");
}

bool gem_report_unbalanced_braces(Context *context, const Source *source, const Origin *origin) {
    BraceSearch search = {.arena = context->arena};
    if (!find_braces(&search, source)) {
        return false;
    }
    size_t repairs = 0;
    for (; repairs < MAX_REPAIRS && search.work < WORK_BUDGET; repairs++) {
        search.fault = check_balance(&search);
        bool missing = search.fault.stray == NO_BRACE;
        if (missing && search.fault.unclosed == NO_BRACE) {
            break;
        }
        Repair repair = best_repair(&search);
        apply(&search, repair, true);
        const Brace *braces = search.braces.items;
        gem_report_brace(context, (Span){source, braces[repair.culprit].offset, 1, origin},
                         missing);
        if (missing && repair.at + 1 < search.braces.count) {
            diag_note(context, span_at(source, braces[repair.at].offset, 1),
                      "going by the indentation, its '}' belongs before this");
        } else if (!missing && repair.culprit != search.fault.stray) {
            diag_note(context, span_at(source, braces[search.fault.stray].offset, 1),
                      "that is going by the indentation; the count runs out here");
        }
    }
    return repairs > 0;
}
