// A BVH file as written: its joints, their channels, and the numbers of its frames.
#ifndef ANIMC_FORMATS_BVH_SYNTAX_H
#define ANIMC_FORMATS_BVH_SYNTAX_H

#include "base/diag.h"

#define BVH_MAX_DEPTH 256
#define BVH_MAX_JOINTS 65000
// Names become string literals, which C compilers need not take beyond 4,095 bytes.
#define BVH_MAX_TOKEN_BYTES 1024
// A position and a rotation for each axis.
#define BVH_MAX_CHANNELS 6

typedef struct BvhChannel {
    uint8_t axis;
    bool is_rotation;
} BvhChannel;

typedef struct BvhJoint {
    Span name;
    uint32_t parent; // an earlier joint, or NAME_NONE
    float offset[3];
    BvhChannel channels[BVH_MAX_CHANNELS];
    size_t channel_count;
    bool has_tip;
    float tip[3]; // the offset of its End Site
} BvhJoint;

typedef struct BvhSyntax {
    VEC(BvhJoint) joints;
    size_t channel_count; // of all joints
    uint32_t frame_count;
    Span frame_count_span;
    double frame_time;  // in seconds, above 0
    VEC(float) numbers; // at least channel_count for each frame
} BvhSyntax;

// False after an error.
bool bvh_parse(Context *context, const Source *source, BvhSyntax *syntax);

// ---- For the lexer and the grammar's actions ----

// Besides the parser's tokens, the lexer returns these.
enum { BVH_END_OF_FILE = 0, BVH_UNKNOWN = -1 };

// Reads the token at `*cursor`. With `wants_name`, whatever is left of the line is a name.
int bvh_lex(const char **cursor, bool wants_name, Str *token);

typedef struct BvhParse BvhParse;

void bvh_open_joint(BvhParse *parse, Str name);
void bvh_close_joint(BvhParse *parse);
void bvh_offset(BvhParse *parse, Str x, Str y, Str z);
void bvh_channel(BvhParse *parse, Str word, bool is_rotation);
void bvh_count_channels(BvhParse *parse, Str count);
void bvh_end_site(BvhParse *parse, Str site, Str x, Str y, Str z);
void bvh_motion(BvhParse *parse, Str count, Str time);
void bvh_number(BvhParse *parse, Str number);
void bvh_syntax_error(BvhParse *parse, int kind, Str found);

#endif
