// What grammar/dxf.re offers.
#ifndef ANIMC_FORMATS_DXF_LEXER_H
#define ANIMC_FORMATS_DXF_LEXER_H

#include "base/str.h"

typedef enum DxfLineKind {
    DXF_LINE_END,
    DXF_LINE_EMPTY,
    DXF_LINE_INTEGER,
    DXF_LINE_TEXT
} DxfLineKind;

typedef struct DxfLine {
    DxfLineKind kind;
    Str text; // without the blanks around it
} DxfLine;

// Reads one line of a decoded source, and moves past its end.
DxfLine dxf_lex(const char **position);

#endif
