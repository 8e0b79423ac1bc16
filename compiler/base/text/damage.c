// The three kinds of damage, each known by its bytes alone.
#include "base/text/damage.h"

#include "base/diag.h"
#include "base/text/encoding.h"

#include <string.h>

enum {
    MARKER_LENGTH = 7,
    // A text is judged by its start. Random bytes hold one control character in ten.
    SAMPLE_LENGTH = 512,
    BYTES_PER_CONTROL = 16,
    LEAST_CONTROLS = 4,
};

bool damage_lfs_pointer(Context *context, const Source *source) {
    Str text = {source->text, source->length};
    if (!str_starts_with(text, "version https://git-lfs.") || !strstr(text.data, "\noid ")) {
        return false;
    }
    diag_error(context, span_at(source, 0, strcspn(text.data, "\r\n")), "lfs-pointer",
               "this is a Git LFS pointer, not the file itself; fetch that with 'git lfs pull'");
    return true;
}

static bool is_marker(const char *line, char sign) {
    size_t length = 0;
    while (line[length] == sign && length < MARKER_LENGTH) {
        length++;
    }
    return length == MARKER_LENGTH && (!line[length] || strchr(" \n", line[length]));
}

static const char *next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end ? end + 1 : NULL;
}

// Whether the next two markers after `line` are the middle and the end of a conflict.
static bool opens_whole_conflict(const char *line) {
    bool has_middle = false;
    while ((line = next_line(line)) != NULL && !is_marker(line, '<')) {
        if (is_marker(line, '>')) {
            return has_middle;
        }
        has_middle = has_middle || is_marker(line, '=');
    }
    return false;
}

// Whether a block comment is open at the end of a line, given whether one was at its start.
static bool ends_in_comment(const char *line, bool in_comment) {
    for (; *line && *line != '\n'; line++) {
        if (line[0] == (in_comment ? '*' : '/') && line[1] == (in_comment ? '/' : '*')) {
            in_comment = !in_comment;
            line++;
        }
    }
    return in_comment;
}

// A whole conflict counts anywhere. A lone marker in a comment may be a decoration.
bool damage_conflict_markers(Context *context, const Source *source, TextRules rules) {
    if (!strstr(source->text, "<<<<<<<") && !strstr(source->text, ">>>>>>>")) {
        return false;
    }
    bool found = false;
    bool in_conflict = false;
    bool in_comment = false;
    for (const char *line = source->text; line; line = next_line(line)) {
        bool opens = is_marker(line, '<');
        bool closes = is_marker(line, '>');
        bool counts = opens ? !in_comment || opens_whole_conflict(line)
                            : closes && !in_conflict && !in_comment;
        if (counts) {
            diag_error(context, span_between(source, line, line + MARKER_LENGTH), "conflict-marker",
                       "a conflict marker from an unfinished merge; keep one side, and remove the "
                       "markers");
            found = true;
        }
        in_conflict = opens || (in_conflict && !closes);
        in_comment = rules.c_comments && ends_in_comment(line, in_comment);
    }
    return found;
}

static bool is_control(char byte) {
    return byte == '\0' || ((uint8_t)byte < ' ' && !strchr("\t\n\v\f\r\x1A", byte));
}

bool damage_binary_bytes(Context *context, const Source *source, Str decoded, TextRules rules) {
    // Some tools pad a text with NULs, which the language judges for itself.
    size_t end = decoded.length;
    while (end > 0 && decoded.data[end - 1] == '\0') {
        end--;
    }
    bool only_nuls = end == 0 && decoded.length != 0;
    Str sample = {decoded.data, end < SAMPLE_LENGTH ? end : SAMPLE_LENGTH};
    size_t controls = 0;
    for (size_t at = 0; at < sample.length;) {
        size_t after = encoding_skip_comment(sample, at, rules);
        controls += after == at && is_control(sample.data[at]);
        at = after == at ? at + 1 : after;
    }
    if (!only_nuls && (controls < LEAST_CONTROLS || controls * BYTES_PER_CONTROL < sample.length)) {
        return false;
    }
    diag_error(context, span_at(source, 0, 0), "binary-file",
               "this is not a text file: it holds %s",
               only_nuls ? "only NUL bytes, as a failed save or copy leaves" : "binary bytes");
    return true;
}
