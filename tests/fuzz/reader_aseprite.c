// Fuzzes the reader of Aseprite's source files, and the layout of their cells.
// Seeds: .aseprite
#include "sheet.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size_t choice = size == 0 ? 0 : data[size / 2] + size;
    return sheet_fuzz(reader_begin("input.aseprite", data, size), "input.aseprite", choice);
}
