// The words of HSP and HGIMG3 that animc knows: what each does, and which arguments it writes.
#ifndef ANIMC_HSP_WORDS_H
#define ANIMC_HSP_WORDS_H

#include "hsp/front/token.h"

// In ranges, which the predicates below rely on.
typedef enum HspAction {
    ACT_NONE,   // not a word
    ACT_ENGINE, // left to the engine: it matters only for what it writes
    ACT_PAUSE,  // lets interrupts run
    ACT_DRAW,
    ACT_HANDLER,    // names a label for an interrupt
    ACT_ALIAS,      // its variables can change behind our back
    ACT_DIM,        // detail: an HspDimCommand
    ACT_VECTOR,     // detail: an HspVectorCommand
    ACT_UNRELEASED, // only the manual of 2005 has it
    ACT_LOOK,       // matters only under --draw; detail: an HspLookCommand

    ACT_IF,
    ACT_ELSE,
    ACT_REPEAT,
    ACT_FOREACH,
    ACT_WHILE,
    ACT_FOR,
    ACT_DO,
    ACT_SWITCH,
    ACT_CLOSE, // detail: the action that opened the block
    ACT_CASE,  // detail: 1 for default
    ACT_LEAVE, // detail: an HspFlow
    ACT_GOSUB,
    ACT_ON,

    ACT_NEWEVENT,
    ACT_DELEVENT,
    ACT_EVENT_WAIT,
    ACT_EVENT_WWAIT,
    ACT_EVENT_JUMP,
    ACT_EVENT_SET, // detail, here and for others with a group: the group, or HSP_ANGLE_STEPS
    ACT_EVENT_ADD,
    ACT_EVENT_ADDTARGET,
    ACT_EVENT_TWEEN,
    ACT_EVENT_WORK_TWEEN,
    ACT_EVENT_FIELD, // detail: an ANIMC_BITS_ constant
    ACT_EVENT_DELOBJ,
    ACT_EVENT_UV,
    ACT_EVENT_REGOBJ,
    ACT_EVENT_OBJACT,
    ACT_EVENT_EPRIM,
    ACT_EVENT_AIM,
    ACT_EVENT_FOREIGN,

    ACT_MODEL,      // detail: an HspModelKind
    ACT_LOAD_MODEL, // the same, and it leaves the handle in stat
    ACT_ADDXANIM,
    ACT_MODELSPEED,
    ACT_MODELCOLS,
    ACT_UVANIM,
    ACT_SETUVANIM,
    ACT_EMITTER, // detail: an HspEmitterCommand

    ACT_REGOBJ,
    ACT_REGLIGHT,
    ACT_DELOBJ,
    ACT_SET,
    ACT_ADD,
    ACT_SETOBJMODE,
    ACT_SETOBJMODEL,
    ACT_SETEVENT,
    ACT_SETCOLI,
    ACT_SETCOLSCALE,
    ACT_OBJACT,
    ACT_OBJSPEED,
    ACT_OBJCHILD,
    ACT_SETOBJEMIT,
    ACT_HGEMIT,
    ACT_GROUPMOD,
    ACT_SETBORDER,
    ACT_HGSETREQ,
    ACT_HGPRM,
    ACT_SELECT, // detail: a group, or HSP_ANY_GROUP
    ACT_SELECT_CAMERA,
    ACT_SELECT_LIGHT,
    ACT_SELECT_OTHER,
    ACT_OBJSET,        // detail: the number of values, plus the HSP_OBJSET_ bits
    ACT_OBJSET_VECTOR, // detail: HSP_OBJSET_ADDS or 0
    ACT_SCENE_OTHER,

    ACT_FUNCTION, // detail: an HspBuiltin
    ACT_COUNTER,
    ACT_RESULT,   // stat and refdval; detail: 1 for the latter
    ACT_RUN_TIME, // a system variable or function
} HspAction;

enum { HSP_ANGLE_STEPS = 6, HSP_ANY_GROUP = 7 };
enum { HSP_OBJSET_COUNT = 3, HSP_OBJSET_ADDS = 4, HSP_OBJSET_STEPS = 8 };
enum { HSP_SYSREQ_MAXOBJ = 2, HSP_SYSREQ_COLORKEY = 9, HSP_SYSREQ_THROUGHFLAG = 27 };

typedef enum HspDimCommand { DIM_INTEGERS, DIM_REALS, DIM_TYPED } HspDimCommand;

typedef enum HspModelKind {
    HSP_MODEL_PLATE,
    HSP_MODEL_LIT_PLATE,
    HSP_MODEL_BOX,
    HSP_MODEL_MESH,
    HSP_MODEL_LINE,
    HSP_MODEL_SPRITE,
    HSP_MODEL_XFILE,
    HSP_MODEL_DXF_DATA,
    HSP_MODEL_EFFECT,
    HSP_MODEL_PHYSICS,
    HSP_MODEL_MAP,
    HSP_MODEL_DXF_FILE,
    HSP_MODEL_MX_FILE,
} HspModelKind;

typedef enum HspEmitterCommand {
    EMIT_NEW,
    EMIT_DELETE,
    EMIT_SIZE,
    EMIT_SPEED,
    EMIT_ANGMUL,
    EMIT_ANGOPT,
    EMIT_MODEL,
    EMIT_EVENT,
    EMIT_NUM,
    EMIT_GROUP,
} HspEmitterCommand;

// In ranges, which looks.c relies on.
typedef enum HspLookCommand {
    LOOK_TEXLOAD,
    LOOK_TEXLOAD2,
    LOOK_SETTEX,
    LOOK_TEXMAKE,
    LOOK_LOADTOON,
    LOOK_PRELOADTOON,
    LOOK_MAKETOON,

    LOOK_MODELSCALE,
    LOOK_MODELORDER,
    LOOK_MODELSHADE,
    LOOK_SETTOONEDGE,
    LOOK_SETMAP,

    LOOK_SETSIZEF,
    LOOK_SETUV,
    LOOK_SETCOLOR,
    LOOK_SETBG,

    LOOK_CLSCOLOR,
    LOOK_CLSTEX,
    LOOK_CLSBLUR,

    LOOK_TEXDEL,
    LOOK_CAMMODE,
    LOOK_OBJLIGHT,
    LOOK_OBJPROJ,

    LOOK_SETFONT,
    LOOK_FALPHA,
    LOOK_COLOR,
    LOOK_POS,
    LOOK_GMODE,
    LOOK_FPRT,
    LOOK_HGRECT,
    LOOK_HGROTATE,
    LOOK_HGLINE,

    LOOK_SCREEN,
    LOOK_HGINI,
    LOOK_PICLOAD,
    LOOK_PAINT,
    LOOK_BLOAD,
    LOOK_GETBG,
    LOOK_POKE,
    LOOK_WPOKE,
    LOOK_LPOKE,
    LOOK_LEFT_OUT,
} HspLookCommand;

// How a run of statements ends.
typedef enum HspFlow {
    FLOW_NEXT,
    FLOW_BREAK, // of repeat and foreach
    FLOW_CONTINUE,
    FLOW_MACRO_BREAK, // of while, for and do
    FLOW_MACRO_CONTINUE,
    FLOW_SWITCH_BREAK,
    FLOW_RETURN,
    FLOW_GOTO,
    FLOW_END,
    FLOW_STOP,
} HspFlow;

typedef enum HspVectorCommand {
    FV_SET,
    FV_SET_INTEGERS,
    FV_ADD,
    FV_SUB,
    FV_MUL,
    FV_DIV,
    FV_MIN,
    FV_MAX,
    FV_OUTER,
    FV_FACE,
    FV_INNER,
    FV_UNIT,
    FV_DIR,
} HspVectorCommand;

typedef enum HspBuiltin {
    FN_INT,
    FN_DOUBLE,
    FN_ABS,
    FN_ABSF,
    FN_SQRT,
    FN_SIN,
    FN_COS,
    FN_TAN,
    FN_ATAN,
    FN_POWF,
    FN_LIMIT,
    FN_LIMITF,
    FN_EXPF,
    FN_LOGF,
    FN_VARTYPE,
    FN_LENGTH,
    FN_LENGTH2,
    FN_LENGTH3,
    FN_LENGTH4,
} HspBuiltin;

// For a command whose arguments are not documented. It is treated as a plug-in's is.
enum { HSP_WRITES_UNKNOWN = 0x100 };

typedef struct HspWord {
    HspAction action;
    unsigned detail;
    unsigned writes; // a bit for each argument
} HspWord;

typedef struct HspConstant {
    const char *name;
    uint32_t value;
} HspConstant;

// The OBJ_ flags by ascending value, without their prefix; a NULL name ends them.
extern const HspConstant hsp_modes[];
extern const char *const hsp_groups[];
extern const char *const hsp_fields[];

// Constants whose values count up from `first`. The names stand between single blanks.
typedef struct HspConstantRun {
    const char *prefix;
    const char *names;
    int32_t first;
    bool in_first_release;
} HspConstantRun;

// constants.c: the rest of hgimg3.as and hspdef.as. A NULL prefix ends the runs.
extern const HspConstantRun hsp_constant_runs[];
const char *hsp_built_in_macros(Arena *arena, bool first_release);

// Call first, on an empty text.
void hsp_add_words(Arena *arena, HspText *text);
HspWord hsp_word(const HspText *text, uint32_t name);

static inline bool hsp_is_command(HspAction action) {
    return action != ACT_NONE && action < ACT_FUNCTION;
}

static inline bool hsp_is_list_command(HspAction action) {
    return action >= ACT_NEWEVENT && action <= ACT_EVENT_FOREIGN;
}

static inline bool hsp_is_model_command(HspAction action) {
    return action >= ACT_MODEL && action <= ACT_EMITTER;
}

static inline bool hsp_is_scene_command(HspAction action) {
    return action >= ACT_REGOBJ && action <= ACT_SCENE_OTHER;
}

#endif
