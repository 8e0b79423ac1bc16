// Splits a clip into the turns and parts that splines and flat frames store, as plain numbers on
// each time of its timeline.
#ifndef ANIMC_CLIP_COMPRESS_DENSE_H
#define ANIMC_CLIP_COMPRESS_DENSE_H

#include "clip/compress/forms.h"

typedef struct DenseTrack {
    const ClipTrack *track;
    bool is_turn; // its columns are stereographic parts; else they are the channel's own floats
    size_t width;
    double *columns[4];
} DenseTrack;

// One for each track of the job. NULL if there are more parts than a table can count.
DenseTrack *dense_tracks(const Encoding *job);

// Turns a track's columns at one time into the channel's value.
void dense_value(const DenseTrack *dense, const double *columns, float *value);

// Turns and parts in the order that they are stored. Each origin is a column's.
typedef struct DenseList {
    VEC(uint16_t) turns;
    VEC(float) turn_origins[3];
    VEC(uint16_t) parts; // two numbers each
    VEC(float) part_origins;
    VEC(uint16_t) spinning;
} DenseList;

void dense_add_turn(Arena *arena, DenseList *list, const DenseTrack *dense, const float origin[3]);
void dense_add_part(Arena *arena, DenseList *list, const DenseTrack *dense, size_t column,
                    float origin);
// Whether a column that stays at `value` needs no part, since the rest pose has it.
bool dense_is_at_rest(const Encoding *job, const DenseTrack *dense, size_t column, float value);
animc_dense_targets dense_targets(const Encoding *job, const DenseList *list, Arena *out,
                                  CodedClip *coded);

#endif
