// Takes an edit from the page's request to the file: through the language's editor, a trial
// compilation, and a write that cannot undo anyone else's work.
#include "live/play/edit.h"

#include "base/system/files.h"
#include "base/system/output.h"
#include "base/text/rewrite.h"

#include <string.h>

enum { MOST_UNDOS = 200 };

#define CHANGED_OUTSIDE "the file has changed since the page showed it, so nothing was written"

// Fills in what the request is about, and reads its form. NULL after reporting.
static const GraphEditor *open_form(Edit *edit, PlaySession *session, const JsonValue *request) {
    Context *context = edit->context;
    const PlaySide *side = &session->sides[PLAY_NEW];
    const Graph *graph = side->good ? side->good->playable.graph : NULL;
    if (!graph || side->broken) {
        edit_refuse(context, graph ? "mend the errors in the file first" : "there is no graph");
        return NULL;
    }
    // Numbers of motions and rules mean something only in the version that the page has.
    if (json_need_integer(context, request, "generation", 0, UINT32_MAX) != session->generation) {
        edit_refuse(context, CHANGED_OUTSIDE);
    }
    int64_t motion = json_need_integer(context, request, "motion", 0, graph->motion_count - 1);
    const JsonValue *named_rule = json_get(request, "rule");
    int64_t rule = json_as_integer(context, named_rule, -1, (int64_t)graph->rule_count - 1, -1);
    if (diag_error_count(context) != 0) {
        return NULL;
    }
    edit->playable = &side->good->playable;
    edit->motion = &graph->motions[motion];
    edit->rule = rule < 0 ? NULL : &graph->rules[rule];
    const Source *source = (edit->rule ? edit->rule->span : edit->motion->span).source;
    const Language *language = source ? language_of(source->path) : NULL;
    const GraphEditor *editor = (language ? language : side->asset.language)->editor;
    if (!source || !editor) {
        edit_refuse(context, "this is not written in a file that the page can edit");
        return NULL;
    }
    (named_rule ? editor->read_rule : editor->read_motion)(edit);
    return diag_error_count(context) == 0 ? editor : NULL;
}

Fields play_edit_form(Context *context, PlaySession *session, const JsonValue *request) {
    Edit edit = {.context = context};
    open_form(&edit, session, request);
    return edit.fields;
}

static void take_values(Edit *edit, const JsonValue *values) {
    Context *context = edit->context;
    for (size_t i = 0; i < edit->fields.count; i++) {
        Field *field = &edit->fields.items[i];
        const char *value = json_as_text(context, json_get(values, field->name), field->value);
        if (strpbrk(value, "\r\n")) {
            edit_refuse(context, "a value must stand on one line");
        }
        // A motion's name is taken as it is, since blanks may be part of it.
        edit_set_field(field, field->kind == FIELD_MOTION
                                  ? value
                                  : str_copy(context->arena, str_trim(str_of(value))));
    }
}

static void plan(Edit *edit, const GraphEditor *editor, const JsonValue *request) {
    Context *context = edit->context;
    const JsonValue *window = json_optional(context, request, "window", JSON_OBJECT);
    if (edit->rule && json_as_bool(context, json_get(request, "remove"), false)) {
        edit_remove(edit, editor->rule_text(edit));
        return;
    }
    if (edit->rule && window) {
        int64_t first = json_need_integer(context, window, "first", 0, CLIP_MAX_FRAMES);
        int64_t last = json_need_integer(context, window, "last", -1, CLIP_MAX_FRAMES);
        editor->set_window(edit, (uint32_t)first, last < 0 ? GRAPH_ALWAYS : (uint32_t)last);
    } else {
        take_values(edit, json_need(context, request, "values", JSON_OBJECT));
    }
    if (diag_error_count(context) == 0) {
        (json_get(request, "rule") ? editor->write_rule : editor->write_motion)(edit);
    }
}

static int compare_places(const void *a, const void *b) {
    return COMPARE(((const TextEdit *)a)->span.offset, ((const TextEdit *)b)->span.offset);
}

static Str edited_text(Edit *edit, const Source *source) {
    Arena *arena = edit->context->arena;
    sort_stable(arena, edit->replacements.items, edit->replacements.count, sizeof(TextEdit),
                compare_places);
    Buf text = buf_new(arena);
    size_t at = 0;
    for (size_t i = 0; i < edit->replacements.count; i++) {
        const TextEdit *replacement = &edit->replacements.items[i];
        size_t begin = replacement->span.offset < at ? at : replacement->span.offset;
        buf_append(&text, (Str){source->text + at, begin - at});
        buf_put(&text, replacement->text);
        size_t end = (size_t)replacement->span.offset + replacement->span.length;
        at = end < begin ? begin : end;
    }
    buf_append(&text, (Str){source->text + at, source->length - at});
    return buf_str(&text);
}

// Whether the asset compiles with `bytes` for that file. Its errors are the request's.
static bool compiles_with(Context *context, const PlaySide *side, const char *path, Str bytes) {
    Asset trial = side->asset;
    context->diagnostics->all_silenced = true;
    files_serve(context, path, bytes);
    return asset_load((Job){context, side->job.options}, &trial, false);
}

static void remember(PlaySession *session, const char *path, Str before, Str after) {
    if (session->undos.count == MOST_UNDOS) {
        arena_destroy(session->undos.items[0].arena);
        memmove(session->undos.items, session->undos.items + 1,
                --session->undos.count * sizeof(PlayUndo));
    }
    Arena *arena = arena_create();
    VEC_PUSH(session->arena, &session->undos,
             (PlayUndo){arena,
                        str_copy(arena, str_of(path)),
                        {str_copy(arena, before), before.length},
                        {str_copy(arena, after), after.length}});
}

void play_edit_apply(Context *context, PlaySession *session, const JsonValue *request) {
    Edit edit = {.context = context};
    const GraphEditor *editor = open_form(&edit, session, request);
    if (editor) {
        plan(&edit, editor, request);
    }
    if (diag_error_count(context) != 0 || edit.replacements.count == 0) {
        return;
    }
    PlaySide *side = &session->sides[PLAY_NEW];
    const Source *source = edit.replacements.items[0].span.source;
    Str stored = {0};
    Str bytes = {0};
    if (!files_read(context, source->path, (Span){0}, &stored)) {
        return;
    }
    Context decoding = *context;
    decoding.encoding = source->encoding;
    const Source *now = source_decode(&decoding, source->path, stored, (TextRules){0});
    if (strcmp(now->text, source->text) != 0) {
        edit_refuse(context, CHANGED_OUTSIDE);
    } else if (source_rewrite(context, now, stored, edited_text(&edit, source), &bytes) &&
               compiles_with(context, side, source->path, bytes) &&
               output_edit(context, source->path, stored, bytes)) {
        remember(session, source->path, stored, bytes);
        play_session_reload(session, side);
    }
}

void play_edit_undo(Context *context, PlaySession *session) {
    if (session->undos.count == 0) {
        edit_refuse(context, "there is nothing to undo");
        return;
    }
    PlayUndo undo = VEC_LAST(&session->undos);
    if (output_edit(context, undo.path, undo.after, undo.before)) {
        arena_destroy(undo.arena);
        session->undos.count--;
        play_session_reload(session, &session->sides[PLAY_NEW]);
    }
}
