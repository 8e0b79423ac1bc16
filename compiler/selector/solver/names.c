// Which patterns can one name match together? "seat*" and "*1" can, "seat1" and "seat2" cannot.
// This walks all names at once, shortest first, as the subset construction does: a state is the
// set of places that the patterns have reached.
#include "base/text/unicode.h"
#include "selector/eval.h"
#include "selector/solver/solver.h"

#include <string.h>

// A state costs about as much time and memory as this many steps elsewhere.
#define STEPS_PER_STATE 16

typedef struct Place {
    uint32_t atom;
    uint32_t offset;
} Place;

typedef struct Search {
    Solver *solver;
    Variable *variable;
    Names states;            // each is an array of places
    VEC(const char *) names; // the shortest that leads to each state
    VEC(Place) places;       // the state being built
    Names matches;           // each is an array of the atoms that one name matches
    VEC(uint32_t) atoms;
    Buf name;
} Search;

// What is left of a pattern, cut off after enough bytes for one character.
static Str rest_of(const Search *search, Place place) {
    const char *pattern = search->variable->atoms.items[place.atom].fact->value + place.offset;
    Str rest = {pattern, 0};
    while (rest.length < 4 && pattern[rest.length] != '\0') {
        rest.length++;
    }
    return rest;
}

// Places arrive in order. A star may match nothing, so it also gives the place after it.
static void add_place(Search *search, Place place) {
    const char *pattern = search->variable->atoms.items[place.atom].fact->value;
    for (;; place.offset++) {
        if (search->places.count == 0 || VEC_LAST(&search->places).atom != place.atom ||
            VEC_LAST(&search->places).offset < place.offset) {
            VEC_PUSH(search->solver->arena, &search->places, place);
        }
        search->solver->sets.work++;
        if (pattern[place.offset] != '*') {
            return;
        }
    }
}

// Keeps the name if none before it matched just `atoms`.
static void record_name(Search *search, const char *name) {
    Arena *arena = search->solver->arena;
    if (search->atoms.count == 0) {
        return;
    }
    bool added = false;
    Str key = {(const char *)search->atoms.items, search->atoms.count * sizeof(uint32_t)};
    uint32_t number = names_add(arena, &search->matches, key, &added);
    if (added) {
        VEC_PUSH(arena, &search->variable->names, name);
    } else if (search->variable->names.items[number][0] == '\0') {
        search->variable->names.items[number] = name;
    }
}

static void record_matches(Search *search, const char *name) {
    search->atoms.count = 0;
    for (size_t i = 0; i < search->places.count; i++) {
        if (rest_of(search, search->places.items[i]).length == 0) {
            VEC_PUSH(search->solver->arena, &search->atoms, search->places.items[i].atom);
        }
    }
    record_name(search, name);
}

static void finish_state(Search *search) {
    Arena *arena = search->solver->arena;
    if (search->places.count == 0) {
        return;
    }
    bool added = false;
    Str key = {(const char *)search->places.items, search->places.count * sizeof(Place)};
    names_add(arena, &search->states, key, &added);
    const char *name = str_copy(arena, str_of(buf_text(&search->name)));
    search->solver->sets.work += search->name.length;
    record_matches(search, name);
    if (added) {
        VEC_PUSH(arena, &search->names, name);
    }
}

static void follow(Search *search, size_t state, const Place *places, size_t count,
                   uint32_t character) {
    search->places.count = 0;
    search->solver->sets.work += count;
    for (size_t i = 0; i < count; i++) {
        Str rest = rest_of(search, places[i]);
        size_t step = 0;
        if (rest.data[0] == '*' || (rest.length > 0 && utf8_next(rest, &step) == character)) {
            add_place(search, (Place){places[i].atom, places[i].offset + (uint32_t)step});
        }
    }
    search->name.length = 0;
    buf_put(&search->name, search->names.items[state]);
    utf8_put(&search->name, character);
    finish_state(search);
}

// Follows each character that some pattern asks for next, and one that none does.
static void explore(Search *search, size_t state) {
    Arena *arena = search->solver->arena;
    Str key = search->states.list.items[state];
    size_t count = key.length / sizeof(Place);
    const Place *places = arena_copy(arena, key.data, count, sizeof(Place));
    Names followed = {0};
    for (size_t i = 0; i < count && !sets_exhausted(&search->solver->sets); i++) {
        Str rest = rest_of(search, places[i]);
        if (rest.length == 0 || rest.data[0] == '*') {
            continue;
        }
        size_t step = 0;
        uint32_t character = utf8_next(rest, &step);
        bool added = false;
        names_add(arena, &followed, (Str){(const char *)&character, sizeof character}, &added);
        if (added) {
            follow(search, state, places, count, character);
        }
    }
    uint32_t other = 'x';
    while (names_find(&followed, (Str){(const char *)&other, sizeof other}) != NAME_NONE) {
        other = other == 'z' ? 0x10000 : other + 1;
    }
    follow(search, state, places, count, other);
    search->solver->sets.work += STEPS_PER_STATE;
}

// Finds the atoms that one name matches, as the evaluator would.
static void try_name(Search *search, const char *name) {
    search->atoms.count = 0;
    search->solver->sets.work += search->variable->atoms.count;
    for (uint32_t atom = 0; atom < search->variable->atoms.count; atom++) {
        if (fact_matches_name(search->variable->atoms.items[atom].fact, name)) {
            VEC_PUSH(search->solver->arena, &search->atoms, atom);
        }
    }
    record_name(search, name);
}

// Ten patterns like "*a*" can be matched in 1,024 combinations, and the walk runs out of steps. The
// names that show a difference are mostly the plainest, so with as many steps again this tries each
// pattern without its stars, and then with a letter for each.
static void sample_names(Search *search) {
    static const char *const star_texts[] = {"", "x"};
    Solver *solver = search->solver;
    Variable *variable = search->variable;
    solver->sets.budget = solver->sets.work + (solver->sampled ? 0 : solver->sets.budget);
    solver->sampled = true;
    variable->has_sampled_names = true;
    variable->names.count = 0;
    search->matches = (Names){0};
    // Half of the steps are left for running the rules.
    size_t last_step = solver->sets.work + (solver->sets.budget - solver->sets.work) / 2;
    for (size_t round = 0; round < COUNT_OF(star_texts); round++) {
        for (size_t atom = 0; atom < variable->atoms.count && solver->sets.work < last_step;
             atom++) {
            Buf name = buf_new(solver->arena);
            for (const char *at = variable->atoms.items[atom].fact->value; *at != '\0'; at++) {
                buf_append(&name, *at == '*' ? str_of(star_texts[round]) : (Str){at, 1});
            }
            try_name(search, buf_text(&name));
        }
    }
}

void solver_find_names(Solver *solver, Variable *variable) {
    Search search = {.solver = solver, .variable = variable, .name = buf_new(solver->arena)};
    for (uint32_t atom = 0; atom < variable->atoms.count; atom++) {
        add_place(&search, (Place){atom, 0});
    }
    finish_state(&search);
    for (size_t state = 0; state < search.names.count && !sets_exhausted(&solver->sets); state++) {
        explore(&search, state);
    }
    if (sets_exhausted(&solver->sets)) {
        sample_names(&search);
    }
    variable->value_count = (uint32_t)variable->names.count + 1;
    for (uint32_t value = variable->value_count - 1; value > 0; value--) {
        Str key = search.matches.list.items[value - 1];
        for (size_t at = 0; at < key.length; at += sizeof(uint32_t)) {
            uint32_t atom = 0;
            memcpy(&atom, key.data + at, sizeof atom);
            Inputs *holds = &variable->atoms.items[atom].holds;
            *holds = sets_or(&solver->sets, *holds, solver_values(solver, variable, value, value));
        }
    }
}
