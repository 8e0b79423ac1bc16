// The syntax tree of a DirectX file: nested objects, each with a type, a name and values.
// Values are only counted here. The reader that knows what they mean scans them a second time,
// which keeps the tree small beside a file that is nearly all numbers.
#ifndef ANIMC_FORMATS_X_TREE_H
#define ANIMC_FORMATS_X_TREE_H

#include "base/diag.h"

#define X_HOME_ENCODING "CP932"
#define X_HEADER_SIZE 16 // "xof 0303txt 0032"
#define X_MAX_DEPTH 256
#define X_MAX_OBJECTS 1000000
// Names become string literals, which C compilers need not take beyond 4,095 bytes.
#define X_MAX_TOKEN_BYTES 1024

typedef struct XToken {
    const char *begin;
    const char *end;
} XToken;

// Besides the parser's tokens, the lexer returns these.
enum { X_END = 0, X_BAD_CHARACTER = -1, X_OPEN_STRING = -2 };

// Reads the token at `*cursor`. Commas and semicolons count as blanks, because exporters
// disagree on how many to write.
int x_lex(const char **cursor, XToken *token);

// Ties an offset in bytes that were made from a file to the place in the file that they came from.
typedef struct XMark {
    uint32_t made;
    uint32_t stored;
} XMark;

typedef VEC(XMark) XMarks;

// A file as text, whatever form it is stored in.
typedef struct XText {
    const Source *source;
    const char *format;
    const Source *binary; // the file, if the text was spelt out from binary tokens
    XMarks marks;
} XText;

// False after an error.
bool x_open_file(Context *context, const Source *file, XText *text);
// The place in the file of a token of its text.
Span x_span(const XText *text, XToken token);

typedef struct XObject {
    XToken type; // empty in a reference, "{ name }"
    XToken name; // empty if it has none; in a reference that has only a UUID, that
    XToken guid; // all zeroes if it has none
    const char *values;
    uint32_t value_count;   // those before its first child
    const char *late_value; // the first one after a child, or NULL
    const char *end;
    struct XObject *parent;
    struct XObject *first_child;
    struct XObject *last_child;
    struct XObject *next;
    // These are set by x_resolve_references.
    const struct XObject *target; // of a reference, if it is clear
    bool is_referred_to;
    bool is_copy; // it took the place of a reference, and shares the original's children
} XObject;

// Returns an object that holds those of the top level, or NULL after an error.
XObject *x_parse(Context *context, const XText *text);
// False after an error.
bool x_resolve_references(Context *context, const XText *text, XObject *top);
// Reports a token that holds a byte which its encoding could not explain, and then gives false.
bool x_check_encoding(Context *context, const XText *text, XToken token);

// Depth first, through all objects but the children of copies. NULL after the last.
XObject *x_next_object(const XObject *object);
Str x_text(XToken token);
bool x_is(const XObject *object, const char *type);
bool x_is_reference(const XObject *object);

// ---- For the grammar's actions ----

typedef struct XParse {
    Context *context;
    const XText *text;
    XObject *open;
    size_t depth;
    size_t object_count;
    XToken heading; // a word that waits for its '{'
    bool failed;
} XParse;

XToken x_unquoted(XToken string);
void x_open(XParse *parse, XToken type, XToken name, XToken brace);
void x_close(XParse *parse, XToken brace);
void x_value(XParse *parse, XToken value);
void x_guid(XParse *parse, XToken guid);
void x_reference(XParse *parse, XToken name, XToken guid);
void x_surplus_brace(XParse *parse, XToken brace);
void x_syntax_error(XParse *parse, XToken found);

#endif
