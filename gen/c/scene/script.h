// Prints a script as C: header.c and state.c the interface, events.c and tables.c the data, code.c
// the compiled lists, and harness.c the harness.
#ifndef ANIMC_GEN_C_SCENE_SCRIPT_H
#define ANIMC_GEN_C_SCENE_SCRIPT_H

#include "gen/c/file.h"
#include "hsp/script.h"
#include "review/page.h"

void c_script(Arena *arena, CFiles *files, const HspScript *script);
// On a target with 32-bit pointers.
void c_script_costs(Arena *arena, const HspScript *script, Costs *costs);

// ---- Shared by those files ----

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
    CNames emitters;
} CScript;

// state.c
void c_script_state(const CScript *printer);
// The descriptor's member that says what a lean pool leaves out.
void c_script_omitted(const CScript *printer);

// code.c
// Whether the script needs an animc_scene_code. Without one, its output is the first release's.
bool c_script_has_code(const HspScript *script);
const char *c_script_step(const CScript *printer, size_t step);
const char *c_script_tween_bits(int32_t bits);
void c_script_step_names(const CScript *printer);
void c_script_code(const CScript *printer);

void c_script_events(const CScript *printer);
void c_script_tables(const CScript *printer);
void c_script_harness(const CScript *printer);

#endif
