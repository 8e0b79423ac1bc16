// Moves what the machine has built into the script: lists get their final numbers, and everything
// gets a name of its own.
#include "hsp/machine/machine.h"

typedef struct Namer {
    Arena *arena;
    Names taken;
    VEC(unsigned) uses;
} Namer;

static uint32_t claim(Namer *namer, const char *name) {
    uint32_t number = names_add(namer->arena, &namer->taken, str_of(name), NULL);
    if (number == namer->uses.count) {
        VEC_PUSH(namer->arena, &namer->uses, 0);
    }
    return number;
}

// The second "ev" is "ev_2". Claim all names first, so that a variable ev_2 keeps its own.
static const char *distinct(Namer *namer, const char *name) {
    uint32_t number = claim(namer, name);
    while (++namer->uses.items[number] > 1) {
        const char *numbered = str_format(namer->arena, "%s_%u", name, namer->uses.items[number]);
        if (names_find(&namer->taken, str_of(numbered)) == NAME_NONE) {
            claim(namer, numbered);
            return numbered;
        }
    }
    return name;
}

#define NAME_ALL(namer, vec, pass)                                                                 \
    for (size_t i = 0; i < (vec).count; i++) {                                                     \
        if ((pass) == 0) {                                                                         \
            claim(namer, (vec).items[i].name);                                                     \
        } else {                                                                                   \
            (vec).items[i].name = distinct(namer, (vec).items[i].name);                            \
        }                                                                                          \
    }

static void name_everything(Arena *arena, HspScript *script) {
    Namer lists = {.arena = arena};
    Namer models = {.arena = arena};
    Namer objects = {.arena = arena};
    Namer emitters = {.arena = arena};
    for (int pass = 0; pass < 2; pass++) {
        NAME_ALL(&lists, script->lists, pass)
        NAME_ALL(&lists, script->aliases, pass)
        NAME_ALL(&models, script->models, pass)
        NAME_ALL(&emitters, script->emitters, pass)
        NAME_ALL(&objects, script->objects, pass)
    }
}

// Equal for the lists that a routine builds alike at each of its calls.
static Str identity_of(HspMachine *machine, uint32_t draft, const int32_t *numbers) {
    const HspList *list = &machine->drafts.items[draft].list;
    Hasher *hasher = hasher_new(machine->arena);
    hasher_integer(hasher, machine->drafts.items[draft].statement);
    hasher_text(hasher, list->name);
    for (size_t i = 0; i < list->events.count; i++) {
        animc_scene_event row = list->events.items[i].row;
        if (row.op == ANIMC_DO_SPAWN && row.number >= 0) {
            // A later list has no number yet, so it counts by its distance: -2 for this list
            // itself, -3 for the next, and so on. -1 stands for no list.
            row.number = (uint32_t)row.number < draft ? numbers[row.number]
                                                      : (int32_t)draft - row.number - 2;
        }
        hsp_hash_event(hasher, &row);
        hasher_integer(hasher, list->events.items[i].frames);
    }
    uint64_t hash = hasher_result(hasher);
    return (Str){arena_copy(machine->arena, &hash, 1, sizeof hash), sizeof hash};
}

// Gives each draft's number.
static const int32_t *collect_lists(HspMachine *machine) {
    HspScript *script = machine->script;
    int32_t *numbers = ARENA_ARRAY(machine->arena, int32_t, machine->drafts.count);
    Names identities = {0};
    for (uint32_t i = 0; i < machine->drafts.count; i++) {
        HspDraft *draft = &machine->drafts.items[i];
        if (draft->list.name == NULL && draft->list.events.count == 0 && !draft->used) {
            continue;
        }
        if (draft->list.name == NULL) {
            draft->list.name = str_format(machine->arena, "list_%u", (unsigned)script->lists.count);
        }
        bool added = false;
        numbers[i] = (int32_t)names_add(machine->arena, &identities,
                                        identity_of(machine, i, numbers), &added);
        if (added) {
            VEC_PUSH(machine->arena, &script->lists, draft->list);
        }
        if (added && !draft->faulted) {
            hsp_resolve_list(machine->context, &VEC_LAST(&script->lists));
        }
    }
    return numbers;
}

static void renumber(int32_t *list, const int32_t *numbers) {
    *list = *list < 0 ? *list : numbers[*list];
}

void hsp_collect(HspMachine *machine) {
    HspScript *script = machine->script;
    const int32_t *numbers = collect_lists(machine);
    for (size_t i = 0; i < script->lists.count; i++) {
        for (size_t k = 0; k < script->lists.items[i].events.count; k++) {
            animc_scene_event *row = &script->lists.items[i].events.items[k].row;
            if (row->op == ANIMC_DO_SPAWN) {
                renumber(&row->number, numbers);
            }
        }
    }
    for (size_t i = 0; i < script->aliases.count; i++) {
        script->aliases.items[i].list = (uint32_t)numbers[script->aliases.items[i].list];
    }
    for (size_t id = 0; id < machine->objects.count; id++) {
        HspObject *object = &machine->objects.items[id];
        for (size_t slot = 0; slot < ANIMC_SLOT_COUNT; slot++) {
            renumber(&object->row.lists[slot], numbers);
        }
        if (object->name != NULL && !object->emitted) {
            VEC_PUSH(machine->arena, &script->objects, *object);
        }
    }
    hsp_collect_emitters(machine, numbers);
    name_everything(machine->arena, script);
}
