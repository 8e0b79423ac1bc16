// --textures, which every language that has images shares.
#ifndef ANIMC_CLI_LANGUAGES_TEXTURES_H
#define ANIMC_CLI_LANGUAGES_TEXTURES_H

#include "cli/options.h"
#include "image/texture.h"

// A row for a language's list of options.
#define TEXTURES_OPTION                                                                            \
    {                                                                                              \
        "--textures", OPTION_CHOICE, FOR_ASSETS, TEXTURE_FORMAT_CHOICES,                           \
            "compile images in, in this format (default: rgba8 for sprites, else none)", 0, 0      \
    }

static inline animc_texture_format textures_option(const Options *options,
                                                   animc_texture_format otherwise) {
    animc_texture_format format;
    return texture_format_parse(str_of(option_text(options, "--textures", "")), &format)
               ? format
               : otherwise;
}

#endif
