// Edits the rules and motions of a character file.
#include "character/character.h"
#include "live/play/edit.h"

#include <inttypes.h>
#include <string.h>

// The fields of a rule, in the order of its text.
enum { ON, WINDOW, CONDITION, TARGET, AT, BLEND, RESTART, HOLD };

static const struct {
    const char *keyword;
    CharacterStatementKind kind;
    const char *hint;
} properties[] = {
    {"clip", CHARACTER_CLIP, "the motion's name"},
    {"frames", CHARACTER_FRAMES, "the clip's length"},
    {"speed", CHARACTER_SPEED, "1"},
    {"loop", CHARACTER_LOOP, "once, repeat, repeat from N, roundtrip, still"},
    {"root", CHARACTER_ROOT, "a bone"},
};

static size_t end_of(Span span) {
    return (size_t)span.offset + span.length;
}

// The innermost statement that holds the start of `span`. NULL after reporting.
static const CharacterStatement *statement_at(Edit *edit, Span span) {
    const CharacterStatements *list =
        &character_parse(edit->context, span.source, NULL)->statements;
    const CharacterStatement *found = NULL;
    for (size_t i = 0; i < list->count;) {
        const CharacterStatement *each = list->items[i++];
        if (each->span.offset <= span.offset && span.offset < end_of(each->span)) {
            found = each;
            list = &each->body;
            i = 0;
        }
    }
    if (!found || (edit->rule ? !found->rule : found->kind != CHARACTER_MOTION)) {
        edit_refuse(edit->context, "no statement of a character file says this");
        return NULL;
    }
    return found;
}

static const CharacterStatement *own_statement(Edit *edit) {
    return statement_at(edit, edit->rule ? edit->rule->span : edit->motion->span);
}

// The text of a span after its first word.
static Str after_keyword(Span span, const char *keyword) {
    Str text = span_text(span);
    size_t length = text.length == 0 ? 0 : strlen(keyword);
    return str_trim((Str){text.data + length, text.length - length});
}

// The condition with its outer parentheses, which its own span leaves out.
static Str condition_text_of(const CharacterRule *rule, const CharacterStatement *statement) {
    if (!rule->condition) {
        return str_of("");
    }
    const Source *source = statement->span.source;
    size_t at = statement->span.offset;
    CharacterToken token = character_lex(source, (uint32_t)at);
    while (!str_is((Str){source->text + token.offset, token.length}, "if") &&
           token.offset < rule->condition->span.offset) {
        token = character_lex(source, token.offset + token.length);
    }
    at = (size_t)token.offset + token.length;
    return str_trim((Str){source->text + at, rule->arrow.offset - at});
}

static Str switch_of(Span word) {
    return str_of(word.source ? "on" : "");
}

static void read_rule(Edit *edit) {
    const CharacterStatement *statement = own_statement(edit);
    if (!statement) {
        return;
    }
    const CharacterRule blank = {0};
    const CharacterRule *rule = edit->rule ? statement->rule : &blank;
    edit_add_field(edit, "on", FIELD_EVENT, after_keyword(rule->trigger_span, "on"),
                   "events, none or end");
    edit_add_field(edit, "in", FIELD_TEXT, span_text(rule->window.span), "3..5, cells 2..");
    edit_add_field(edit, "if", FIELD_TEXT, condition_text_of(rule, statement), "flags");
    edit_add_field(edit, "target", FIELD_MOTION, edit->rule ? rule->target.text : str_of(""), "");
    edit_add_field(edit, "at", FIELD_TEXT, span_text(rule->at.span), "0");
    edit_add_field(edit, "blend", FIELD_TEXT,
                   span_text(rule->cut.source ? rule->cut : rule->blend.span), "ticks, or cut");
    edit_add_field(edit, "restart", FIELD_SWITCH, switch_of(rule->restart), "");
    edit_add_field(edit, "hold", FIELD_SWITCH, switch_of(rule->hold), "");
}

static void put_clause(Buf *out, const char *keyword, const char *value) {
    if (value[0] != '\0') {
        buf_printf(out, "%s%s%s%s", out->length ? " " : "", keyword, keyword[0] ? " " : "", value);
    }
}

static const char *rule_line(Arena *arena, const Field *fields) {
    Buf line = buf_new(arena);
    put_clause(&line, "on", fields[ON].value);
    put_clause(&line, "in", fields[WINDOW].value);
    put_clause(&line, "if", fields[CONDITION].value);
    put_clause(&line, "->", character_quote_name(arena, fields[TARGET].value));
    put_clause(&line, "at", fields[AT].value);
    put_clause(&line, strcmp(fields[BLEND].value, "cut") == 0 ? "" : "blend", fields[BLEND].value);
    put_clause(&line, "", fields[RESTART].value[0] ? "restart" : "");
    put_clause(&line, "", fields[HOLD].value[0] ? "hold" : "");
    return buf_text(&line);
}

static bool is_on_one_line(const CharacterStatement *motion) {
    return !memchr(motion->open.source->text + motion->open.offset, '\n',
                   motion->close.offset - motion->open.offset);
}

// Adds lines, each of which starts with a line end, at the start or the end of a motion's body.
static void add_to_body(Edit *edit, const CharacterStatement *motion, const Words *lines,
                        bool at_start) {
    Arena *arena = edit->context->arena;
    const CharacterStatements *body = &motion->body;
    Str outer = edit_indent_of(motion->keyword.span);
    bool is_open = !is_on_one_line(motion);
    const char *indent = is_open && body->count != 0
                             ? str_copy(arena, edit_indent_of(body->items[0]->span))
                             : str_format(arena, "%.*s    ", STR_ARG(outer));
    Buf added = buf_new(arena);
    for (size_t i = 0; i < lines->count; i++) {
        buf_printf(&added, "\n%s%s", indent, lines->items[i]);
    }
    if (is_open) {
        edit_add_line(edit, at_start || body->count == 0 ? motion->open : VEC_LAST(body)->span,
                      buf_text(&added) + 1);
        return;
    }
    // One line can hold only one statement, so the braces move apart.
    const Source *source = motion->open.source;
    Span inner = body->count != 0 ? body->items[0]->span : span_at(source, end_of(motion->open), 0);
    edit_replace(edit, span_at(source, end_of(motion->open), inner.offset - end_of(motion->open)),
                 str_format(arena, "%s%s%s", at_start ? buf_text(&added) : "",
                            body->count != 0 ? "\n" : "", body->count != 0 ? indent : ""));
    edit_replace(edit, span_at(source, end_of(inner), motion->close.offset - end_of(inner)),
                 str_format(arena, "%s\n%.*s", at_start ? "" : buf_text(&added), STR_ARG(outer)));
}

static void write_rule(Edit *edit) {
    Arena *arena = edit->context->arena;
    const CharacterStatement *statement = own_statement(edit);
    const Field *fields = edit->fields.items;
    size_t changed = 0;
    for (size_t i = 0; i < edit->fields.count; i++) {
        changed += fields[i].changed;
    }
    if (!edit->rule) {
        Words lines = {0};
        VEC_PUSH(arena, &lines, rule_line(arena, fields));
        add_to_body(edit, statement, &lines, false);
        return;
    }
    const CharacterRule *rule = statement->rule;
    if (changed == 1 && fields[WINDOW].changed && fields[WINDOW].value[0] &&
        rule->window.span.source) {
        edit_replace(edit, rule->window.span, fields[WINDOW].value);
    } else if (changed != 0) {
        // What a shared rule says of its motions stays.
        Span who = rule->except.span.source ? rule->except.span : rule->from.span;
        size_t begin = who.source ? end_of(who) : statement->span.offset;
        edit_replace(edit, span_at(statement->span.source, begin, end_of(statement->span) - begin),
                     str_format(arena, "%s%s", who.source ? " " : "", rule_line(arena, fields)));
    }
}

// The cell of the motion's clip that a frame shows.
static uint32_t cell_at(const uint32_t *sheet_frames, uint32_t frame_count, uint32_t frame) {
    uint32_t cell = 0;
    for (uint32_t i = 1; i <= frame && i < frame_count; i++) {
        cell += sheet_frames[i] != sheet_frames[i - 1];
    }
    return cell;
}

// A window in cells stays in cells, so that it still follows the art.
static void set_window(Edit *edit, uint32_t first, uint32_t last) {
    const Playable *playable = edit->playable;
    const GraphMotion *motion = edit->motion;
    const uint32_t *cells =
        playable->motions ? playable->motions[motion - playable->graph->motions].cells : NULL;
    bool in_cells = cells && own_statement(edit)->rule->window.in_cells;
    if (in_cells) {
        first = cell_at(cells, motion->frames, first);
        last = last == GRAPH_ALWAYS ? last : cell_at(cells, motion->frames, last);
    }
    Buf text = buf_new(edit->context->arena);
    if (first != 0 || last != GRAPH_ALWAYS) {
        buf_printf(&text, "%s%" PRIu32 "%s", in_cells ? "cells " : "", first,
                   first == last ? "" : "..");
    }
    if (first != last && last != GRAPH_ALWAYS) {
        buf_integer(&text, last);
    }
    edit_set_field(&edit->fields.items[WINDOW], buf_text(&text));
}

static Span rule_text(Edit *edit) {
    return own_statement(edit)->span;
}

static const CharacterStatement *find_property(const CharacterStatement *motion, size_t property) {
    for (size_t i = 0; i < motion->body.count; i++) {
        if (motion->body.items[i]->kind == properties[property].kind) {
            return motion->body.items[i];
        }
    }
    return NULL;
}

static void read_motion(Edit *edit) {
    const CharacterStatement *motion = own_statement(edit);
    for (size_t i = 0; motion && i < COUNT_OF(properties); i++) {
        const CharacterStatement *written = find_property(motion, i);
        edit_add_field(edit, properties[i].keyword, FIELD_TEXT,
                       after_keyword(written ? written->span : (Span){0}, properties[i].keyword),
                       properties[i].hint);
    }
}

static void write_motion(Edit *edit) {
    Arena *arena = edit->context->arena;
    const CharacterStatement *motion = own_statement(edit);
    Words added = {0};
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        const Field *field = &edit->fields.items[i];
        const CharacterStatement *written = find_property(motion, i);
        const char *line = str_format(arena, "%s %s", field->name, field->value);
        if (field->changed && !written) {
            VEC_PUSH(arena, &added, line);
        } else if (field->changed && field->value[0] == '\0') {
            edit_remove(edit, written->span);
        } else if (field->changed) {
            edit_replace(edit, written->span, line);
        }
    }
    if (added.count != 0) {
        add_to_body(edit, motion, &added, true);
    }
}

const GraphEditor character_editor = {read_rule, write_rule,  set_window,
                                      rule_text, read_motion, write_motion};
