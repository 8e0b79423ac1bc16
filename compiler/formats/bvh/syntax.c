// Feeds a BVH file's tokens to the parser, builds its syntax, and checks that its rows are whole.
#include "formats/bvh/syntax.h"

#include "bvh_parser.h"
#include "clip/clip.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Made by Lemon from grammar/bvh.y.
void *bvh_grammarAlloc(void *(*allocate)(size_t));
void bvh_grammar(void *parser, int kind, Str token, BvhParse *parse);
void bvh_grammarFree(void *parser, void (*release)(void *));

// A line of numbers under MOTION.
typedef struct Row {
    const char *begin;
    const char *end;
    size_t count;
} Row;

struct BvhParse {
    Context *context;
    const Source *source;
    BvhSyntax *syntax;
    uint32_t open; // the joint whose braces are open, or NAME_NONE
    size_t depth;
    int keyword; // the last token that was no number
    size_t numbers_since_keyword;
    Row row;
    Row first_odd_row; // whose count is not the number of channels
    size_t row_count;
    bool failed; // past a syntax error the nesting is unknown, so it is the last report
};

static Span span_of(const BvhParse *parse, Str token) {
    return span_between(parse->source, token.data, token.data + token.length);
}

static float float_of(const BvhParse *parse, Str token) {
    double value = 0;
    if (!str_to_real(token, &value) || fabs(value) > FLT_MAX) {
        diag_error(parse->context, span_of(parse, token), "not-finite",
                   "'%.*s' is not a finite 32-bit number", STR_ARG(token));
        return 0;
    }
    return (float)value;
}

static BvhJoint *open_joint(const BvhParse *parse) {
    return &parse->syntax->joints.items[parse->open];
}

// ---- The hierarchy ----

void bvh_open_joint(BvhParse *parse, Str name) {
    Span span = span_of(parse, name);
    VEC_PUSH(parse->context->arena, &parse->syntax->joints,
             (BvhJoint){.name = span, .parent = parse->open});
    parse->open = (uint32_t)parse->syntax->joints.count - 1;
    if (++parse->depth > BVH_MAX_DEPTH) {
        diag_error(parse->context, span, "limit", "joints are nested more than %d deep",
                   BVH_MAX_DEPTH);
        parse->failed = true;
    } else if (parse->open >= BVH_MAX_JOINTS) {
        diag_error(parse->context, span, "limit", "there are more than %d joints", BVH_MAX_JOINTS);
        parse->failed = true;
    } else if (strstr(str_copy(parse->context->arena, name), SOURCE_REPLACEMENT) != NULL) {
        diag_error(parse->context, span, "encoding",
                   "this name is not text in %s; name the encoding with --encoding",
                   parse->source->encoding);
    }
}

void bvh_close_joint(BvhParse *parse) {
    parse->open = open_joint(parse)->parent;
    parse->depth--;
}

static void read_vector(const BvhParse *parse, const Str parts[3], float vector[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        vector[axis] = float_of(parse, parts[axis]);
    }
}

void bvh_offset(BvhParse *parse, Str x, Str y, Str z) {
    read_vector(parse, (Str[]){x, y, z}, open_joint(parse)->offset);
}

void bvh_end_site(BvhParse *parse, Str site, Str x, Str y, Str z) {
    BvhJoint *joint = open_joint(parse);
    float ignored[3];
    if (joint->has_tip) {
        diag_warning(parse->context, span_of(parse, site), "model-left-out",
                     "joint '%.*s' already has an End Site, so this one is left out",
                     STR_ARG(span_text(joint->name)));
    }
    read_vector(parse, (Str[]){x, y, z}, joint->has_tip ? ignored : joint->tip);
    joint->has_tip = true;
}

// An axis may be turned about twice, as in the order Z, X, Z, but a position has one value.
void bvh_channel(BvhParse *parse, Str word, bool is_rotation) {
    BvhJoint *joint = open_joint(parse);
    BvhChannel channel = {(uint8_t)((word.data[0] | ('a' - 'A')) - 'x'), is_rotation};
    bool repeats = false;
    for (size_t i = 0; i < joint->channel_count && !is_rotation; i++) {
        repeats |= !joint->channels[i].is_rotation && joint->channels[i].axis == channel.axis;
    }
    if (repeats || joint->channel_count == BVH_MAX_CHANNELS) {
        diag_error(parse->context, span_of(parse, word), "bvh-channels",
                   repeats ? "joint '%.*s' already has this channel"
                           : "joint '%.*s' has more than six channels",
                   STR_ARG(span_text(joint->name)));
        parse->failed = true;
        return;
    }
    joint->channels[joint->channel_count++] = channel;
    parse->syntax->channel_count++;
}

void bvh_count_channels(BvhParse *parse, Str count) {
    int64_t stated = 0;
    size_t listed = open_joint(parse)->channel_count;
    if (!parse->failed && (!str_to_integer(count, &stated) || stated != (int64_t)listed)) {
        diag_error(
            parse->context, span_of(parse, count), "bvh-channels", "the count is %.*s, but %s",
            STR_ARG(count),
            str_counted(parse->context->arena, listed, "channel follows", "channels follow"));
        parse->failed = true;
    }
}

// ---- The motion ----

void bvh_motion(BvhParse *parse, Str count, Str time) {
    const double shortest = 1e-6;
    const double longest = 1e6;
    BvhSyntax *syntax = parse->syntax;
    int64_t frames = 0;
    syntax->frame_count_span = span_of(parse, count);
    if (!str_to_integer(count, &frames) || frames < 0 || frames > CLIP_MAX_FRAMES) {
        diag_error(parse->context, syntax->frame_count_span, "bvh-frames",
                   "the number of frames must be a whole number up to %d, not %.*s",
                   CLIP_MAX_FRAMES, STR_ARG(count));
        parse->failed = true;
        return;
    }
    syntax->frame_count = (uint32_t)frames;
    bool is_number = str_to_real(time, &syntax->frame_time);
    if (is_number && frames <= 1 && syntax->frame_time == 0) {
        syntax->frame_time = 1; // a single pose takes no time
    } else if (!is_number || syntax->frame_time < shortest || syntax->frame_time > longest) {
        diag_error(parse->context, span_of(parse, time), "bvh-frame-time",
                   "the frame time must be from %g to %g seconds, not %.*s", shortest, longest,
                   STR_ARG(time));
    }
}

static void end_row(BvhParse *parse) {
    if (parse->row.count > 0 && parse->row.count != parse->syntax->channel_count &&
        parse->first_odd_row.count == 0) {
        parse->first_odd_row = parse->row;
    }
}

void bvh_number(BvhParse *parse, Str number) {
    Row *row = &parse->row;
    if (row->count == 0 || memchr(row->end, '\n', (size_t)(number.data - row->end)) != NULL) {
        end_row(parse);
        *row = (Row){.begin = number.data};
        parse->row_count++;
    }
    row->end = number.data + number.length;
    row->count++;
    float value = float_of(parse, number);
    VEC_PUSH(parse->context->arena, &parse->syntax->numbers, value);
}

// Rows may be wrapped over lines, so the total decides. Where there is a line for each frame,
// each must be whole, or a short row and a long one would cancel out and shift all between.
static void check_rows(BvhParse *parse) {
    Context *context = parse->context;
    const BvhSyntax *syntax = parse->syntax;
    size_t found = syntax->numbers.count;
    uint64_t wanted = (uint64_t)syntax->frame_count * syntax->channel_count;
    end_row(parse);
    const Row *odd = &parse->first_odd_row;
    if (odd->count > 0 && (found != wanted || parse->row_count == syntax->frame_count)) {
        diag_error(context, span_between(parse->source, odd->begin, odd->end), "bvh-row",
                   "this row has %s, but the joints have %s",
                   str_counted(context->arena, odd->count, "number", "numbers"),
                   str_counted(context->arena, syntax->channel_count, "channel", "channels"));
    } else if (found < wanted) {
        diag_error(context, syntax->frame_count_span, "bvh-frames",
                   "the file ends after %zu of these %u frames", parse->row_count,
                   (unsigned)syntax->frame_count);
    } else if (found > wanted) {
        diag_warning(context, syntax->frame_count_span, "model-left-out",
                     "the file has %zu rows, and those after these %u frames are left out",
                     parse->row_count, (unsigned)syntax->frame_count);
    }
}

// ---- Syntax errors ----

static const char *expectation(const BvhParse *parse) {
    size_t numbers = parse->numbers_since_keyword;
    const char *after_joint = parse->depth > 0 ? "JOINT, End Site or '}'" : "MOTION";
    switch (parse->keyword) {
    case BVH_END_OF_FILE:
        return "HIERARCHY, with which a BVH file starts";
    case BVH_HIERARCHY:
        return "ROOT";
    case BVH_ROOT:
    case BVH_JOINT:
        return "the joint's name";
    case BVH_NAME:
    case BVH_END_SITE:
        return "'{'";
    case BVH_OPEN:
        return "OFFSET";
    case BVH_OFFSET:
        return numbers < 3 ? "the three numbers of an OFFSET" : "CHANNELS, JOINT, End Site or '}'";
    case BVH_CHANNELS:
    case BVH_POSITION:
    case BVH_ROTATION:
        return parse->keyword == BVH_CHANNELS && numbers == 0
                   ? "the number of channels"
                   : "a channel such as Xposition or Zrotation, or else JOINT, End Site or '}'";
    case BVH_MOTION:
        return "'Frames:'";
    case BVH_FRAMES:
        return numbers == 0 ? "the number of frames" : "'Frame Time:'";
    case BVH_FRAME_TIME:
        return "a number";
    default:
        return after_joint;
    }
}

void bvh_syntax_error(BvhParse *parse, int kind, Str found) {
    Context *context = parse->context;
    Span span = span_of(parse, found);
    if (parse->failed) {
        return;
    }
    parse->failed = true;
    if (kind == BVH_ROOT && parse->syntax->joints.count > 0) {
        diag_error(context, span, "bvh-root",
                   "a second ROOT: a file can have only one skeleton, so export each by itself");
    } else if (kind == BVH_END_OF_FILE) {
        diag_error(context, span, "syntax", "the file ends early: expected %s", expectation(parse));
    } else if ((unsigned char)found.data[0] < ' ') {
        diag_error(context, span, "syntax", "unexpected character (code %d)", found.data[0]);
    } else {
        diag_error(context, span, "syntax", "expected %s, not '%.*s'", expectation(parse),
                   STR_ARG(found));
    }
}

static void feed(BvhParse *parse, void *parser) {
    const char *cursor = parse->source->text;
    int kind = BVH_END_OF_FILE;
    do {
        Str token;
        kind =
            bvh_lex(&cursor, kind == BVH_ROOT || kind == BVH_JOINT || kind == BVH_END_SITE, &token);
        if (token.length > BVH_MAX_TOKEN_BYTES) {
            diag_error(parse->context, span_of(parse, token), "limit",
                       "a name or number cannot be longer than %d bytes", BVH_MAX_TOKEN_BYTES);
            parse->failed = true;
        } else if (kind == BVH_UNKNOWN) {
            bvh_syntax_error(parse, kind, token);
        } else {
            bvh_grammar(parser, kind, token, parse);
        }
        parse->numbers_since_keyword = kind == BVH_NUMBER ? parse->numbers_since_keyword + 1 : 0;
        parse->keyword = kind == BVH_NUMBER ? parse->keyword : kind;
    } while (kind != BVH_END_OF_FILE && !parse->failed);
}

bool bvh_parse(Context *context, const Source *source, BvhSyntax *syntax) {
    size_t errors = diag_error_count(context);
    *syntax = (BvhSyntax){0};
    BvhParse parse = {.context = context, .source = source, .syntax = syntax, .open = NAME_NONE};
    void *parser = bvh_grammarAlloc(malloc);
    if (parser == NULL) {
        diag_trouble(context, "memory", "out of memory");
        return false;
    }
    feed(&parse, parser);
    bvh_grammarFree(parser, free);
    if (!parse.failed) {
        check_rows(&parse);
    }
    return diag_error_count(context) == errors;
}
