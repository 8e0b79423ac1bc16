#include "gen/page/comparison.h"

#include "gen/escape.h"
#include "gen/json.h"

#include <string.h>

#define FINGERPRINT_NOTE "the fingerprint changes, so states saved by the old version do not load"

static const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {"same",    "different", "added",
                                        "removed", "undecided", "error"};
    return names[verdict];
}

static bool is_worth_listing(const Comparison *comparison) {
    return comparison->verdict != VERDICT_SAME || comparison->changes.notes.count != 0;
}

// The lines of an input, without its last line end.
static Str input_lines(const char *input) {
    Str lines = str_of(input);
    lines.length -= str_ends_with(lines, "\n");
    return lines;
}

static void text_change(const Change *change, Buf *out) {
    buf_printf(out, "  %s: ", change->subject);
    if (change->before && change->after) {
        buf_printf(out, "was %s, now %s\n", change->before, change->after);
    } else {
        const char *what = change->after ? change->after : change->before;
        bool described = what && what[0] != '\0';
        buf_printf(out, "%s%s%s%s\n", change->after ? "added" : "removed", described ? " (" : "",
                   described ? what : "", described ? ")" : "");
    }
    if (change->options) {
        buf_printf(out, "    options: %s\n", change->options);
    }
    if (change->input) {
        Str lines = input_lines(change->input);
        buf_put(out, "    input: ");
        for (size_t i = 0; i < lines.length; i++) {
            buf_char(out, lines.data[i]);
            buf_put(out, lines.data[i] == '\n' ? "           " : "");
        }
        buf_char(out, '\n');
    }
}

void comparison_text(const Comparison *comparisons, size_t count, Buf *out) {
    for (const Comparison *each = comparisons; count-- > 0; each++) {
        if (!is_worth_listing(each)) {
            continue;
        }
        const Changes *changes = &each->changes;
        buf_printf(out, "%s: %s\n", each->name, verdict_name(each->verdict));
        for (size_t i = 0; i < changes->list.count; i++) {
            text_change(&changes->list.items[i], out);
        }
        if (changes->omitted != 0) {
            buf_printf(out, "  and %zu more\n", changes->omitted);
        }
        for (size_t i = 0; i < changes->notes.count; i++) {
            buf_printf(out, "  note: %s\n", changes->notes.items[i]);
        }
        buf_put(out, changes->fingerprint_changed ? "  note: " FINGERPRINT_NOTE "\n" : "");
        if (changes->undecided) {
            buf_printf(out, "  undecided: %s\n", changes->undecided);
        }
    }
}

static void markdown_between(Buf *out, const char *before, const char *text, const char *after) {
    buf_put(out, before);
    escape_markdown(out, text);
    buf_put(out, after);
}

static void markdown_table(const Changes *changes, Buf *out) {
    buf_put(out, "| where | was | now | to see it, run with |\n|---|---|---|---|\n");
    for (size_t i = 0; i < changes->list.count; i++) {
        const Change *change = &changes->list.items[i];
        markdown_between(out, "| ", change->subject, " | ");
        markdown_between(out, change->before ? "" : "*absent*",
                         change->before ? change->before : "", " | ");
        markdown_between(out, change->after ? "" : "*absent*", change->after ? change->after : "",
                         " | ");
        markdown_between(out, "", change->options ? change->options : "",
                         change->options && change->input ? "<br>" : "");
        markdown_between(
            out, "", str_copy(out->arena, input_lines(change->input ? change->input : "")), " |\n");
    }
    buf_char(out, '\n');
}

void comparison_markdown(const Comparison *comparisons, size_t count, Buf *out) {
    size_t start = out->length;
    for (const Comparison *each = comparisons; count-- > 0; each++) {
        if (!is_worth_listing(each)) {
            continue;
        }
        const Changes *changes = &each->changes;
        markdown_between(out, "### ", each->name, ": ");
        buf_printf(out, "%s\n\n", verdict_name(each->verdict));
        if (changes->list.count != 0) {
            markdown_table(changes, out);
        }
        if (changes->omitted != 0) {
            buf_printf(out, "And %zu more.\n\n", changes->omitted);
        }
        for (size_t i = 0; i < changes->notes.count; i++) {
            markdown_between(out, "Note: ", changes->notes.items[i], "\n\n");
        }
        buf_put(out, changes->fingerprint_changed ? "Note: " FINGERPRINT_NOTE "\n\n" : "");
        if (changes->undecided) {
            markdown_between(out, "Undecided: ", changes->undecided, "\n\n");
        }
    }
    if (out->length == start) {
        buf_put(out, "No change in behaviour.\n");
    }
}

static void json_changes(Json *json, const Changes *changes) {
    json_open_array(json, "changes");
    for (size_t i = 0; i < changes->list.count; i++) {
        const Change *change = &changes->list.items[i];
        json_open_object(json, NULL);
        json_string(json, "subject", change->subject);
        json_string(json, "was", change->before);
        json_string(json, "now", change->after);
        json_string(json, "input", change->input);
        json_string(json, "options", change->options);
        json_close_object(json);
    }
    json_close_array(json);
    json_integer(json, "omitted", (int64_t)changes->omitted);
    json_open_array(json, "notes");
    for (size_t i = 0; i < changes->notes.count; i++) {
        json_string(json, NULL, changes->notes.items[i]);
    }
    json_close_array(json);
    json_bool(json, "same_but_for_fingerprint", changes->fingerprint_changed);
    json_string(json, "undecided", changes->undecided);
}

void comparison_json(const Comparison *comparisons, size_t count, Buf *out) {
    Json json = json_new(out);
    json_open_object(&json, NULL);
    json_open_array(&json, "assets");
    bool same = true;
    for (size_t i = 0; i < count; i++) {
        same = same && comparisons[i].verdict == VERDICT_SAME;
        json_open_object(&json, NULL);
        json_string(&json, "name", comparisons[i].name);
        json_string(&json, "verdict", verdict_name(comparisons[i].verdict));
        json_changes(&json, &comparisons[i].changes);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_bool(&json, "same", same);
    json_close_object(&json);
}
