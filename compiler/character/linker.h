// What the files of the link pass share. link.c runs them in the order of this header.
#ifndef ANIMC_CHARACTER_LINKER_H
#define ANIMC_CHARACTER_LINKER_H

#include "base/diag.h"
#include "base/symbols.h"
#include "character/character.h"
#include "graph/draft.h"

// The statements of a motion's block that may stand only once. Each may be NULL.
typedef struct MotionBlock {
    const CharacterStatement *motion; // NULL for a motion of a .moa that has no block
    const CharacterStatement *clip;
    const CharacterStatement *frames;
    const CharacterStatement *speed;
    const CharacterStatement *loop;
    const CharacterStatement *root;
} MotionBlock;

// The frames on which one cell of a sprite's clip is shown. A cell that stretching squeezes out
// has the frame that is shown in its place.
typedef struct CellFrames {
    uint32_t first;
    uint32_t last;
} CellFrames;

typedef struct LinkedMotion {
    MotionBlock block;
    const CellFrames *cells; // by cell of its clip; NULL unless that is a sprite's
    uint32_t cell_count;
    bool is_faulty; // its clip or length was reported, so what rests on them is no news
} LinkedMotion;

// The clips of one name.
typedef struct Namesakes {
    const SourceClip *first;
    const SourceClip *second; // NULL unless the name is ambiguous
    uint32_t count;
} Namesakes;

typedef struct Linker {
    Context *context;
    const CharacterOutline *outline;
    const CharacterSettings *settings;
    Character *character;

    Names clip_names;
    VEC(Namesakes) namesakes; // by clip name
    Names bone_names;
    VEC(uint32_t) bones; // by bone name
    bool art_failed;     // a file with clips could not be read, so a missing clip is no news

    GraphDraft draft;
    const Names *motion_names;  // the outline's, or those of the .moa; NULL if that failed
    LinkedMotion *motions;      // by motion of the draft
    VEC(CharacterMotion) shown; // the same
    Names event_names;          // by event of the draft
} Linker;

// ---- art.c: the files that have clips ----

// `motion_files` are those that the rows of a .moa name. Their clips come last, and have no names.
void link_art(Linker *linker, const ModelFile *motion_files, size_t count);
void link_add_clip(Linker *linker, SourceClip clip);
// The clip of this name, or NULL. One that is ambiguous is reported, and the first is given.
const SourceClip *link_find_clip(Linker *linker, Str name, Span named_at);
// Reports that there is no such clip.
void link_report_clip(Linker *linker, CharacterWord name);
// A bone by its name or number, or NAME_NONE after reporting.
uint32_t link_find_bone(Linker *linker, CharacterWord name);

// ---- motions.c: what each motion shows, and for how long ----

void link_motions(Linker *linker);
MotionBlock link_read_block(Linker *linker, const CharacterStatement *motion);
// Makes room for this many motions.
void link_start_motions(Linker *linker, size_t count);
// Gives a motion that is in the draft its clip and root, and its cells if it has a length.
void link_show_clip(Linker *linker, uint32_t number, const SourceClip *clip, ClipTiming timing);
// The length, loop and jump frame that a clip has by itself, or with what `timing` overrules.
ClipRow link_measure_clip(const Linker *linker, const SourceClip *clip, ClipTiming timing);

// ---- base_graph.c: in place of the above, the motions of `graph "F.moa"` ----

// Calls link_art itself, since the rows name files.
void link_base_graph(Linker *linker);

// ---- cells.c: a sprite's clips, in the ticks of the motions that show them ----

ClipRow link_measure_sprite(const Linker *linker, uint32_t clip, ClipTiming timing);
// Fills in the motion's cells.
void link_time_cells(Linker *linker, uint32_t motion);

// ---- frames.c: windows and frames, which may count cells ----

DraftWindow link_window(Linker *linker, uint32_t motion, CharacterWindow window);
uint32_t link_frame(Linker *linker, uint32_t motion, CharacterFrame frame);
// The cues and boxes of a motion's block.
void link_cues_and_boxes(Linker *linker, uint32_t motion);

// ---- rules.c: events, flags, groups and rules ----

void link_rules(Linker *linker);

// ---- names.c ----

// Records the reference, and reports a name that is not of this kind. Then it gives NAME_NONE.
uint32_t link_name(Linker *linker, SymbolKind kind, CharacterWord name);
// The same where either a motion or a group may stand.
DraftMember link_member(Linker *linker, CharacterWord name);

// ---- layers.c: masks and additive clips ----

void link_layers(Linker *linker);

// ---- choices.c: the selector ----

void link_selector(Linker *linker);

// ---- speeds.c ----

// Makes the draft anew from the resolved graph, with a copy of a motion for each speed at which
// the selector plays it. False if there is none, and the draft stays.
bool link_add_speeds(Linker *linker, const Graph *graph);

#endif
