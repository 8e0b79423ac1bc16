// One asset's part of the report, as a list of blocks. A language says what to show, in plain
// text and numbers, and gen/page/html.c draws it. The command adds changes, warnings and costs.
#ifndef ANIMC_REVIEW_PAGE_H
#define ANIMC_REVIEW_PAGE_H

#include "review/changes.h"
#include "review/diagram.h"

// Bytes that an asset costs in one layout, or in one part.
typedef struct Cost {
    const char *what;
    size_t bytes;
    const char *remark; // or NULL
} Cost;

typedef VEC(Cost) Costs;

// Rows at depth 0 can be folded.
typedef struct TreeRow {
    unsigned depth;
    const char *text;
    const char *detail; // dimmer text after it, or NULL
    double share;       // above 0, drawn as a percentage with a bar (1 is 100%)
    Mark mark;
} TreeRow;

// A run of ticks or calls with one outcome. Each distinct label gets a lane.
typedef struct TimelineStep {
    const char *label;
    size_t length;
    bool blending;
    const char *cause; // the event or call that began it, or NULL
} TimelineStep;

// An event of a timeline. One that did nothing is drawn as a ring.
typedef struct TimelineDot {
    size_t tick;
    const char *lane; // these lanes stand above those of the steps
    const char *text; // shown on hovering
    bool did_nothing;
} TimelineDot;

typedef struct Point {
    float x;
    float y; // grows downward
} Point;

// A polyline. Strokes of one series share a colour, and a label puts the series in the legend.
typedef struct Stroke {
    const Point *points;
    size_t count;
    unsigned series;
    const char *label;
} Stroke;

// Fitted to its strokes with one scale for x and y.
typedef struct Plot {
    const char *caption;
    bool axes; // print the ranges and mark where each stroke starts
    VEC(Stroke) strokes;
} Plot;

// A rectangle over a picture, in its pixels. It may reach beyond them. Boxes of one series share a
// colour, and a box with no size is drawn as a cross.
typedef struct PictureBox {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
    unsigned series;
    const char *label; // or NULL
} PictureBox;

typedef struct Picture {
    const char *caption;       // or NULL
    const struct Image *image; // see image/image.h; NULL leaves a gap, for what one version lacks
    VEC(PictureBox) boxes;
    Mark mark;
    bool starts_row;
} Picture;

// Frames `first` to `last` of one lane. Each distinct lane gets a row.
typedef struct LaneBar {
    const char *lane;
    size_t first;
    size_t last;
    const char *label; // written in the bar if it fits, and shown on hovering; or NULL
    unsigned series;   // bars of one series share a colour
    bool is_moment;    // drawn as a diamond on `first`
    Mark mark;
} LaneBar;

typedef enum BlockKind {
    BLOCK_TEXT,
    BLOCK_TABLE,
    BLOCK_TREE,
    BLOCK_DIAGRAM,
    BLOCK_TIMELINE,
    BLOCK_PLOTS,
    BLOCK_PICTURES,
    BLOCK_LANES,
} BlockKind;

// Only the fields of its kind are read.
typedef struct Block {
    BlockKind kind;
    const char *heading; // or NULL
    const char *text;    // a paragraph under the heading, in any kind; or NULL
    size_t columns;
    VEC(const char *) cells; // row by row, the header first
    VEC(TreeRow) rows;
    Diagram diagram;
    const char *svg; // the command has Graphviz draw the diagram, where it can
    VEC(TimelineStep) steps;
    VEC(TimelineDot) dots; // where there are any, a step's cause has no dot of its own
    VEC(Plot) plots;       // side by side
    VEC(Picture) pictures; // side by side; small ones are enlarged
    VEC(LaneBar) bars;
    size_t frame_count; // the length of the lanes
} Block;

typedef struct Page {
    VEC(Block *) blocks;
} Page;

// All that the report says of one asset.
typedef struct Section {
    const char *title;
    const char *kind;
    bool is_new;
    const Changes *changes;  // NULL without an old version
    size_t first_diagnostic; // its warnings, in the context's list
    size_t diagnostic_count;
    size_t warning_count; // also those past the limit of the list
    Costs costs;
    Page page;
} Section;

// 0xRRGGBB. A series has one colour, on the page and in rendered pictures.
uint32_t series_colour(size_t series);

Block *page_add(Arena *arena, Page *page, BlockKind kind, const char *heading);
// The same, but the block goes before the one that is now at `index`.
Block *page_insert(Arena *arena, Page *page, size_t index, BlockKind kind, const char *heading);

#endif
