// Fuzzes the front end of character files alone: the parser, the formatter, the link pass and the
// lints. Formatting must keep a file valid, and change nothing a second time.
// Seeds: .animc
// Vocabulary: ../grammar/character.re character/syntax_errors.c
#include "character/format.h"
#include "character/review/lint.h"
#include "reader.h"

static void check_formatting(Context *context, const Source *source) {
    Str once = character_format(context->arena, source);
    const Source *formatted = source_of_text(context->arena, "formatted", once.data, once.length);
    if (character_parse(context, formatted, NULL)->has_errors ||
        !str_equal(once, character_format(context->arena, formatted))) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Context *context = reader_begin("input.animc", data, size);
    const Source *source = character_source_load(context, "input.animc", (Span){0});
    if (source == NULL) {
        return reader_end(context, false);
    }
    const CharacterOutline *outline = character_outline(context, source);
    if (!outline->has_errors) {
        check_formatting(context, source);
    }
    // These would read other files, and settings are checked by the command line's code.
    if (outline->model != NULL || outline->sprites != NULL || outline->graph != NULL ||
        outline->animations.count + outline->selectors.count + outline->settings.count > 0) {
        return reader_end(context, true);
    }
    const Character *character = character_link(context, outline, &(CharacterSettings){0});
    if (character != NULL) {
        character_lint(context, character);
    }
    return reader_end(context, character != NULL);
}
