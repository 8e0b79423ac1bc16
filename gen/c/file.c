#include "gen/c/file.h"

#include "animc.h"
#include "base/real.h"

#include <inttypes.h>
#include <string.h>

void c_template(const CFiles *files, Buf *out, const char *text) {
    for (const char *mark; (mark = strchr(text, '$')) != NULL;) {
        buf_append(out, (Str){text, (size_t)(mark - text)});
        bool lower = strncmp(mark, "$id", 3) == 0;
        if (lower || strncmp(mark, "$ID", 3) == 0) {
            buf_put(out, lower ? files->id : files->upper);
            text = mark + 3;
        } else {
            buf_char(out, '$');
            text = mark + 1;
        }
    }
    buf_put(out, text);
}

void c_header_open(CFiles *files, const char *runtime_header, uint64_t fingerprint) {
    Buf *out = &files->header;
    files->fingerprint = fingerprint;
    c_template(files, out, "#ifndef ANIMC_GENERATED_$ID_H\n#define ANIMC_GENERATED_$ID_H\n\n");
    buf_printf(out,
               "#include \"%s\"\n\n"
               "#if ANIMC_TABLE_VERSION != %d\n"
               "#error \"generated for another version of the animc runtime\"\n"
               "#endif\n\n"
               "#define %s_FINGERPRINT UINT64_C(0x%016" PRIX64 ")\n\n"
               "#ifdef __cplusplus\n"
               "extern \"C\" {\n"
               "#endif\n\n",
               runtime_header, ANIMC_TABLE_VERSION, files->upper, fingerprint);
}

void c_header_close(CFiles *files) {
    bool spaced = str_ends_with(buf_str(&files->header), "\n\n");
    buf_printf(&files->header, "%s#ifdef __cplusplus\n}\n#endif\n\n#endif\n", spaced ? "" : "\n");
}

void c_source_open(CFiles *files, uint64_t fingerprint) {
    buf_printf(&files->source,
               "#include \"%s\"\n\n"
               "#if %s_FINGERPRINT != 0x%016" PRIX64 "\n"
               "#error \"the header is from another build: run animc again\"\n"
               "#endif\n\n",
               files->header_name, files->upper, fingerprint);
}

void c_float(Buf *out, float value) {
    size_t start = out->length;
    real_put_float(out, value);
    buf_put(out, strpbrk(buf_text(out) + start, ".e") ? "f" : ".0f");
}

size_t c_uint_size(uint32_t most) {
    if (most <= UINT8_MAX) {
        return 1;
    }
    return most <= UINT16_MAX ? 2 : 4;
}

const char *c_uint_type(uint32_t most) {
    static const char *const types[] = {"uint8_t", "uint16_t", "uint32_t"};
    return types[c_uint_size(most) / 2];
}
