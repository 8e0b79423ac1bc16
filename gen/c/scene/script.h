// Prints a script as C: c_header.c the interface, c_tables.c the data, c_harness.c the harness.
#ifndef ANIMC_GEN_C_SCENE_SCRIPT_H
#define ANIMC_GEN_C_SCENE_SCRIPT_H

#include "gen/c/file.h"
#include "hsp/script.h"
#include "review/page.h"

void c_script(Arena *arena, CFiles *files, const HspScript *script);
// On a target with 32-bit pointers.
void c_script_costs(Arena *arena, const HspScript *script, Costs *costs);

// ---- Shared by the three files ----

// One kind of thing that the script names.
typedef struct CNames {
    const char *word;  // "list"
    const char *upper; // "LIST"
    const char **names;
    const char **constants; // whole, such as "GAME_LIST_WAVE"
    const char **suffixes;
    size_t count;
} CNames;

typedef struct CScript {
    Arena *arena;
    CFiles *files;
    const HspScript *script;
    CNames lists; // and after them, beyond `count`, the aliases
    CNames models;
    CNames objects;
    CNames clips;
} CScript;

void c_script_tables(const CScript *printer);
void c_script_harness(const CScript *printer);

#endif
