// Opens the binary and compressed forms of a DirectX file.
//
// A binary file has the same tokens as a text one, so it is spelt out as text, and one grammar
// serves both. A list of marks leads back from the text to the byte offsets for messages.
//
//     compressed  header size block*
//     block       inflated-size stored-size "CK" deflate-data
//     binary      header token*, where a token is a 16-bit code and what that code implies
#include "base/bytes.h"
#include "base/inflate.h"
#include "base/system/files.h"
#include "formats/x/tree.h"

#include "xfile_parser.h"

enum { HEADER_AT_KIND = 8, HEADER_AT_FLOAT_BITS = 12 };

enum {
    TOKEN_NAME = 1,
    TOKEN_STRING = 2,
    TOKEN_INTEGER = 3,
    TOKEN_GUID = 5,
    TOKEN_INTEGERS = 6,
    TOKEN_FLOATS = 7,
    TOKEN_OPEN = 10,
    TOKEN_CLOSE = 11,
    TOKEN_LAST_PUNCTUATION = 20,
    TOKEN_TEMPLATE = 31,
    TOKEN_FIRST_TYPE = 40,
    TOKEN_LAST_TYPE = 52,
};

enum { GUID_BYTES = 16, BLOCK_HEADER_BYTES = 4, DEFLATE_WINDOW = 32768 };

// ---- Marks ----

static size_t offset_before(const XMarks *marks, size_t offset) {
    size_t low = 0;
    for (size_t end = marks->count; low < end;) {
        size_t middle = low + (end - low) / 2;
        if (marks->items[middle].made <= offset) {
            low = middle + 1;
        } else {
            end = middle;
        }
    }
    return low > 0 ? marks->items[low - 1].stored : 0;
}

Span x_span(const XText *text, XToken token) {
    if (!text->binary) {
        return span_between(text->source, token.begin, token.end);
    }
    size_t offset = offset_before(&text->marks, (size_t)(token.begin - text->source->text));
    return span_at(text->binary, offset, 1);
}

// ---- Compressed files ----

static bool inflate_block(ByteReader *bytes, Buf *out, XMarks *blocks) {
    const Source *file = bytes->file;
    size_t header = 0;
    size_t data = 0;
    if (!bytes_take(bytes, BLOCK_HEADER_BYTES, "a compressed block", &header) ||
        !bytes_take(bytes, bytes_u16(file, header + 2), "a compressed block", &data)) {
        return false;
    }
    Str stored = {file->text + data, bytes->at - data};
    size_t size = bytes_u16(file, header);
    size_t before = out->length;
    if (!str_starts_with(stored, "CK")) {
        bytes_fail(bytes, data, "compressed", "a compressed block should start with 'CK'");
        return false;
    }
    if (before + size > FILE_MAX_BYTES) {
        diag_error(bytes->context, span_at(file, header, 2), "limit",
                   "the file inflates to more than %zu MiB", FILE_MAX_BYTES >> 20);
        return false;
    }
    VEC_PUSH(out->arena, blocks, (XMark){(uint32_t)before, (uint32_t)header});
    buf_repeat(out, '\0', size);
    size_t window =
        before - X_HEADER_SIZE < DEFLATE_WINDOW ? before - X_HEADER_SIZE : DEFLATE_WINDOW;
    const char *fault =
        inflate_raw((Str){stored.data + 2, stored.length - 2},
                    (Str){out->data + before - window, window}, out->data + before, size);
    if (fault) {
        bytes_fail(bytes, header, "compressed", "this compressed block is damaged: %s", fault);
    }
    return !fault;
}

// The file as it would be without compression. Its stated size counts the header.
static const Source *inflate_file(Context *context, const Source *file, bool is_binary,
                                  XMarks *blocks) {
    ByteReader bytes = bytes_reader(context, file, "x");
    Buf out = buf_new(context->arena);
    buf_printf(&out, "xof 0303%s%s", is_binary ? "bin " : "txt ",
               memcmp(file->text + HEADER_AT_FLOAT_BITS, "0064", 4) == 0 ? "0064" : "0032");
    bool intact = bytes_take(&bytes, X_HEADER_SIZE + sizeof(uint32_t), "its header", NULL);
    size_t stated = intact ? bytes_u32(file, X_HEADER_SIZE) : 0;
    while (intact && out.length < stated) {
        intact = inflate_block(&bytes, &out, blocks);
    }
    Source inflated = {.path = file->path, .text = buf_text(&out), .length = (uint32_t)out.length};
    return intact ? arena_copy(context->arena, &inflated, 1, sizeof inflated) : NULL;
}

// ---- Binary files ----

typedef struct Speller {
    ByteReader bytes;
    Buf out;
    size_t float_size;
} Speller;

// Anything that the lexer would not read as one word goes in quotes.
static void spell_text(Speller *speller, bool is_name) {
    Context *context = speller->bytes.context;
    size_t length = bytes_take_count(&speller->bytes, 1, "a name's bytes");
    size_t at = 0;
    if (!bytes_take(&speller->bytes, length, "a name", &at)) {
        return;
    }
    const char *encoding = context->encoding ? context->encoding : X_HOME_ENCODING;
    const char *text = bytes_name(context->arena, speller->bytes.file, at, length, encoding);
    const char *cursor = text;
    XToken token;
    if (is_name && (*text == '\0' ||
                    (x_lex(&cursor, &token) == X_WORD && token.begin == text && *cursor == '\0'))) {
        buf_put(&speller->out, text);
        return;
    }
    buf_char(&speller->out, '"');
    for (; *text; text++) {
        buf_char(&speller->out, *text == '"' ? '\'' : *text == '\n' ? ' ' : *text);
    }
    buf_char(&speller->out, '"');
}

static void spell_numbers(Speller *speller, size_t count, bool are_floats) {
    const Source *file = speller->bytes.file;
    size_t size = are_floats ? speller->float_size : sizeof(uint32_t);
    size_t at = 0;
    for (size_t i = 0; i < count && bytes_take(&speller->bytes, size, "a number", &at); i++) {
        if (!are_floats) {
            buf_integer(&speller->out, bytes_u32(file, at));
        } else if (size == sizeof(float)) {
            buf_printf(&speller->out, "%.9g", (double)bytes_float(file, at));
        } else {
            buf_printf(&speller->out, "%.17g", bytes_double(file, at));
        }
        buf_char(&speller->out, ',');
    }
}

static void spell_guid(Speller *speller) {
    size_t at = 0;
    if (bytes_take(&speller->bytes, GUID_BYTES, "a UUID", &at)) {
        buf_char(&speller->out, '<');
        for (size_t i = 0; i < GUID_BYTES; i++) {
            buf_printf(&speller->out, "%02X", bytes_u8(speller->bytes.file, at + i));
        }
        buf_char(&speller->out, '>');
    }
}

static void spell_token(Speller *speller, size_t at) {
    ByteReader *bytes = &speller->bytes;
    unsigned code = bytes_u16(bytes->file, at);
    if (code == TOKEN_NAME || code == TOKEN_STRING) {
        spell_text(speller, code == TOKEN_NAME);
    } else if (code == TOKEN_INTEGER) {
        spell_numbers(speller, 1, false);
    } else if (code == TOKEN_INTEGERS || code == TOKEN_FLOATS) {
        size_t size = code == TOKEN_FLOATS ? speller->float_size : sizeof(uint32_t);
        spell_numbers(speller, bytes_take_count(bytes, size, "a list's numbers"),
                      code == TOKEN_FLOATS);
    } else if (code == TOKEN_GUID) {
        spell_guid(speller);
    } else if (code == TOKEN_OPEN || code == TOKEN_CLOSE) {
        buf_char(&speller->out, code == TOKEN_OPEN ? '{' : '}');
    } else if (code == TOKEN_TEMPLATE) {
        buf_put(&speller->out, "template");
    } else if ((code < TOKEN_OPEN || code > TOKEN_LAST_PUNCTUATION) &&
               (code < TOKEN_FIRST_TYPE || code > TOKEN_LAST_TYPE)) {
        bytes_fail(bytes, at, "token", "%u is no token of a binary DirectX file", code);
    }
    buf_char(&speller->out, ' ');
}

static bool only_zeroes_follow(const ByteReader *bytes) {
    size_t at = bytes->at;
    while (at < bytes->end && bytes_u8(bytes->file, at) == 0) {
        at++;
    }
    return at == bytes->end;
}

// `blocks` is empty unless the file was compressed. A mark then leads to its token's block.
static bool spell_file(Context *context, const Source *file, const XMarks *blocks, XText *text) {
    Speller speller = {.bytes = bytes_reader(context, file, "x"), .out = buf_new(context->arena)};
    bool wide = memcmp(file->text + HEADER_AT_FLOAT_BITS, "0064", 4) == 0;
    speller.float_size = wide ? sizeof(double) : sizeof(float);
    speller.bytes.at = X_HEADER_SIZE;
    buf_put(&speller.out, "xof 0303txt 0032 ");
    size_t at = 0;
    while (!only_zeroes_follow(&speller.bytes) &&
           bytes_take(&speller.bytes, sizeof(uint16_t), "a token", &at)) {
        size_t stored = blocks->count > 0 ? offset_before(blocks, at) : at;
        VEC_PUSH(context->arena, &text->marks,
                 (XMark){(uint32_t)speller.out.length, (uint32_t)stored});
        spell_token(&speller, at);
    }
    Source spelt = {.path = file->path,
                    .text = buf_text(&speller.out),
                    .length = (uint32_t)speller.out.length,
                    .encoding = context->encoding ? context->encoding : X_HOME_ENCODING};
    text->source = arena_copy(context->arena, &spelt, 1, sizeof spelt);
    return !speller.bytes.faulty;
}

bool x_open_file(Context *context, const Source *file, XText *text) {
    Str bytes = {file->text, file->length};
    bool has_header = bytes.length >= X_HEADER_SIZE && str_starts_with(bytes, "xof ");
    Str kind = has_header ? (Str){bytes.data + HEADER_AT_KIND, 4} : str_of("");
    bool is_binary = str_is(kind, "bin ") || str_is(kind, "bzip");
    bool is_compressed = str_ends_with(kind, "zip");
    *text = (XText){.binary = is_binary ? file : NULL,
                    .format = is_binary ? "DirectX binary" : "DirectX text"};
    XMarks blocks = {0};
    const Source *plain = is_compressed ? inflate_file(context, file, is_binary, &blocks) : file;
    if (!plain || is_binary) {
        return plain && spell_file(context, plain, &blocks, text);
    }
    TextRules rules = {.home_encoding = X_HOME_ENCODING, .c_comments = true, .hash_comments = true};
    text->source = source_decode(context, file->path, (Str){plain->text, plain->length}, rules);
    return text->source != NULL;
}
