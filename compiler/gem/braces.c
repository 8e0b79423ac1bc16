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
    bool leads; // first on its line
} Brace;

typedef struct Level {
    uint32_t opener;
    uint32_t last_child; // the last child block that led its line
} Level;

// Closing `blamed` in front of the brace `at`, or removing `blamed`.
typedef struct Repair {
    uint32_t blamed;
    uint32_t at;
} Repair;

typedef struct Survey {
    size_t disagreements;
    uint32_t stray;    // the first '}' that closes nothing
    uint32_t unclosed; // the outermost '{' left open
    uint32_t innermost;
} Survey;

typedef struct Layout {
    Arena *arena;
    VEC(Brace) braces; // ends with one that stands for the end of the file
    VEC(Level) levels;
    VEC(Repair) candidates;
    Survey fault; // what the candidates are to repair
    bool collecting;
    size_t work;
} Layout;

static bool find_braces(Layout *layout, const Source *source) {
    uint32_t indent = 0;
    const char *previous = source->text;
    for (GemToken token = gem_lex(previous); token.kind != GEM_TOKEN_END;
         token = gem_lex(previous)) {
        const char *line = token.begin;
        while (line > previous && line[-1] != '\n') {
            line--;
        }
        bool leads = line > previous || line == source->text;
        if (leads) {
            for (indent = 0; line < token.begin; line++) {
                indent += *line == '\t' ? TAB_WIDTH - indent % TAB_WIDTH : (*line & 0xC0) != 0x80;
            }
        }
        bool opens = token.kind == GEM_TOKEN_OPEN_BRACE || token.kind == GEM_TOKEN_OPEN_DISABLED;
        if (opens || token.kind == GEM_TOKEN_CLOSE_BRACE) {
            if (layout->braces.count == MAX_BRACES) {
                return false;
            }
            Brace brace = {(uint32_t)(token.begin - source->text), indent, 0, false, opens, leads};
            VEC_PUSH(layout->arena, &layout->braces, brace);
        }
        previous = token.end;
    }
    VEC_PUSH(layout->arena, &layout->braces, (Brace){.offset = source->length, .removed = true});
    return true;
}

// A missing '}' lies inside the outermost block left open; an extra one lies before the stray.
static void disagree(Layout *layout, Survey *survey, Repair repair, bool missing) {
    survey->disagreements++;
    if (!layout->collecting || missing != (layout->fault.stray == NO_BRACE)) {
        return;
    }
    if (missing ? repair.blamed >= layout->fault.unclosed : repair.blamed <= layout->fault.stray) {
        VEC_PUSH(layout->arena, &layout->candidates, repair);
    }
}

static void survey_opener(Layout *layout, Survey *survey, uint32_t at, uint32_t last_closer) {
    const Brace *braces = layout->braces.items;
    Level *level = &VEC_LAST(&layout->levels);
    if (braces[at].leads) {
        if (level->opener != NO_BRACE && braces[at].indent <= braces[level->opener].indent) {
            disagree(layout, survey, (Repair){level->opener, at}, true);
        } else if (level->last_child != NO_BRACE &&
                   braces[at].indent > braces[level->last_child].indent) {
            disagree(layout, survey, (Repair){last_closer, at}, false);
        }
        level->last_child = at;
    }
    VEC_PUSH(layout->arena, &layout->levels, (Level){at, NO_BRACE});
}

static void survey_closer(Layout *layout, Survey *survey, uint32_t at, uint32_t last_closer) {
    const Brace *braces = layout->braces.items;
    uint32_t opener = VEC_LAST(&layout->levels).opener;
    if (opener == NO_BRACE) {
        survey->stray = survey->stray == NO_BRACE ? at : survey->stray;
    } else {
        layout->levels.count--;
    }
    if (!braces[at].leads) {
        if (opener != NO_BRACE && braces[at].indent > braces[opener].indent) {
            disagree(layout, survey, (Repair){at, at}, false);
        }
    } else if (opener == NO_BRACE) {
        disagree(layout, survey, (Repair){last_closer, at}, false);
    } else if (braces[at].indent != braces[opener].indent) {
        bool missing = braces[at].indent < braces[opener].indent;
        disagree(layout, survey, (Repair){missing ? opener : at, at}, missing);
    }
}

static Survey take_survey(Layout *layout) {
    Survey survey = {0, NO_BRACE, NO_BRACE, NO_BRACE};
    uint32_t last_closer = NO_BRACE;
    layout->levels.count = 0;
    VEC_PUSH(layout->arena, &layout->levels, (Level){NO_BRACE, NO_BRACE});
    for (uint32_t at = 0; at < layout->braces.count; at++) {
        const Brace *brace = &layout->braces.items[at];
        for (unsigned i = 0; i < brace->closes_before && layout->levels.count > 1; i++) {
            layout->levels.count--;
        }
        if (brace->removed) {
            continue;
        }
        if (brace->opens) {
            survey_opener(layout, &survey, at, last_closer);
        } else {
            survey_closer(layout, &survey, at, last_closer);
            last_closer = at;
        }
    }
    if (layout->levels.count > 1) {
        survey.unclosed = layout->levels.items[1].opener;
        survey.innermost = VEC_LAST(&layout->levels).opener;
    }
    layout->work += layout->braces.count;
    return survey;
}

static void apply(Layout *layout, Repair repair, bool on) {
    if (layout->fault.stray != NO_BRACE) {
        layout->braces.items[repair.blamed].removed = on;
    } else if (on) {
        layout->braces.items[repair.at].closes_before++;
    } else {
        layout->braces.items[repair.at].closes_before--;
    }
}

static size_t try_repair(Layout *layout, Repair repair) {
    apply(layout, repair, true);
    size_t disagreements = take_survey(layout).disagreements;
    apply(layout, repair, false);
    return disagreements;
}

static Repair best_repair(Layout *layout) {
    bool missing = layout->fault.stray == NO_BRACE;
    layout->candidates.count = 0;
    layout->collecting = true;
    take_survey(layout);
    layout->collecting = false;

    // Without better evidence, the place where counting notices.
    Repair best = {layout->fault.stray, layout->fault.stray};
    if (missing) {
        best = (Repair){layout->fault.innermost, (uint32_t)layout->braces.count - 1};
    }
    size_t fewest = try_repair(layout, best);
    size_t count = layout->candidates.count;
    for (size_t i = 0; i < count && i < MAX_CANDIDATES && layout->work < WORK_BUDGET; i++) {
        Repair repair = layout->candidates.items[missing ? i : count - 1 - i];
        size_t disagreements = try_repair(layout, repair);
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

bool gem_blame_braces(Context *context, const Source *source, const Origin *origin) {
    Layout layout = {.arena = context->arena};
    if (!find_braces(&layout, source)) {
        return false;
    }
    size_t repairs = 0;
    for (; repairs < MAX_REPAIRS && layout.work < WORK_BUDGET; repairs++) {
        layout.fault = take_survey(&layout);
        bool missing = layout.fault.stray == NO_BRACE;
        if (missing && layout.fault.unclosed == NO_BRACE) {
            break;
        }
        Repair repair = best_repair(&layout);
        apply(&layout, repair, true);
        const Brace *braces = layout.braces.items;
        gem_report_brace(context, (Span){source, braces[repair.blamed].offset, 1, origin}, missing);
        if (missing && repair.at + 1 < layout.braces.count) {
            diag_note(context, span_at(source, braces[repair.at].offset, 1),
                      "going by the indentation, its '}' belongs before this");
        } else if (!missing && repair.blamed != layout.fault.stray) {
            diag_note(context, span_at(source, braces[layout.fault.stray].offset, 1),
                      "that is going by the indentation; the count runs out here");
        }
    }
    return repairs > 0;
}
