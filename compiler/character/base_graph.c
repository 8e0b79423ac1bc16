// `graph "F.moa"`: the motions and rules are that file's, and the character adds what they show.
//
// The .moa's own passes need each motion's length, which may come from a clip that the character
// names. So its rows are read first, then the art, and the lengths reach those passes as a table.
#include "character/linker.h"
#include "character/moa_rows.h"

#include <string.h>

// A motion's row in the .moa.
typedef struct Row {
    const char *path; // of the file that it names; NULL if that is missing or not needed
    Span file_span;
    MotionBlock block;
    const SourceClip *clip;
} Row;

typedef struct Base {
    Linker *linker;
    const Source *source;
    Names names; // by row
    VEC(Row) rows;
} Base;

static void refuse(Linker *linker, const CharacterStatement *statement) {
    diag_error(linker->context, statement->keyword.span, "conflict",
               "%s cannot be added to a graph that comes from a .moa",
               statement->kind == CHARACTER_RULE ? "a rule"
                                                 : str_format(linker->context->arena, "'%.*s'",
                                                              STR_ARG(statement->keyword.text)));
    diag_note(linker->context, linker->outline->graph->span,
              "beside this, a motion takes only clip, root, cue and box; 'animc convert' prints "
              "the graph as a character file, to which anything can be added");
}

static void refuse_all(Linker *linker, const CharacterStatements *statements) {
    for (size_t i = 0; i < statements->count; i++) {
        refuse(linker, statements->items[i]);
    }
}

static void refuse_rules(Linker *linker) {
    const CharacterOutline *outline = linker->outline;
    refuse_all(linker, &outline->flags.statements);
    refuse_all(linker, &outline->groups.statements);
    refuse_all(linker, &outline->shared_rules);
    if (outline->start != NULL) {
        refuse(linker, outline->start);
    }
    for (size_t i = 0; i < outline->motions.statements.count; i++) {
        const CharacterStatements *body = &outline->motions.statements.items[i]->body;
        for (size_t j = 0; j < body->count; j++) {
            CharacterStatementKind kind = body->items[j]->kind;
            if (kind == CHARACTER_FRAMES || kind == CHARACTER_SPEED || kind == CHARACTER_LOOP ||
                kind == CHARACTER_RULE) {
                refuse(linker, body->items[j]);
            }
        }
    }
}

// Whether the files that the rows name are compiled in, as under --poses.
static bool wants_poses(const Linker *linker) {
    const MoaSettings *settings = &linker->settings->graph;
    return linker->outline->model != NULL || linker->outline->animations.count > 0 ||
           settings->poses || settings->bones != NULL;
}

static void read_rows(Base *base) {
    Context *context = base->linker->context;
    MoaRows rows = character_read_moa_rows(context, base->source, wants_poses(base->linker));
    base->names = rows.names;
    for (size_t i = 0; i < rows.files.count; i++) {
        ModelFile file = rows.files.items[i];
        VEC_PUSH(context->arena, &base->rows, (Row){.path = file.path, .file_span = file.named_at});
    }
}

static void read_blocks(Base *base) {
    Linker *linker = base->linker;
    const Declarations *blocks = &linker->outline->motions;
    linker->motion_names = base->rows.count > 0 ? &base->names : NULL;
    for (size_t i = 0; i < blocks->words.count; i++) {
        uint32_t row = link_name(linker, SYMBOL_MOTION, blocks->words.items[i]);
        if (row != NAME_NONE) {
            base->rows.items[row].block = link_read_block(linker, blocks->statements.items[i]);
        }
    }
}

static void read_art(Base *base) {
    VEC(ModelFile) files = {0};
    for (const Row *row = base->rows.items; row < base->rows.items + base->rows.count; row++) {
        if (row->path != NULL && row->block.clip == NULL) {
            VEC_PUSH(base->linker->context->arena, &files, (ModelFile){row->path, row->file_span});
        }
    }
    link_art(base->linker, files.items, files.count);
}

// By path: the first clip that came from each file.
typedef struct FileClips {
    Names paths;
    VEC(uint32_t) first_clips;
} FileClips;

static FileClips index_files(Arena *arena, const ClipSet *set) {
    FileClips files = {0};
    for (uint32_t i = 0; set != NULL && i < set->clips.count; i++) {
        const Source *source = set->clips.items[i].span.source;
        bool added = false;
        names_add(arena, &files.paths, str_of(source != NULL ? source->path : ""), &added);
        if (added) {
            VEC_PUSH(arena, &files.first_clips, i);
        }
    }
    return files;
}

// Of a file with several clips, a row takes that of its motion's name, else the first.
static const SourceClip *clip_of_file(Linker *linker, const FileClips *files, const char *path,
                                      const char *motion) {
    uint32_t file = names_find(&files->paths, str_of(path));
    if (file == NAME_NONE) {
        return NULL;
    }
    const ClipSet *set = linker->character->bone_clips;
    const Clip *clips = set->clips.items;
    uint32_t first = files->first_clips.items[file];
    uint32_t chosen = first;
    for (uint32_t i = first;
         i < set->clips.count && clips[i].span.source == clips[first].span.source; i++) {
        chosen = strcmp(clips[i].name, motion) == 0 ? i : chosen;
    }
    SourceClip clip = {clips[chosen].name, clips[chosen].span, false, chosen};
    return arena_copy(linker->context->arena, &clip, 1, sizeof clip);
}

// A motion shows the clip that its block names, else the one of its own name, else its row's file.
static void choose_clips(Base *base) {
    Linker *linker = base->linker;
    FileClips files = index_files(linker->context->arena, linker->character->bone_clips);
    for (uint32_t i = 0; i < base->rows.count; i++) {
        Row *row = &base->rows.items[i];
        const char *name = names_text(&base->names, i);
        if (row->block.clip != NULL) {
            CharacterWord word = row->block.clip->words.items[0];
            symbol_refer(linker->context, SYMBOL_CLIP, word.text, word.span);
            row->clip = link_find_clip(linker, word.text, word.span);
            if (row->clip == NULL) {
                link_report_clip(linker, word);
                linker->art_failed = true;
            }
            continue;
        }
        row->clip = link_find_clip(linker, str_of(name), row->file_span);
        if (row->clip == NULL && row->path != NULL) {
            row->clip = clip_of_file(linker, &files, row->path, name);
        }
    }
}

// The user's table, with what it leaves open filled in from the chosen clips. A sprite has no loop
// of its own, so there the row's file still gives it.
static const ClipTable *table_of_lengths(const Base *base) {
    Linker *linker = base->linker;
    Arena *arena = linker->context->arena;
    const ClipTable *given = linker->settings->graph.clips;
    ClipTable *table = ARENA_NEW(arena, ClipTable);
    for (uint32_t i = 0; i < base->rows.count; i++) {
        const Row *row = &base->rows.items[i];
        Str name = base->names.list.items[i];
        uint32_t number = given != NULL ? names_find(&given->names, name) : NAME_NONE;
        ClipRow entry = number != NAME_NONE ? given->rows.items[number]
                                            : (ClipRow){row->file_span, .loop = LOOP_CLAMP};
        if (row->clip != NULL) {
            ClipTiming timing = {.rate = linker->character->rate,
                                 .loop = entry.has_loop ? entry.loop : 0};
            ClipRow own = link_measure_clip(linker, row->clip, timing);
            entry.frames = entry.frames > 0 ? entry.frames : own.frames;
            entry.jump = entry.has_loop ? entry.jump : own.jump;
            entry.loop = own.loop;
            entry.has_loop |= !row->clip->is_sprite;
        }
        if (entry.frames > CLIP_MAX_FRAMES) {
            diag_error(linker->context, row->file_span, "too-many",
                       "the motion '%s' is longer than the limit of %d frames", name.data,
                       CLIP_MAX_FRAMES);
            entry.frames = CLIP_MAX_FRAMES;
        }
        names_add(arena, &table->names, name, NULL);
        VEC_PUSH(arena, &table->rows, entry);
    }
    return table;
}

// `event` statements name the .moa's numbers, as a table of events does.
static const EventTable *table_of_events(Linker *linker) {
    Context *context = linker->context;
    const CharacterOutline *outline = linker->outline;
    const EventTable *given = linker->settings->graph.events;
    if (outline->event_items.count == 0) {
        return given;
    }
    if (given != NULL) {
        diag_error(context, outline->events.words.items[0].span, "conflict",
                   "the events of a .moa are named by 'event' or by a table, not by both");
    }
    EventTable *table = ARENA_NEW(context->arena, EventTable);
    Names numbers = {0};
    for (size_t i = 0; i < outline->event_items.count; i++) {
        CharacterItem item = outline->event_items.items[i];
        if (!character_has(item.number) || character_has(item.buffer)) {
            diag_error(context, item.name.span, "conflict",
                       "an event of a .moa needs its number, and cannot have a buffer");
            diag_note(context, (Span){0}, "for example: event %.*s = 4",
                      STR_ARG(span_text(item.name.span)));
            return NULL;
        }
        EventRow row = {item.name.span,
                        (uint32_t)character_integer(context, item.number, "an event's number", 1,
                                                    GRAPH_MAX_EVENT)};
        bool added = false;
        names_add(context->arena, &numbers, (Str){(const char *)&row.number, sizeof row.number},
                  &added);
        if (!added) {
            diag_error(context, item.number.span, "duplicate", "two events have the number %u",
                       (unsigned)row.number);
            return NULL;
        }
        names_add(context->arena, &table->names, item.name.text, NULL);
        VEC_PUSH(context->arena, &table->rows, row);
    }
    return table;
}

static const Graph *load_graph(const Base *base) {
    Linker *linker = base->linker;
    MoaSettings settings = linker->settings->graph;
    settings.poses = false;
    settings.clips = table_of_lengths(base);
    settings.clips_failed |= linker->art_failed;
    settings.events = table_of_events(linker);
    if (linker->outline->blend != NULL && settings.fill == 0) {
        settings.fill =
            (uint32_t)character_integer(linker->context, linker->outline->blend->words.items[0],
                                        "the blend of a .moa", 1, GRAPH_MAX_FILL);
    }
    return moa_load_source(linker->context, base->source, &settings);
}

static void add_motion(const Base *base, const Graph *graph, uint32_t number) {
    Linker *linker = base->linker;
    const Row *row = &base->rows.items[number];
    const GraphMotion *motion = &graph->motions[number];
    linker->motions[number].block = row->block;
    linker->motions[number].is_faulty = linker->art_failed;
    linker->draft.motions.items[number] = (DraftMotion){.name = motion->name,
                                                        .span = motion->span,
                                                        .frames = motion->frames,
                                                        .loop = motion->loop,
                                                        .jump = motion->jump};
    // As under --poses, a clip that counts frames is not stretched to a table's length.
    ClipTiming timing = {.rate = linker->character->rate, .frames = motion->frames};
    if (row->clip != NULL && !row->clip->is_sprite &&
        linker->character->bone_clips->clips.items[row->clip->number].ticks_per_second == 0) {
        timing.frames = 0;
    }
    link_show_clip(linker, number, row->clip, timing);
    if (row->clip == NULL && wants_poses(linker) && !linker->art_failed) {
        diag_error(linker->context, row->file_span, "missing-poses",
                   "the motion '%s' has no clip: its file is missing, and no clip has its name",
                   motion->name);
    }
}

void link_base_graph(Linker *linker) {
    Context *context = linker->context;
    CharacterWord written = linker->outline->graph->words.items[0];
    const char *path = character_find_path(context, written);
    Base base = {.linker = linker};
    TextRules rules = {.home_encoding = MOA_HOME_ENCODING};
    base.source = path != NULL ? source_load(context, path, written.span, rules) : NULL;
    refuse_rules(linker);
    if (base.source != NULL) {
        read_rows(&base);
    }
    read_blocks(&base);
    read_art(&base);
    choose_clips(&base);
    const Graph *graph = base.source != NULL ? load_graph(&base) : NULL;
    linker->motion_names = graph != NULL ? &graph->motion_names : NULL;
    if (graph != NULL) {
        linker->draft.base = graph;
        link_start_motions(linker, graph->motion_count);
        for (uint32_t i = 0; i < graph->motion_count; i++) {
            add_motion(&base, graph, i);
        }
    }
}
