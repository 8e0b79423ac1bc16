// The evaluator, which runs a script at compile time. This header is private to it.
//
// A script is a whole game, and most of it depends on input, time or chance. The evaluator runs the
// part that does not, and collects the lists, models and objects that it builds. It never guesses.
// Five ideas make that work.
//
// Unknown values. A value is either known for certain, or unknown with a cause that a message can
// point at (value.h). Arithmetic on an unknown value gives an unknown value.
//
// Run-time conditions. When the condition of an `if` or a loop is unknown, its code is still run
// once, "conditionally": every variable that it writes becomes unknown, and an event command in it
// is an error, since the list would differ from run to run.
//
// Joins. A label that other code jumps to can be reached with any values. There the evaluator
// forgets every variable that still has a write ahead of it. A write that has run at start-up is
// "retired", because it cannot run again, so constants that are set up once stay known
// (variables.c). Each join also starts a new "region". Events can be added to a list only in the
// region of its newevent, which proves that they are added exactly once.
//
// Summaries. Before it runs a loop or a routine, the evaluator works out from the text what that
// code may write and whether it builds anything (summary.c). Code that builds nothing is
// "optional": it is run while that is cheap, and otherwise skipped by forgetting what it may write.
// Optional code has its own budget, so that a long drawing loop cannot cost a script its lists.
//
// The opening. Up to the first label, gosub or hgdraw, scene commands change a model of the object
// pool, which becomes the initial state (opening.c). Later ones are the game's own logic.
//
// execute.c follows the flow, with loops.c, goto_loops.c and calls.c for its harder parts.
// evaluate.c computes expressions. The files that are named after commands collect what those
// build.
#ifndef ANIMC_HSP_MACHINE_MACHINE_H
#define ANIMC_HSP_MACHINE_MACHINE_H

#include "hsp/front/program.h"
#include "hsp/script.h"
#include "hsp/value.h"

// An element of a variable. The name NAME_NONE is no place; the element NAME_NONE is any.
typedef struct HspPlace {
    uint32_t name;
    uint32_t element;
    bool indexed;
} HspPlace;

typedef struct HspOperand {
    HspValue value;
    HspPlace place;
    uint32_t token;
} HspOperand;

typedef struct HspVariable {
    VEC(HspValue) cells;
    HspValue rest;     // of the elements beyond `cells`
    uint32_t length;   // NAME_NONE if it is not known
    uint32_t sizes[4]; // of an array with several dimensions, else 0
    uint32_t dimensions;
    uint32_t pending[EFFECT_MAYBE_WRITE + 1]; // writes that may still happen, by kind
    uint32_t epoch;                           // the machine's, when this was last looked at
    uint32_t stamp;                           // of the last summary that listed it
    HspPlace referent;                        // of a parameter passed by reference
    bool holds_handles;
    bool remade; // one of its handles replaced another
} HspVariable;

enum {
    MAY_BUILD = 1 << 0, // lists or models
    MAY_SET_SCENE = 1 << 1,
    MAY_PAUSE = 1 << 2,
    MAY_CLOSE_SCENE = 1 << 3,
    MAY_RETURN = 1 << 4,
    MAY_END = 1 << 5,
    MAY_COMMAND = 1 << 6,   // has a command that we leave to the engine
    MAY_WRITE_ANY = 1 << 7, // `writes` is not all
    MAY_DRAW = 1 << 8,
};

// What a block or a routine may do, with everything that it calls.
typedef struct HspSummary {
    unsigned may;
    VEC(uint32_t) writes;
} HspSummary;

// What the machine notes on a statement.
typedef struct HspMarks {
    const HspSummary *summary;
    uint32_t stamp;
    uint16_t active; // calls of it that are under way
    bool visited;
    bool retired; // its writes are no longer pending
    bool faulted;
    bool warned;
} HspMarks;

// The part of the machine's state that a call saves and restores. Places are tokens; 0 is none.
typedef struct HspFrame {
    uint32_t condition;         // the run-time condition around this statement
    unsigned possible_breaks;   // a bit for each break or continue that may have been taken...
    uint32_t possible_break_at; // ...and its condition
    uint32_t call_condition;    // one on this call, or on a return before this statement
    uint32_t exits;             // counts the returns and gotos that may have been taken...
    uint32_t exit_at;           // ...and the condition of the last
    // Events may be added to a list only in the region of its newevent: between the two there is
    // no way in or out that depends on the run.
    uint32_t region;
    uint32_t region_at;
    const HspSummary *routine; // NULL at the top
    bool once;                 // this code runs only at start-up, and only from here
    bool optional;             // it builds nothing, so it may be skipped
} HspFrame;

typedef struct HspDraft {
    HspList list;
    uint32_t statement; // its newevent
    uint32_t region;
    uint32_t deleted_at; // the token of a delevent after which the list is kept
    bool used;
    bool faulted;
} HspDraft;

typedef struct HspModelOrigin {
    uint32_t statement;
    uint32_t region;
    bool sealed; // its statement has run again
} HspModelOrigin;

// What setcolor, setuv and their kin leave behind for the commands that follow them.
typedef struct HspPen {
    float size[2];
    int32_t rectangle[4];
    uint32_t colour;
    bool colouring; // setcolor came after setuv
    uint32_t colour_key;
    HspMap map;              // setbg
    ModelFileName picture;   // what picload left in the 2D buffer, until something paints on it
    ModelFileName loaded;    // the last bload...
    uint32_t loaded_into;    // ...and its variable
    uint32_t map_variable;   // the last getbg's variable...
    uint32_t map_model;      // ...and its model, plus 1
    bool window_fixed;       // by hgini
    HspOverlay overlay;      // falpha, color, pos and gmode
    unsigned unknown_states; // a bit for each of those that was given a run-time value
    uint32_t draws;          // how many hgdraw have run
    bool in_first_frame;     // between the first hgdraw and its hgsync
} HspPen;

// Which labels belong to loops that are made of goto. It lasts from one run to the next.
typedef struct HspGotoLoops {
    uint32_t *loop_of; // by statement: for such a label, the loop's first label plus 1
    bool *refused;     // by first label: a run has found that the loop's bounds are not constant
    size_t refusals;
    bool any;
} HspGotoLoops;

typedef struct HspMachine {
    Context *context;
    Arena *arena;
    HspProgram *program;
    const HspToken *tokens;
    const HspStatement *statements;
    HspMarks *marks;
    HspVariable *variables;
    VEC(HspOperand) stack;
    VEC(HspVariable) saved;
    HspFrame frame;
    HspValue counter;
    HspValue result; // of the last return or continue
    // What a command has just returned. Any other may change stat, so it lasts for one statement.
    HspValue status;
    size_t status_step;
    uint32_t jump;  // the statement of the last goto
    uint32_t epoch; // counts the places where anything may have changed...
    HspValue epoch_cause;
    uint32_t regions;
    uint32_t stamps;
    unsigned depth;
    unsigned calls;
    size_t steps;
    size_t optional_steps;
    uint32_t over_budget_at; // the loop that used them up
    size_t work;             // operations and other costs that statements do not count
    size_t optional_work;
    size_t summary_work;
    size_t summary_writes;
    size_t cells;
    VEC(uint32_t) worklist;
    bool stopped;

    HspScript *script;
    VEC(HspDraft) drafts;
    VEC(uint32_t) list_ids; // for each of the script's list ids, its draft plus 1
    uint32_t lowest_empty;
    size_t event_count;
    Names model_names;
    VEC(uint32_t) named_models; // the latest of each name
    VEC(HspModelOrigin) model_origins;
    uint16_t cell_count;
    uint16_t cell_wait;

    bool opening;
    VEC(HspObject) objects; // by id; a free one has no name
    uint32_t lowest_free;
    size_t registered;
    bool has_children;
    int32_t selected_object; // -1 if it is not known
    unsigned selected_group;

    VEC(HspModelOrigin) emitter_origins;
    HspGotoLoops *goto_loops;
    size_t gotos_followed;
    HspLook *look; // NULL without --draw
    HspPen pen;
} HspMachine;

// A command with its arguments evaluated.
typedef struct HspCall {
    HspMachine *machine;
    uint32_t index;
    const HspStatement *statement;
    const HspOperand *arguments;
    size_t count;
} HspCall;

// execute.c
// Makes the marks and the variables. Summaries can be asked for after this.
void hsp_prepare(HspMachine *machine);
void hsp_execute(HspMachine *machine);
HspFlow hsp_run(HspMachine *machine, uint32_t begin, uint32_t end);
// Runs until a return, an end, or a goto that is not part of a loop.
HspFlow hsp_run_to_exit(HspMachine *machine, uint32_t begin);
// stat or refdval.
HspValue hsp_status(const HspMachine *machine, HspType type, uint32_t token);
// Leaves an integer in stat.
void hsp_set_status(HspMachine *machine, int32_t value);
// Runs code that a run-time condition governs.
void hsp_run_conditionally(HspMachine *machine, uint32_t begin, uint32_t end, uint32_t condition);
// The token of the run-time condition on the present statement, or 0.
uint32_t hsp_run_time_condition(const HspMachine *machine);
void hsp_new_region(HspMachine *machine, uint32_t token);
// Control can arrive at this statement from elsewhere.
void hsp_join(HspMachine *machine, uint32_t index);
bool hsp_is_over_budget(const HspMachine *machine);
void hsp_stop(HspMachine *machine, uint32_t token, const char *limit);

// loops.c
HspFlow hsp_run_loop(HspMachine *machine, uint32_t index);
HspFlow hsp_run_switch(HspMachine *machine, uint32_t index);

// goto_loops.c
HspGotoLoops hsp_find_goto_loops(HspMachine *machine);
// Whether the evaluator follows each goto to this statement, so that it is no join.
bool hsp_is_in_goto_loop(const HspMachine *machine, uint32_t label);
// For a goto to it that cannot be followed. The script has to be run again.
void hsp_refuse_goto_loop(HspMachine *machine, uint32_t label);
// Counts a goto to it. False if there have been too many.
bool hsp_follow_goto(HspMachine *machine, uint32_t label);

// calls.c: the arguments are the top `count` of the stack, and stay there.
HspValue hsp_call(HspMachine *machine, uint32_t routine, size_t count, uint32_t token);
// Whether a summary is of something that the script builds.
bool hsp_builds_something(const HspMachine *machine, const HspSummary *summary);

// summary.c: of a loop's body, or of all that a label or function leads to (NAME_NONE: anything).
const HspSummary *hsp_summary(HspMachine *machine, uint32_t index);
// Stands for running it: what it writes becomes unknown.
void hsp_skip_code(HspMachine *machine, const HspSummary *summary, HspValue cause);

// variables.c
void hsp_start_variables(HspMachine *machine);
HspPlace hsp_locate(HspMachine *machine, uint32_t name, const HspOperand *subscripts, size_t count);
HspValue hsp_read(HspMachine *machine, HspPlace place, uint32_t token);
void hsp_write(HspMachine *machine, HspPlace place, HspValue value);
void hsp_write_handle(HspMachine *machine, HspPlace place, uint32_t number, uint32_t token);
void hsp_dimension(const HspCall *call);
// length, or for a `dimension` from 1 to 3, length2 to length4.
HspValue hsp_length(HspMachine *machine, HspPlace place, unsigned dimension, uint32_t token);
void hsp_reset(HspMachine *machine, uint32_t name, HspValue value);
// Makes it unknown, unless it is a handle that nothing else could have replaced.
void hsp_forget(HspMachine *machine, uint32_t name, HspValue cause);
// One of its writes will not run again.
void hsp_retire_write(HspMachine *machine, uint32_t name, HspEffectKind kind);
void hsp_forget_all(HspMachine *machine, HspValue cause);
// What the statement writes becomes unknown.
void hsp_forget_writes(const HspCall *call);
// "path", or "path_2" for path(2).
const char *hsp_place_name(HspMachine *machine, HspPlace place);

// evaluate.c: leaves the arguments on the stack, until hsp_finish.
HspCall hsp_evaluate(HspMachine *machine, uint32_t index);
void hsp_finish(const HspCall *call);
void hsp_assign(const HspCall *call);
void hsp_vector_command(const HspCall *call);
// The first three elements of the array that the argument names. False if one is not known.
bool hsp_vector_argument(const HspCall *call, size_t position, float xyz[3]);

// arguments.c. The readers take an omitted argument as `otherwise`, and need a checked call.
HspValue hsp_argument(const HspCall *call, size_t position);
int32_t hsp_integer_argument(const HspCall *call, size_t position, int32_t otherwise);
float hsp_real_argument(const HspCall *call, size_t position, float otherwise);
// A real, or a count of 256ths of a turn.
float hsp_part_argument(const HspCall *call, size_t position, bool steps, float otherwise);
// A string that is known, or no text.
ModelFileName hsp_file_argument(const HspCall *call, size_t position);
// Whether the first argument is a variable whose place is known. If not, it is reported.
bool hsp_check_variable(const HspCall *call);
Span hsp_argument_span(const HspCall *call, size_t position);
Span hsp_call_span(const HspCall *call);
const char *hsp_call_name(const HspCall *call);
// Whether the call is certain, and has at most `most` arguments, all known numbers from `first`
// on. If not, a list command gets an error and any other a warning.
bool hsp_check_call(const HspCall *call, size_t first, size_t most);
// The same for a command whose argument at `position` is a string.
bool hsp_check_call_with_text(const HspCall *call, size_t position, size_t most);
// The same report, for a value that the command cannot take. Always false.
bool hsp_refuse(const HspCall *call, size_t position, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);
void hsp_warn_of_modes(const HspCall *call, size_t position, uint32_t modes);

// lists.c
void hsp_list_command(const HspCall *call);
// The draft that the argument names, or ANIMC_NO_LIST. False if it cannot be a list.
bool hsp_list_argument(const HspCall *call, size_t position, int32_t otherwise, int32_t *draft);

// events.c: false after an error.
bool hsp_read_event(const HspCall *call, HspEvent *event);

// models.c
void hsp_model_command(const HspCall *call);
bool hsp_model_argument(const HspCall *call, size_t position, int32_t *model);
// modelcols model, x, y, z, type  |  setcolscale object, x, y, z, type
void hsp_read_reach(const HspCall *call, float reach[3]);
// Whether something that was made at `origin` may be changed here. If not, it may be reported.
bool hsp_may_adjust(const HspCall *call, const HspModelOrigin *origin, const char *what);
// The handle of the model that a command adjusts, or ANIMC_NO_MODEL. The call has been checked.
int32_t hsp_adjusted_model(const HspCall *call);

// emitters.c
void hsp_emitter_command(const HspCall *call);
// NULL after a report.
const HspEmitter *hsp_emitter_argument(const HspCall *call, size_t position);
// Gives the lists of the emitters and bursts their final numbers.
void hsp_collect_emitters(HspMachine *machine, const int32_t *numbers);

// shapes.c, looks.c and overlays.c run only under --draw.
HspModelLook hsp_read_shape(const HspCall *call);
void hsp_start_look(HspMachine *machine);
void hsp_look_command(const HspCall *call);
// The id that the next texture will take.
int32_t hsp_next_texture(const HspMachine *machine);
void hsp_overlay_command(const HspCall *call);
// 0xRRGGBB from three arguments.
uint32_t hsp_colour_argument(const HspCall *call, size_t first);

// objects.c
void hsp_start_scene(HspMachine *machine);
// These two give NULL after a report at the argument.
HspObject *hsp_object_with_id(const HspCall *call, size_t position, int32_t id);
HspObject *hsp_object_argument(const HspCall *call, size_t position);
// Never NULL: a handle that no command has made has default values.
const animc_scene_model_row *hsp_model_row(const HspMachine *machine, int32_t model);
// False if it made no object.
bool hsp_register_object(const HspCall *call);
void hsp_add_burst(const HspCall *call);
void hsp_delete_object(HspMachine *machine, const HspObject *object);
void hsp_add_child(const HspCall *call, const HspObject *parent);

// opening.c
void hsp_scene_command(const HspCall *call);

// game_logic.c: ANIMC_HOLDS_ bits.
uint32_t hsp_parts_changed_by(const HspCall *call);

// collect.c: moves what was built into the script, with final numbers and distinct names.
void hsp_collect(HspMachine *machine);

#endif
