// `animc convert`: prints a graph that was written as rows, as a character file.
#ifndef ANIMC_CHARACTER_CONVERT_H
#define ANIMC_CHARACTER_CONVERT_H

#include "graph/graph.h"

// All zeroes gives a file that names no other, with each motion's length written in.
typedef struct ConvertSettings {
    bool with_clips;   // name the motions' files instead, which then give the lengths
    const char *bones; // the path of a table of bones as the file should spell it, or NULL
    Names unmeasured;  // motions whose lengths in the graph are stand-ins, and are left out
} ConvertSettings;

void character_convert(Arena *arena, const Graph *graph, ConvertSettings settings, Buf *out);

#endif
