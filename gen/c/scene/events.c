// The table of a script's events, one on each line. The C compiler adds up the rows at which the
// lists start, so that an edit to one list changes no line of another.
#include "gen/c/scene/members.h"
#include "gen/escape.h"
#include "hsp/text.h"
#include "hsp/words.h"

static const char *row_constant(const CScript *printer, size_t list) {
    return str_format(printer->arena, "%s_ROW_%s", printer->files->upper,
                      printer->lists.suffixes[list]);
}

static void put_bits(const CScript *printer, const animc_scene_event *row) {
    static const char *const changes[] = {"ON", "OFF", "REPLACE"};
    Buf *out = &printer->files->source;
    if (row->op == ANIMC_DO_FIELD) {
        c_member_symbol(out, "group", "ANIMC_FIELD_", hsp_fields[row->group]);
    }
    c_member_symbol(out, "option", "ANIMC_BITS_", changes[row->option]);
    if (row->op == ANIMC_DO_MODE && row->number > 0) {
        c_member_symbol(out, "number", "",
                        hsp_mode_text(printer->arena, (uint32_t)row->number, "ANIMC_OBJ_", " | "));
    } else {
        c_member_integer(out, "number", row->number);
    }
}

static void put_operands(const CScript *printer, size_t list, const animc_scene_event *row) {
    static const char *const groups[] = {"POS", "ANG", "SCALE", "DIR", "EFX", "WORK"};
    Buf *out = &printer->files->source;
    if (hsp_has_group(row) || row->op == ANIMC_DO_AIM) {
        c_member_symbol(out, "group", "ANIMC_", groups[row->group]);
    }
    if (row->op == ANIMC_DO_MODE || row->op == ANIMC_DO_FIELD) {
        put_bits(printer, row);
    } else if (hsp_is_tween(row) && row->option != 0) {
        c_member_symbol(out, "option", "", c_script_tween_bits(row->option));
    } else if (row->op == ANIMC_DO_SPAWN) {
        c_member_symbol(out, "option", "", c_script_model(printer, row->option));
        c_member_symbol(out, "number", "", c_script_list(printer, row->number));
    } else {
        c_member_integer(out, "option", row->option);
        if (hsp_is_jump(row)) {
            buf_printf(out, ", .number = %s + %d", row_constant(printer, list), (int)row->number);
        } else if (row->op == ANIMC_DO_EPRIM) {
            c_member_symbol(out, "number", "", c_script_model(printer, row->number));
        } else {
            c_member_integer(out, "number", row->number);
        }
    }
    c_member_real(out, "rate", row->rate);
    c_member_vector(out, "value", row->value);
    c_member_vector(out, "next", row->next);
}

// The words come first, where a reviewer's eye falls.
static void put_event(const CScript *printer, size_t list, size_t index) {
    enum { COMMENT_WIDTH = 48 };
    const HspScript *script = printer->script;
    HspEvent event = script->lists.items[list].events.items[index];
    Buf *out = &printer->files->source;
    size_t start = out->length;
    buf_put(out, "    /* ");
    escape_c_comment(out, hsp_event_text(printer->arena, script, &event));
    buf_put(out, " */ ");
    buf_repeat(out, ' ',
               out->length - start < COMMENT_WIDTH ? COMMENT_WIDTH - (out->length - start) : 0);
    buf_put(out, "{.op = ANIMC_DO_");
    buf_put(out, str_upper(printer->arena, str_of(hsp_op_name(event.row.op))));
    put_operands(printer, list, &event.row);
    const animc_scene_event *row = &script->tables.events[script->tables.list_rows[list] + index];
    c_member_integer(out, "ordered", row->ordered);
    if (row->step != 0) {
        c_member_symbol(out, "step", "", c_script_step(printer, row->step - 1U));
    }
    buf_put(out, "},\n");
}

void c_script_events(const CScript *printer) {
    const HspScript *script = printer->script;
    CFiles *files = printer->files;
    Buf *out = &files->source;
    buf_put(out, "/* The rows at which each list starts and ends. */\nenum {\n");
    c_template(files, out, "    $ID_EMPTY_ROW,\n");
    for (size_t i = 0; i < script->lists.count; i++) {
        const char *row = row_constant(printer, i);
        buf_printf(out, "    %s, %s_END_%s = %s + %u,\n", row, files->upper,
                   printer->lists.suffixes[i], row, (unsigned)script->lists.items[i].events.count);
    }
    c_template(files, out,
               "    $ID_ROW_COUNT\n};\n\n"
               "static const animc_scene_event $id_events[$ID_ROW_COUNT] = {\n"
               "    {.op = ANIMC_DO_END},\n");
    for (size_t i = 0; i < script->lists.count; i++) {
        buf_put(out, "\n    /* ==== ");
        escape_c_comment(out, script->lists.items[i].name);
        buf_put(out, " ==== */\n");
        for (size_t k = 0; k < script->lists.items[i].events.count; k++) {
            put_event(printer, i, k);
        }
        buf_put(out, "    {.op = ANIMC_DO_END},\n");
    }
    buf_put(out, "};\n\n");
    if (script->lists.count != 0) {
        c_template(files, out, "static const uint32_t $id_list_rows[$ID_LIST_COUNT] = {\n");
        for (size_t i = 0; i < script->lists.count; i++) {
            buf_printf(out, "    [%s] = %s,\n", printer->lists.constants[i],
                       row_constant(printer, i));
        }
        buf_put(out, "};\n\n");
    }
}
