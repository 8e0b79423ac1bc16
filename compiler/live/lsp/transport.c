// Reads and writes the frames of messages.
#include "live/lsp/transport.h"

#include <string.h>

enum {
    LONGEST_LINE = 1024, // of a longer one only the end is kept, where a header may have begun
    KEPT_LINE_END = 64,
    READ_BYTES = 16 * 1024
};

static const char length_header[] = "content-length:";

typedef struct HeaderLine {
    char text[LONGEST_LINE + 1]; // in lower case, without its line end
    size_t length;
} HeaderLine;

// False at the end of the input.
static bool read_line(FILE *in, HeaderLine *line) {
    line->length = 0;
    int byte = 0;
    while ((byte = getc(in)) != EOF && byte != '\n') {
        if (line->length == LONGEST_LINE) {
            memmove(line->text, line->text + LONGEST_LINE - KEPT_LINE_END, KEPT_LINE_END);
            line->length = KEPT_LINE_END;
        }
        byte = byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
        line->text[line->length++] = (char)(byte != '\0' ? byte : '?');
    }
    line->length -= line->length > 0 && line->text[line->length - 1] == '\r';
    line->text[line->length] = '\0';
    return byte != EOF;
}

static const char *last_length_header(const HeaderLine *line) {
    const char *last = NULL;
    for (const char *at = line->text; (at = strstr(at, length_header)) != NULL; at++) {
        last = at;
    }
    return last;
}

static bool is_header(const HeaderLine *line) {
    size_t name_length = strspn(line->text, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    return name_length > 0 && line->text[name_length] == ':';
}

// Memory is taken as the bytes arrive, so a wrong length costs none.
static bool read_body(Arena *arena, FILE *in, size_t length, Str *body) {
    Buf bytes = buf_new(arena);
    char piece[READ_BYTES];
    while (bytes.length < length) {
        size_t wanted = length - bytes.length < sizeof piece ? length - bytes.length : sizeof piece;
        size_t count = fread(piece, 1, wanted, in);
        if (count == 0) {
            return false;
        }
        buf_append(&bytes, (Str){piece, count});
    }
    *body = (Str){buf_text(&bytes), length};
    return true;
}

static const char *read_length(const char *header, int64_t *length) {
    if (!str_to_integer(str_trim(str_of(header + strlen(length_header))), length) || *length < 0) {
        return "Content-Length must be a number of bytes";
    }
    return *length > (int64_t)LSP_MAX_MESSAGE_BYTES ? "a message cannot be longer than 128 MiB"
                                                    : NULL;
}

LspFrame lsp_read_frame(Arena *arena, FILE *in, bool *is_lost) {
    LspFrame frame = {0};
    int64_t length = -1;
    bool has_headers = false;
    for (HeaderLine line; read_line(in, &line);) {
        const char *header = last_length_header(&line);
        if (line.length == 0 && length >= 0) {
            *is_lost = false;
            frame.has_body = read_body(arena, in, (size_t)length, &frame.body);
            frame.fault = frame.has_body ? frame.fault : "the input ends inside a message";
            return frame;
        }
        const char *fault = header ? read_length(header, &length) : NULL;
        if (!fault && !*is_lost && line.length == 0 && has_headers) {
            fault = "a message needs the header Content-Length";
        } else if (!fault && !*is_lost && line.length > 0 && !is_header(&line)) {
            frame.fault = "expected a header such as Content-Length";
            fault = length < 0 ? frame.fault : NULL;
        }
        if (fault) {
            *is_lost = true;
            return (LspFrame){.fault = fault};
        }
        has_headers |= line.length > 0;
    }
    return (LspFrame){0};
}

void lsp_write_frame(Stream *out, Str body) {
    buf_printf(&out->buf, "Content-Length: %zu\r\n\r\n", body.length);
    buf_append(&out->buf, body);
    stream_flush(out);
}
