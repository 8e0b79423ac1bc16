// The table of languages. Each row is defined in languages/.
#include "cli/language.h"

extern const Language moa_language;
extern const Language selector_language;
extern const Language hsp_language;
extern const Language qua_language;
extern const Language model_language;
extern const Language sprite_language;
extern const Language character_language;

const Language *const languages[] = {
    &moa_language,   &selector_language, &hsp_language,       &qua_language,
    &model_language, &sprite_language,   &character_language, NULL,
};
