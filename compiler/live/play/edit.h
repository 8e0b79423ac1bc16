// Edits that the page makes to a graph's files.
//
// A rule or a motion is shown as a form of named text fields. Each language has a GraphEditor,
// which reads a form from its syntax and turns the fields that changed into replacements of their
// own text, so that the rest of the line stays as its author wrote it. No editor checks a value:
// edit.c compiles the edited text first, and writes it only if that succeeds.
#ifndef ANIMC_LIVE_PLAY_EDIT_H
#define ANIMC_LIVE_PLAY_EDIT_H

#include "live/play/session.h"
#include "json/json.h"

typedef enum FieldKind { FIELD_TEXT, FIELD_MOTION, FIELD_EVENT, FIELD_SWITCH } FieldKind;

typedef struct Field {
    const char *name;
    FieldKind kind;
    const char *value; // "" where the text has nothing; a switch that is on is "on"
    const char *hint;
    bool changed;
} Field;

typedef VEC(Field) Fields;

// Replaces the span, which may be empty.
typedef struct TextEdit {
    Span span;
    const char *text;
} TextEdit;

typedef struct Edit {
    Context *context; // of the request: its errors go back to the page
    const Playable *playable;
    const GraphMotion *motion;
    const GraphRule *rule; // NULL for the motion itself, or for a new rule of it
    Fields fields;
    VEC(TextEdit) replacements; // in one file, and apart from each other
} Edit;

// A function that cannot do what is asked reports why with edit_refuse.
typedef struct GraphEditor {
    void (*read_rule)(Edit *edit); // for a new rule, with every field empty
    void (*write_rule)(Edit *edit);
    // Sets the fields that give the rule this window, whose `last` may be GRAPH_ALWAYS.
    void (*set_window)(Edit *edit, uint32_t first, uint32_t last);
    Span (*rule_text)(Edit *edit);
    void (*read_motion)(Edit *edit);
    void (*write_motion)(Edit *edit);
} GraphEditor;

extern const GraphEditor character_editor;
extern const GraphEditor moa_editor;

// ---- For the editors ----

void edit_add_field(Edit *edit, const char *name, FieldKind kind, Str value, const char *hint);
void edit_set_field(Field *field, const char *value);
void edit_replace(Edit *edit, Span span, const char *text);
// Takes the text out, and its line too if nothing else stands there.
void edit_remove(Edit *edit, Span span);
// Adds a line after the one that holds `span`.
void edit_add_line(Edit *edit, Span span, const char *line);
// The blanks that start the line which holds `span`.
Str edit_indent_of(Span span);
void edit_refuse(Context *context, const char *why);

// ---- For the requests ----

// The form that a request names by "motion" and, for a rule, "rule" (-1 for a new one).
Fields play_edit_form(Context *context, PlaySession *session, const JsonValue *request);
// Applies the request's "values", "window" or "remove" to that form's text, and reloads.
void play_edit_apply(Context *context, PlaySession *session, const JsonValue *request);
void play_edit_undo(Context *context, PlaySession *session);

#endif
