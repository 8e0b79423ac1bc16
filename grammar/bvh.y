// The grammar of a BVH file: a tree of joints, and then a number for each channel on each frame.

%name bvh_grammar
%token_prefix BVH_
%token_type { Str }
%extra_argument { BvhParse *parse }
// Three entries for each level of BVH_MAX_DEPTH, which bvh_open_joint enforces, and some to spare.
%stack_size 800

%include {
#include "formats/bvh/syntax.h"
}

%syntax_error { bvh_syntax_error(parse, yymajor, TOKEN); }

file ::= HIERARCHY root body motion numbers.

root ::= ROOT NAME(name) OPEN. { bvh_open_joint(parse, name); }
joint ::= JOINT NAME(name) OPEN. { bvh_open_joint(parse, name); }
body ::= layout children CLOSE. { bvh_close_joint(parse); }

layout ::= offset.
layout ::= offset channels.
layout ::= channels offset.

offset ::= OFFSET NUMBER(x) NUMBER(y) NUMBER(z). { bvh_offset(parse, x, y, z); }

channels ::= CHANNELS NUMBER(count) channel_list. { bvh_count_channels(parse, count); }
channel_list ::= .
channel_list ::= channel_list POSITION(word). { bvh_channel(parse, word, false); }
channel_list ::= channel_list ROTATION(word). { bvh_channel(parse, word, true); }

children ::= .
children ::= children joint body.
children ::= children END_SITE(site) site_name OPEN OFFSET NUMBER(x) NUMBER(y) NUMBER(z) CLOSE. {
    bvh_end_site(parse, site, x, y, z);
}

// Some tools write a name here, which means nothing.
site_name ::= .
site_name ::= NAME.

motion ::= MOTION FRAMES NUMBER(count) FRAME_TIME NUMBER(time). { bvh_motion(parse, count, time); }

numbers ::= .
numbers ::= numbers NUMBER(number). { bvh_number(parse, number); }
