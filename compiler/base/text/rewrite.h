// Writing an edited text back as its author's tools stored it, for `fmt` and the live editor.
#ifndef ANIMC_BASE_TEXT_REWRITE_H
#define ANIMC_BASE_TEXT_REWRITE_H

#include "base/source.h"

// The bytes of the file once its text is `text`, which is UTF-8 with LF line ends. `stored` is what
// `source` was decoded from. A line that did not change keeps its very bytes, and a new one takes
// the file's encoding and its first line end. False, with an error, if the encoding lacks a
// character of a new line.
bool source_rewrite(Context *context, const Source *source, Str stored, Str text, Str *bytes);

#endif
