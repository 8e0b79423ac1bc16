// Fuzzes the front end and the evaluator of scripts alone. No file that a script names is read.
// Seeds: .hsp
// Vocabulary: hsp/words.c hsp/constants.c hsp/front/directives.c
#include "hsp/script.h"
#include "reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Context *context = reader_begin("input.hsp", data, size);
    // The input's length chooses the mode, so that every seed is a plain script.
    bool first_release = size % 4 == 0;
    HspSettings settings = {.draw = size % 2 != 0};
    HspScript *script = hsp_evaluate_script(context, "input.hsp", &settings, first_release);
    if (script != NULL && diag_error_count(context) == 0) {
        hsp_lay_out(context->arena, script);
        (void)hsp_compile_lists(context->arena, script);
        (void)hsp_parts_in_use(script, 0);
    }
    return reader_end(context, script != NULL);
}
