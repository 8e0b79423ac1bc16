// A selector as the passes see it: one actor, made of one or more files.
// Each request keeps two trees of the same types: the rules as written, dead ones included, and
// the rules as resolved. Trees are no deeper than GEM_MAX_NESTING, so passes may recurse.
// Ids count from 0 in order of first mention; NAME_NONE stands for none.
#ifndef ANIMC_SELECTOR_IR_H
#define ANIMC_SELECTOR_IR_H

#include "base/source.h"

// Of requests, animations, facts, counters, idle states and semaphores: ids fit in 16 bits.
#define SELECTOR_MAX_NAMES 65000

// ---- Facts ----

typedef enum PredicateKind {
    PREDICATE_FLAG,      // have_enemy
    PREDICATE_ONE,       // able "attention"
    PREDICATE_ANY,       // item_in_hand "axe" "knife"
    PREDICATE_ALL,       // human_kill_flags "front" "blast"
    PREDICATE_PATTERN,   // place_mask "seat*": the game gives one name
    PREDICATE_RANGE,     // throwing_range 0 5: the game gives one number
    PREDICATE_STATE,     // these three read the actor's state and have no facts
    PREDICATE_SEMAPHORE, //
    PREDICATE_COUNTER,   //
} PredicateKind;

typedef struct Predicate {
    const char *name; // its words in lower case: "human_stuff holding"
    PredicateKind kind;
    bool exclusive;     // at most one of its values holds; for lints and `diff` only
    bool optional;      // it may stand without a value
    bool declared;      // by the vocabulary; if not, it is read as "any" and optional
    const char *setter; // patterns and ranges: "seat" gives ID_set_seat
    Names values;       // the values that exist; empty if any may
    VEC(uint32_t) facts;
} Predicate;

typedef struct Fact {
    // As the source spells it, and its key in `fact_names`: `human_stuff holding "smg"`. It is
    // also its spelling in `run`'s input, except for patterns and ranges.
    const char *text;
    uint32_t predicate;
    const char *value; // the value or pattern without quotes; NULL for a bare predicate or range
    int32_t low;       // a range in hundredths (centimetres), both ends included
    int32_t high;
    bool tested; // false if only a `type` result names it
    // `linked "car"` in `run`'s input also makes the fact `linked` hold; else NAME_NONE.
    uint32_t implies;
} Fact;

// ---- Conditions ----

typedef enum TermKind {
    TERM_ANY,       // one of `facts` holds; every test of a single fact is of this kind
    TERM_ALL,       // all of `facts` hold
    TERM_STATE,     // the idle state is `subject`
    TERM_SEMAPHORE, // semaphore `subject` has no blocking time left
    TERM_GET,       // counter `subject` % modulus == remainder
    TERM_INC,       // the same, after adding 1 to the counter
    TERM_ONCE,      // counter `subject` is not 0; it becomes 0
} TermKind;

typedef struct Term {
    TermKind kind;
    bool negated;
    bool after_or; // it starts a new alternative; never set on the first term
    Span span;
    const char *text;      // as it was read, without `not`: `item_in_hand "axe" "knife"`
    const uint32_t *facts; // distinct, in source order; only resolving leaves an "any" none
    size_t fact_count;
    uint32_t subject;
    uint32_t remainder;
    uint32_t modulus;
} Term;

// An `or` of runs of terms joined by `and`, taken left to right and stopping early.
typedef struct Condition {
    const Term *terms;
    size_t count; // at least 1
} Condition;

// ---- Results ----

typedef enum ResultKind {
    RESULT_KEEP, // the empty animation
    RESULT_ANM,
    RESULT_TYPE,
    RESULT_POSE,
    RESULT_WALK,
    RESULT_IDLE,
} ResultKind;

// Animation ids. A whole-body animation stands in both; "" is NAME_NONE.
typedef struct Body {
    uint32_t lower;
    uint32_t upper;
} Body;

typedef enum PoseSlot { SLOT_AIM, SLOT_FIRE, SLOT_IDLE, SLOT_COUNT } PoseSlot;

// Blocks a semaphore for a random time between the two, both included.
typedef struct Blocking {
    uint32_t semaphore;
    uint32_t least_ms;
    uint32_t most_ms;
} Blocking;

// What an idle leaf or the `init` block does to the actor.
typedef struct Effects {
    uint32_t state; // NAME_NONE leaves it
    const Blocking *blockings;
    size_t blocking_count;
} Effects;

// Equal results are one Result.
typedef struct Result {
    ResultKind kind;
    const char *text; // as a trace shows it: `keep`, `{anm "run" 1}`
    // Equal exactly when the game gets the same, also across selectors. Unlike `text` it ignores
    // the order of slots and has every digit of the speed.
    const char *meaning;
    Span span;              // of its first mention
    Body body;              // anm and walk; the aim of a pose
    float speed;            // 1 unless an anm says otherwise
    bool wind;              // walk
    Body slots[SLOT_COUNT]; // pose; a missing idle slot holds the aim
    uint32_t fact;          // type
    const char *run_name;   // idle: NULL if it runs nothing...
    uint32_t run;           // ...else the request of that name
    Effects effects;        // idle
} Result;

// ---- Rules ----

// An entry of a random_select, or a pick with `common` merged in.
typedef struct RuleEntry {
    Span span;
    uint32_t result;
    double weight; // as written; of a pick, its N
    // Shares added up through this entry. Its chance, or its part of the cycle, is what it adds,
    // over the last entry's bound. A random_select's shares are in lowest terms.
    uint32_t bound;
} RuleEntry;

// Euclid's algorithm, for bringing shares to lowest terms.
static inline uint32_t shares_common_divisor(uint32_t a, uint32_t b) {
    while (b != 0) {
        uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

typedef enum RuleKind { RULE_IF, RULE_LEAF, RULE_RANDOM, RULE_SWITCH } RuleKind;

// What resolving made of a written rule.
typedef enum Fate {
    FATE_DROPPED, // it is never reached, never holds, or changes nothing
    FATE_KEPT,
    FATE_CERTAIN, // an `if` that always holds where it stands; its body takes its place
} Fate;

typedef struct Rules {
    struct Rule *items;
    size_t count;
} Rules;

typedef struct Rule {
    RuleKind kind;
    Fate fate;
    Span span;                // of its keyword
    Condition condition;      // if
    Rules body;               // if
    uint32_t result;          // leaf
    const RuleEntry *entries; // random_select and switch: at least one
    size_t entry_count;
    uint32_t counter; // switch
} Rule;

typedef struct Request {
    const char *name;
    const char *key; // unique: `name`, or "FILE-STEM/name" in an actor of several files
    uint32_t file;
    Span span;      // of its name
    bool external;  // only named by the `run` of an idle selector compiled alone; it has no rules
    Rules written;  // with dead rules
    Rules resolved; // without them, and without tests whose outcome is known on their path
} Request;

// A request block that a later one of the same name and file replaced.
typedef struct Replaced {
    uint32_t request;
    Span span;
    Rules written;
} Replaced;

// Blocks read, after preprocessing, dead ones included.
typedef struct SelectorCounts {
    size_t requests, ifs, anms, types, poses, walks, idles;
    size_t randoms, weights, switches, commons, picks;
} SelectorCounts;

typedef struct Selector {
    VEC(const char *) paths;
    Names request_keys; // by request id
    VEC(Request) requests;
    VEC(Replaced) replaced;
    Names short_names;            // request names without their file...
    VEC(uint32_t) short_requests; // ...and whose each is; NAME_NONE if several files have it

    Names predicate_names; // by predicate id; the whole vocabulary, used or not
    VEC(Predicate) predicates;
    Names predicate_prefixes; // "human_stuff": words that start a predicate of more words
    Names fact_names;         // by fact id
    VEC(Fact) facts;

    Names animations; // without the empty one
    VEC(Span) animation_spans;
    VEC(Result) results;

    Names counters; // those of switches and of conditions are one set
    Names states;
    Names semaphores;
    Effects initial; // the `init` block

    const struct ClipTable *clips; // --clips, or NULL
    SelectorCounts counts;
} Selector;

#endif
