// newevent, delevent, and adding an event to a list.
//
// A script knows a list by an id, which HGIMG3 hands out again once the list is empty. In the
// opening scene we do the same. After it, a deleted list may already have run, so it is kept, and
// whatever is built under its id becomes another list.
#include "hsp/machine/machine.h"

static uint32_t new_draft(HspMachine *machine, const HspCall *call) {
    if (machine->drafts.count == HSP_MAX_LISTS) {
        hsp_stop(machine, call->statement->token, "more than 65,000 lists");
    }
    VEC_PUSH(machine->arena, &machine->drafts,
             (HspDraft){.list.span = hsp_call_span(call),
                        .statement = call->index,
                        .region = machine->frame.region});
    return (uint32_t)machine->drafts.count;
}

static HspDraft *draft_of(const HspCall *call, uint32_t id) {
    HspMachine *machine = call->machine;
    while (machine->list_ids.count <= id) {
        VEC_PUSH(machine->arena, &machine->list_ids, 0);
    }
    if (machine->list_ids.items[id] == 0) {
        machine->list_ids.items[id] = new_draft(machine, call);
    }
    return &machine->drafts.items[machine->list_ids.items[id] - 1];
}

static bool id_argument(const HspCall *call, size_t position, int32_t otherwise, int32_t *id) {
    *id = hsp_integer_argument(call, position, otherwise);
    return *id < HSP_MAX_LISTS ||
           hsp_refuse(call, position, "bad-argument", "there is no list %d", (int)*id);
}

bool hsp_list_argument(const HspCall *call, size_t position, int32_t otherwise, int32_t *draft) {
    if (!id_argument(call, position, otherwise, draft)) {
        return false;
    }
    if (*draft < 0) {
        *draft = ANIMC_NO_LIST;
        return true;
    }
    HspDraft *named = draft_of(call, (uint32_t)*draft);
    named->used = true;
    *draft = (int32_t)(named - call->machine->drafts.items);
    return true;
}

// A list whose events were refused counts as filled, so that one error does not bring others.
static bool is_empty(const HspMachine *machine, uint32_t id) {
    uint32_t draft = id < machine->list_ids.count ? machine->list_ids.items[id] : 0;
    return draft == 0 || (machine->drafts.items[draft - 1].list.events.count == 0 &&
                          !machine->drafts.items[draft - 1].faulted);
}

static void name_list(const HspCall *call, HspDraft *draft) {
    HspMachine *machine = call->machine;
    const char *name = hsp_place_name(machine, call->arguments[0].place);
    if (draft->list.name == NULL) {
        draft->list.name = name;
        draft->list.span = hsp_argument_span(call, 0);
        draft->statement = call->index;
    } else if (!str_is(str_of(name), draft->list.name)) {
        if (machine->script->aliases.count == HSP_MAX_LISTS) {
            hsp_stop(machine, call->statement->token, "more than 65,000 lists");
        }
        VEC_PUSH(machine->arena, &machine->script->aliases,
                 (HspAlias){name, (uint32_t)(draft - machine->drafts.items)});
        diag_warning(machine->context, hsp_argument_span(call, 0), "shared-list",
                     "'%s' is the same list as '%s', which is still empty", name, draft->list.name);
        diag_note(machine->context, draft->list.span,
                  "newevent reserves nothing: give this list an event first");
    }
}

// newevent variable
static void new_list(const HspCall *call) {
    HspMachine *machine = call->machine;
    bool valid = hsp_check_call(call, 1, 1);
    if (call->count == 0 || call->arguments[0].place.name == NAME_NONE) {
        hsp_refuse(call, 0, "bad-argument", "newevent needs a variable");
        return;
    }
    if (call->arguments[0].place.element == NAME_NONE) {
        hsp_check_call(call, 0, 1);
        hsp_forget_writes(call);
        return;
    }
    for (; !is_empty(machine, machine->lowest_empty); machine->work++) {
        machine->lowest_empty++;
    }
    HspDraft *draft = draft_of(call, machine->lowest_empty);
    draft->region = machine->frame.region;
    draft->faulted = !valid;
    name_list(call, draft);
    hsp_write_handle(machine, call->arguments[0].place, machine->lowest_empty,
                     call->statement->token);
}

static void drop_aliases(HspMachine *machine, const HspDraft *draft) {
    HspScript *script = machine->script;
    size_t kept = 0;
    machine->work += script->aliases.count;
    for (size_t i = 0; i < script->aliases.count; i++) {
        if (&machine->drafts.items[script->aliases.items[i].list] != draft) {
            script->aliases.items[kept++] = script->aliases.items[i];
        }
    }
    script->aliases.count = kept;
}

// delevent list
static void delete_list(const HspCall *call) {
    HspMachine *machine = call->machine;
    int32_t id = hsp_integer_argument(call, 0, -1);
    if (id < 0 || is_empty(machine, (uint32_t)id)) {
        return;
    }
    HspDraft *draft = draft_of(call, (uint32_t)id);
    if (hsp_run_time_condition(machine) != 0 || machine->frame.call_condition != 0) {
        draft->region = NAME_NONE;
        draft->deleted_at = call->statement->token;
    } else if (machine->opening) {
        machine->event_count -= draft->list.events.count;
        draft->list.events.count = 0;
        draft->list.name = NULL;
        drop_aliases(machine, draft);
        machine->lowest_empty =
            (uint32_t)id < machine->lowest_empty ? (uint32_t)id : machine->lowest_empty;
    } else {
        draft->region = machine->frame.region;
        draft->deleted_at = call->statement->token;
    }
}

// The list that an event command adds to, or NULL after an error.
static HspDraft *open_draft(const HspCall *call) {
    HspMachine *machine = call->machine;
    int32_t id = 0;
    if (!id_argument(call, 0, 0, &id) ||
        (id < 0 && !hsp_refuse(call, 0, "bad-argument", "there is no list %d", (int)id))) {
        return NULL;
    }
    HspDraft *draft = draft_of(call, (uint32_t)id);
    if (draft->region != machine->frame.region) {
        bool first = !machine->marks[call->index].faulted;
        uint32_t cause = draft->region == NAME_NONE ? draft->deleted_at : machine->frame.region_at;
        hsp_refuse(call, call->count, "run-time-condition",
                   "whether or how often this is added to the list is decided at run time");
        if (first && cause != 0) {
            diag_note(machine->context, machine->tokens[cause].span,
                      "this stands between the list's newevent and the event");
        }
        return NULL;
    }
    if (draft->deleted_at != 0) {
        machine->list_ids.items[id] = 0;
        draft = draft_of(call, (uint32_t)id);
    }
    if (draft->list.name == NULL && call->count != 0 &&
        call->arguments[0].place.name != NAME_NONE) {
        draft->list.name = hsp_place_name(machine, call->arguments[0].place);
    }
    return draft;
}

static void add_event(const HspCall *call) {
    HspMachine *machine = call->machine;
    HspEvent event = {.span = hsp_call_span(call)};
    int32_t id = hsp_integer_argument(call, 0, -1);
    HspDraft *draft = hsp_read_event(call, &event) ? open_draft(call) : NULL;
    if (draft == NULL) {
        if (id >= 0 && id < HSP_MAX_LISTS) {
            draft_of(call, (uint32_t)id)->faulted = true;
        }
    } else if (++machine->event_count > HSP_MAX_EVENTS) {
        hsp_stop(machine, call->statement->token, "more than 1 million events");
    } else {
        VEC_PUSH(machine->arena, &draft->list.events, event);
    }
}

void hsp_list_command(const HspCall *call) {
    if (call->statement->word.action == ACT_NEWEVENT) {
        new_list(call);
    } else if (call->statement->word.action == ACT_DELEVENT) {
        delete_list(call);
    } else {
        add_event(call);
    }
}
