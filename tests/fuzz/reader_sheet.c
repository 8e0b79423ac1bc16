// Fuzzes the reader of exported sheets. Their image is a TGA of 4 x 2 pixels.
// Seeds: .json
// Vocabulary: formats/aseprite/export.c
#include "sheet.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char image[] = "\0\0\3\0\0\0\0\0\0\0\0\0\4\0\2\0\10\0abcdabca";
    Context *context = reader_begin("input.json", data, size);
    files_serve(context, "sheet.png", (Str){image, sizeof image - 1});
    return sheet_fuzz(context, "input.json", size);
}
