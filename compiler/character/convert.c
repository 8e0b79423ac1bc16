// Says a graph's branches as rules, in the way that a person would.
//
// A common branch becomes a `from` rule, and the motions that forbid it its exceptions. Each window
// becomes a rule of its motion. Rows that can never fire are kept as comments.
#include "character/convert.h"

#include "base/system/path.h"
#include "base/text/unicode.h"
#include "character/syntax.h"
#include "graph/text.h"

#include <string.h>

// A list is carried on to the next line past this column.
#define WRAP_COLUMN 90
// A list of at least this many motions gets a name if several rules have it.
#define LEAST_GROUP_SIZE 3

typedef VEC(uint32_t) MotionList;

// The motions that one or more common branches leave, or with `is_except` those that they do not.
typedef struct Sources {
    MotionList motions;
    bool is_except;
    uint32_t uses;
    const char *group; // or NULL
} Sources;

typedef struct Converter {
    Arena *arena;
    const Graph *graph;
    ConvertSettings settings;
    Buf *out;
    size_t line_start;        // where the present line starts in `out`
    const char **event_names; // by event of the graph, as written; NULL if it needs none
    bool *can_be_held;        // by motion
    VEC(Sources) sources;
    uint32_t *common_sources; // by common branch
} Converter;

static const char *motion_name(const Converter *converter, uint32_t motion) {
    return character_quote_name(converter->arena, converter->graph->motions[motion].name);
}

static const char *event_name(const Converter *converter, uint32_t number) {
    const Graph *graph = converter->graph;
    return converter->event_names[graph_find_event(graph, number) - graph->events];
}

static void start_line(Converter *converter, const char *text) {
    converter->line_start = converter->out->length;
    buf_put(converter->out, text);
}

static void put_listed(Converter *converter, size_t index, const char *item) {
    Buf *out = converter->out;
    Str line = {out->data + converter->line_start, out->length - converter->line_start};
    if (index > 0 && unicode_width(line) + unicode_width(str_of(item)) >= WRAP_COLUMN) {
        buf_put(out, ",\n");
        start_line(converter, "    ");
    } else {
        buf_put(out, index > 0 ? ", " : " ");
    }
    buf_put(out, item);
}

static void put_motions(Converter *converter, MotionList motions) {
    for (size_t i = 0; i < motions.count; i++) {
        put_listed(converter, i, motion_name(converter, motions.items[i]));
    }
}

// Adds `wish`, or `wish_2`, `wish_3`... if that is taken.
static const char *take_name(Arena *arena, Names *taken, const char *wish) {
    const char *name = wish;
    bool added = false;
    for (unsigned suffix = 2; names_add(arena, taken, str_of(name), &added), !added; suffix++) {
        name = str_format(arena, "%s_%u", wish, suffix);
    }
    return character_quote_name(arena, name);
}

// ---- Events ----

// A window to its own motion only keeps later ones closed, and sets the hold. Where nothing can
// hold the motion, leaving the window out means the same.
static bool is_needless(const Converter *converter, uint32_t motion, const GraphWindow *window) {
    return window->entry.motion == motion && !converter->can_be_held[motion];
}

static void find_holds(Converter *converter) {
    const Graph *graph = converter->graph;
    converter->can_be_held = ARENA_ARRAY(converter->arena, bool, graph->motion_count);
    for (uint32_t i = 0; i < graph->window_count; i++) {
        GraphEntry entry = graph->windows[i].entry;
        bool ends = graph->motions[entry.motion].loop == LOOP_CLAMP && entry.motion != graph->idle;
        converter->can_be_held[entry.motion] |= entry.hold && ends;
    }
}

// By event: the motion that all of its rules lead to, GRAPH_NONE if it has no rule, or
// `motion_count` if they lead to several.
static const uint32_t *find_sole_targets(const Converter *converter) {
    const Graph *graph = converter->graph;
    uint32_t *targets = ARENA_ARRAY(converter->arena, uint32_t, graph->event_count);
    for (uint32_t i = 0; i < graph->event_count; i++) {
        targets[i] = GRAPH_NONE;
    }
    for (uint32_t from = 0; from < graph->motion_count; from++) {
        const GraphMotion *motion = &graph->motions[from];
        for (uint32_t i = 0; i < motion->window_count; i++) {
            const GraphWindow *window = &motion->windows[i];
            uint32_t *target = &targets[graph_find_event(graph, window->event) - graph->events];
            if (!is_needless(converter, from, window)) {
                bool agrees = *target == GRAPH_NONE || *target == window->entry.motion;
                *target = agrees ? window->entry.motion : graph->motion_count;
            }
        }
    }
    return targets;
}

// An event keeps the name that generated code gave it. One without takes that of its only target.
static void name_events(Converter *converter) {
    Arena *arena = converter->arena;
    const Graph *graph = converter->graph;
    const uint32_t *targets = find_sole_targets(converter);
    converter->event_names = ARENA_ARRAY(arena, const char *, graph->event_count);
    Names taken = {0};
    for (uint32_t i = 0; i < graph->event_count; i++) {
        if (graph->events[i].name != NULL && graph->events[i].number != 0) {
            converter->event_names[i] = take_name(arena, &taken, graph->events[i].name);
        }
    }
    for (uint32_t i = 0; i < graph->event_count; i++) {
        if (converter->event_names[i] != NULL || targets[i] == GRAPH_NONE) {
            continue;
        }
        const char *name =
            targets[i] < graph->motion_count ? graph->motions[targets[i]].name : NULL;
        if (name == NULL || names_find(&taken, str_of(name)) != NAME_NONE) {
            name = str_format(arena, "event_%u", (unsigned)graph->events[i].number);
        }
        converter->event_names[i] = take_name(arena, &taken, name);
    }
}

// The numbers are written out, since the game's code and recorded inputs rest on them.
static void put_events(Converter *converter) {
    size_t count = 0;
    for (uint32_t i = 0; i < converter->graph->event_count; i++) {
        if (converter->event_names[i] == NULL) {
            continue;
        }
        if (count == 0) {
            buf_char(converter->out, '\n');
            start_line(converter, "event");
        }
        put_listed(converter, count++,
                   str_format(converter->arena, "%s = %u", converter->event_names[i],
                              (unsigned)converter->graph->events[i].number));
    }
    buf_put(converter->out, count > 0 ? "\n" : "");
}

// ---- Common branches ----

static MotionList other_motions(const Converter *converter, MotionList motions) {
    MotionList others = {0};
    size_t at = 0;
    for (uint32_t i = 0; i < converter->graph->motion_count; i++) {
        if (at < motions.count && motions.items[at] == i) {
            at++;
        } else {
            VEC_PUSH(converter->arena, &others, i);
        }
    }
    return others;
}

// Each common branch lists the motions that forbid it or the rest, whichever are fewer.
static void find_sources(Converter *converter) {
    Arena *arena = converter->arena;
    const Graph *graph = converter->graph;
    MotionList *forbidders = ARENA_ARRAY(arena, MotionList, graph->common_count);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        for (uint32_t j = 0; j < graph->motions[i].forbid_count; j++) {
            const GraphCommon *common = graph_find_common(graph, graph->motions[i].forbids[j]);
            VEC_PUSH(arena, &forbidders[common - graph->commons], i);
        }
    }
    Names seen = {0};
    converter->common_sources = ARENA_ARRAY(arena, uint32_t, graph->common_count);
    for (uint32_t i = 0; i < graph->common_count; i++) {
        MotionList list = forbidders[i];
        Str key = {list.count > 0 ? (const char *)list.items : "", list.count * sizeof(uint32_t)};
        bool added = false;
        converter->common_sources[i] = names_add(arena, &seen, key, &added);
        if (added) {
            bool is_except = list.count * 2 <= graph->motion_count;
            Sources sources = {is_except ? list : other_motions(converter, list), is_except, 0,
                               NULL};
            VEC_PUSH(arena, &converter->sources, sources);
        }
        converter->sources.items[converter->common_sources[i]].uses++;
    }
}

static void put_groups(Converter *converter) {
    Names taken = {0};
    for (uint32_t i = 0; i < converter->graph->motion_count; i++) {
        names_add(converter->arena, &taken, str_of(converter->graph->motions[i].name), NULL);
    }
    bool is_first = true;
    for (size_t i = 0; i < converter->sources.count; i++) {
        Sources *sources = &converter->sources.items[i];
        if (sources->uses > 1 && sources->motions.count >= LEAST_GROUP_SIZE) {
            sources->group =
                take_name(converter->arena, &taken, sources->is_except ? "busy" : "free");
            buf_put(converter->out, is_first ? "\n" : "");
            start_line(converter, str_format(converter->arena, "group %s =", sources->group));
            put_motions(converter, sources->motions);
            buf_char(converter->out, '\n');
            is_first = false;
        }
    }
}

static void put_outcome(const Converter *converter, GraphEntry entry) {
    buf_printf(converter->out, " -> %s", motion_name(converter, entry.motion));
    if (entry.start > 0) {
        buf_printf(converter->out, " at %u", (unsigned)entry.start);
    }
    buf_printf(converter->out, "%s%s\n", entry.no_fill ? " cut" : "", entry.hold ? " hold" : "");
}

static void put_commons(Converter *converter) {
    const Graph *graph = converter->graph;
    buf_put(converter->out, graph->common_count > 0 ? "\n" : "");
    for (uint32_t i = 0; i < graph->common_count; i++) {
        const Sources *sources = &converter->sources.items[converter->common_sources[i]];
        const char *event = event_name(converter, graph->commons[i].event);
        if (!sources->is_except && sources->motions.count == 0) {
            buf_printf(converter->out, "# Every motion forbids the common branch on %s.\n", event);
            continue;
        }
        start_line(converter, sources->is_except ? "from all" : "from");
        buf_put(converter->out, sources->is_except && sources->motions.count > 0 ? " except" : "");
        if (sources->group != NULL) {
            put_listed(converter, 0, sources->group);
        } else {
            put_motions(converter, sources->motions);
        }
        buf_printf(converter->out, " on %s", event);
        put_outcome(converter, graph->commons[i].entry);
    }
}

// ---- Motions ----

static void put_window(const Converter *converter, uint32_t first, uint32_t last) {
    if (last == GRAPH_ALWAYS && first > 0) {
        buf_printf(converter->out, " in %u..", (unsigned)first);
    } else if (first == last) {
        buf_printf(converter->out, " in %u", (unsigned)first);
    } else if (last != GRAPH_ALWAYS && first == 0) {
        buf_printf(converter->out, " in ..%u", (unsigned)last);
    } else if (last != GRAPH_ALWAYS) {
        buf_printf(converter->out, " in %u..%u", (unsigned)first, (unsigned)last);
    }
}

static void put_timing(const Converter *converter, const GraphMotion *motion) {
    static const char *const loops[] = {
        [LOOP_STOP] = "still",
        [LOOP_CLAMP] = "once",
        [LOOP_REPEAT] = "repeat",
        [LOOP_ROUNDTRIP] = "roundtrip",
    };
    Buf *out = converter->out;
    bool has_file = converter->settings.with_clips && motion->file != NULL;
    const char *clip = has_file ? path_stem(converter->arena, motion->file->path) : motion->name;
    if (strcmp(clip, motion->name) != 0) {
        buf_printf(out, "    clip %s\n", character_quote_name(converter->arena, clip));
    }
    // A table of clips may have overruled the file.
    if (has_file && converter->graph->clips == NULL) {
        return;
    }
    if (names_find(&converter->settings.unmeasured, str_of(motion->name)) != NAME_NONE) {
        return;
    }
    buf_printf(out, "    frames %u\n", (unsigned)motion->frames);
    if (motion->loop == LOOP_JUMP) {
        buf_printf(out, "    loop repeat from %u\n", (unsigned)motion->jump);
    } else if (motion->loop != LOOP_CLAMP || has_file) {
        buf_printf(out, "    loop %s\n", loops[motion->loop]);
    }
}

static void put_dead_rows(const Converter *converter, const GraphMotion *motion) {
    const Graph *graph = converter->graph;
    for (uint32_t i = 0; i < motion->row_count; i++) {
        const GraphRow *row = &motion->rows[i];
        if (row->fate != GRAPH_ROW_LIVE) {
            buf_printf(converter->out, "    # The branch to %s on event %u never fired: %s.\n",
                       graph->motions[row->target].name, (unsigned)row->event,
                       graph_fate_text(converter->arena, graph, motion, row));
        }
    }
}

static void put_motion(Converter *converter, uint32_t number) {
    const Graph *graph = converter->graph;
    const GraphMotion *motion = &graph->motions[number];
    buf_printf(converter->out, "\nmotion %s {\n", motion_name(converter, number));
    put_timing(converter, motion);
    for (uint32_t i = 0; i < motion->window_count; i++) {
        const GraphWindow *window = &motion->windows[i];
        if (!is_needless(converter, number, window)) {
            buf_printf(converter->out, "    on %s", event_name(converter, window->event));
            put_window(converter, graph_window_first(motion, window), window->last);
            put_outcome(converter, window->entry);
        }
    }
    if (motion->ev0idle) {
        buf_printf(converter->out, "    on none -> %s\n", motion_name(converter, graph->idle));
    }
    put_dead_rows(converter, motion);
    buf_put(converter->out, "}\n");
}

static void put_files(Converter *converter) {
    const Graph *graph = converter->graph;
    Names paths = {0};
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        if (graph->motions[i].file != NULL) {
            names_add(converter->arena, &paths, str_of(graph->motions[i].file_name), NULL);
        }
    }
    start_line(converter, paths.list.count > 0 ? "animations" : "");
    for (uint32_t i = 0; i < paths.list.count; i++) {
        put_listed(converter, i, str_format(converter->arena, "\"%s\"", names_text(&paths, i)));
    }
    buf_put(converter->out, paths.list.count > 0 ? "\n" : "");
    if (converter->settings.bones != NULL) {
        buf_printf(converter->out, "bones \"%s\"\n", converter->settings.bones);
    }
}

void character_convert(Arena *arena, const Graph *graph, ConvertSettings settings, Buf *out) {
    Converter converter = {.arena = arena, .graph = graph, .settings = settings, .out = out};
    find_holds(&converter);
    name_events(&converter);
    find_sources(&converter);
    if (settings.unmeasured.list.count > 0) {
        buf_put(
            out,
            "# Some motions have no length, since their files were missing. Name the 'model' or\n"
            "# 'sprites' that has their clips, or give each its 'frames'.\n");
    }
    if (settings.with_clips) {
        put_files(&converter);
    }
    buf_printf(out, "blend %u\n", (unsigned)graph->fill);
    if (graph->idle != 0) {
        buf_printf(out, "start %s\n", motion_name(&converter, graph->idle));
    }
    put_events(&converter);
    put_groups(&converter);
    put_commons(&converter);
    for (uint32_t i = 0; i < graph->motion_count; i++) {
        put_motion(&converter, i);
    }
}
