// The generated harness: a main that reads `run`'s input (selector/trace.h) a byte at a time and
// prints `run`'s trace from the generated code. It gives no warnings, and stops at a faulty line.
#include "gen/c/selector/emit.h"

#include "gen/escape.h"
#include "selector/text.h"

static const char includes[] = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\n";

static const char tokens[] =
    "typedef enum { END, WORD, STRING, MARK } token_kind;\n\n"
    "static $id_state state;\n"
    "static $id_facts facts;\n"
    "static unsigned long line = 1;\n"
    "static int ahead;\n"
    "static token_kind kind;\n"
    "static char token[LONGEST + 2]; /* a longer one is cut, and then equals no name */\n"
    "static char fact[3 * LONGEST + 8];\n\n"
    "static void fail(const char *message) {\n"
    "    fprintf(stderr, \"line %lu: error: %s\\n\", line, message);\n"
    "    exit(1);\n"
    "}\n\n"
    "static int take(void) {\n"
    "    int byte = ahead;\n"
    "    ahead = byte == EOF ? EOF : getchar();\n"
    "    if (ahead == 0x1A) ahead = EOF;\n"
    "    return byte;\n"
    "}\n\n"
    "static bool at_line_end(void) { return ahead == '\\n' || ahead == '\\r' || ahead == EOF; }\n"
    "static bool is_digit(int byte) { return byte >= '0' && byte <= '9'; }\n"
    "static bool is_one_of(int byte, const char *bytes) { return byte > 0 && strchr(bytes, byte); "
    "}\n"
    "static bool is_word_byte(int byte) {\n"
    "    return ((byte | 32) >= 'a' && (byte | 32) <= 'z') || is_digit(byte) || "
    "is_one_of(byte, \"_/.+-\");\n"
    "}\n\n"
    "static void append(char *text, size_t size, int byte) {\n"
    "    size_t length = strlen(text);\n"
    "    if (length + 1 < size) text[length] = (char)byte, text[length + 1] = '\\0';\n"
    "}\n\n"
    "static const char escaped[] = \"\\\\\\\"\\n\\r\\t\", letters[] = \"\\\\\\\"nrt\";\n\n"
    "static void append_quoted(char *text, size_t size, const char *name) {\n"
    "    append(text, size, '\"');\n"
    "    for (; *name; name++) {\n"
    "        const char *special = strchr(escaped, *name);\n"
    "        if (special) append(text, size, '\\\\');\n"
    "        append(text, size, special ? letters[special - escaped] : *name);\n"
    "    }\n"
    "    append(text, size, '\"');\n"
    "}\n\n"
    "static void skip_blanks(void) {\n"
    "    /* The last three start a no-break space, a full-width space and a byte order mark. */\n"
    "    while (is_one_of(ahead, \" \\t\\302\\343\\357\")) {\n"
    "        int first = take();\n"
    "        const char *rest = first == 0xC2 ? \"\\240\" : first == 0xE3 ? \"\\200\\200\"\n"
    "                         : first == 0xEF ? \"\\273\\277\" : \"\";\n"
    "        for (; *rest; rest++) if (take() != (unsigned char)*rest) fail(\"stray character\");\n"
    "    }\n"
    "}\n\n"
    "static void advance(void) {\n"
    "    skip_blanks();\n"
    "    token[0] = '\\0';\n"
    "    kind = at_line_end() || ahead == ';' ? END : ahead == '\"' ? STRING\n"
    "         : is_word_byte(ahead) ? WORD : MARK;\n"
    "    if (kind == MARK) append(token, sizeof token, take());\n"
    "    while (kind == WORD && is_word_byte(ahead)) append(token, sizeof token, take());\n"
    "    if (kind != STRING) return;\n"
    "    for (take(); ahead != '\"';) {\n"
    "        if (at_line_end()) fail(\"this string has no closing quote\");\n"
    "        int byte = take();\n"
    "        if (byte == '\\\\' && is_one_of(ahead, letters)) "
    "byte = escaped[strchr(letters, take()) - letters];\n"
    "        append(token, sizeof token, byte);\n"
    "    }\n"
    "    take();\n"
    "}\n\n"
    "static bool accept(token_kind wanted, const char *text) {\n"
    "    bool is_there = kind == wanted && strcmp(token, text) == 0;\n"
    "    if (is_there) advance();\n"
    "    return is_there;\n"
    "}\n\n";

static const char values[] =
    "static bool at_number(void) {\n"
    "    return kind == WORD && (is_digit(token[0]) || is_one_of(token[0], \"+-.\"));\n"
    "}\n\n"
    "static int32_t hundredths(void) {\n"
    "    const char *at = token + is_one_of(token[0], \"+-\");\n"
    "    int64_t value = 0; /* in thousandths */\n"
    "    if (kind != WORD || !is_digit(*at)) fail(\"expected a number such as 7.5\");\n"
    "    for (; is_digit(*at); at++) {\n"
    "        value = value * 10 + (*at - '0') * 1000;\n"
    "        if (value > INT64_C(21000000000)) value = INT64_C(21000000000);\n"
    "    }\n"
    "    at += *at == '.';\n"
    "    for (int unit = 100; is_digit(*at); at++, unit /= 10) value += (*at - '0') * unit;\n"
    "    if (*at) fail(\"expected a number such as 7.5\");\n"
    "    return (int32_t)((value + 5) / 10 * (token[0] == '-' ? -1 : 1));\n"
    "}\n\n"
    "static uint32_t integer_of(const char *text) {\n"
    "    uint64_t value = 0;\n"
    "    do {\n"
    "        value = value * 10u + (uint64_t)(*text - '0');\n"
    "        if (!is_digit(*text) || value > UINT32_MAX) fail(\"expected an integer of 32 "
    "bits\");\n"
    "    } while (*++text);\n"
    "    return (uint32_t)value;\n"
    "}\n\n"
    "static uint32_t read_amount(void) {\n"
    "    uint32_t amount = integer_of(kind == WORD ? token : \"\");\n"
    "    advance();\n"
    "    return amount;\n"
    "}\n\n"
    "/* Names are in byte order. One that is not there gives `count`. */\n"
    "static unsigned find(const char *(*name_of)(unsigned), unsigned count, const char *name) {\n"
    "    for (unsigned low = 0, high = count; low < high;) {\n"
    "        unsigned middle = low + (high - low) / 2;\n"
    "        int order = strcmp(name, name_of(middle));\n"
    "        if (order == 0) return middle;\n"
    "        if (order < 0) high = middle; else low = middle + 1;\n"
    "    }\n"
    "    return count;\n"
    "}\n\n"
    "static unsigned read_name(const char *(*name_of)(unsigned), unsigned count) {\n"
    "    if (kind != WORD && kind != STRING) fail(\"expected a name\");\n"
    "    unsigned id = find(name_of, count, token);\n"
    "    advance();\n"
    "    return id;\n"
    "}\n\n"
    "static void hold_fact(void) {\n"
    "    $id_set(&facts, find($id_fact_name, $ID_FACT_COUNT, fact), true);\n"
    "}\n\n"
    "static const char *quoted_name(void) {\n"
    "    if (kind != STRING) fail(\"expected a name in quotes\");\n"
    "    if (strlen(token) > LONGEST) fail(\"this name is too long for the harness\");\n"
    "    return token;\n"
    "}\n\n"
    "/* Whether the predicate in `fact` has a setter, which then got the token. */\n"
    "static bool match($id_facts *matched) {\n";

static const char lines[] =
    "static void read_fact(void) {\n"
    "    static $id_facts matched;\n"
    "    for (fact[0] = '\\0'; kind == WORD && !at_number(); advance()) {\n"
    "        if (fact[0]) append(fact, sizeof fact, ' ');\n"
    "        for (const char *at = token; *at; at++) {\n"
    "            append(fact, sizeof fact, *at >= 'A' && *at <= 'Z' ? *at | 32 : *at);\n"
    "        }\n"
    "    }\n"
    "    if (!fact[0]) fail(\"expected a fact\");\n"
    "    memset(&matched, 0, sizeof matched);\n"
    "    if (match(&matched)) {\n"
    "        for (unsigned i = 0; i < $ID_FACT_WORDS; i++) facts.words[i] |= matched.words[i];\n"
    "        advance();\n"
    "        return;\n"
    "    }\n"
    "    if (kind == STRING || at_number()) {\n"
    "        if (is_optional()) hold_fact();\n"
    "        append(fact, sizeof fact, ' ');\n"
    "        if (kind == STRING) append_quoted(fact, sizeof fact, token);\n"
    "        for (const char *at = token; kind == WORD && *at; at++) append(fact, sizeof fact, "
    "*at);\n"
    "        advance();\n"
    "    }\n"
    "    hold_fact();\n"
    "}\n\n"
    "static void print_choice(const $id_choice *choice) {\n"
    "    unsigned index = $id_choice_index(choice);\n"
    "    if (index < sizeof texts / sizeof *texts) {\n"
    "        puts(texts[index]);\n"
    "        return;\n"
    "    }\n"
    "    fact[0] = '\\0';\n"
    "    append_quoted(fact, sizeof fact, $id_anim_name(choice->upper));\n"
    "    printf(\"{anm %s 1}\\n\", fact);\n"
    "}\n\n"
    "static void run_call(void) {\n"
    "    static char spelled[2 * LONGEST + 8];\n"
    "    unsigned request = find($id_request_name, $ID_REQ_COUNT, token);\n"
    "    for (size_t i = 0; request == $ID_REQ_NONE && aliases[i].name; i++) {\n"
    "        if (strcmp(aliases[i].name, token) == 0) request = aliases[i].request;\n"
    "    }\n"
    "    if (kind == MARK || request == $ID_REQ_NONE) fail(\"expected one of the requests\");\n"
    "    spelled[0] = '\\0';\n"
    "    if (kind == STRING) append_quoted(spelled, sizeof spelled, token);\n"
    "    else strcpy(spelled, token);\n"
    "    memset(&facts, 0, sizeof facts);\n"
    "    advance();\n"
    "    if (kind != END && !accept(MARK, \":\")) fail(\"expected ':' and the facts\");\n"
    "    while (kind != END) {\n"
    "        read_fact();\n"
    "        if (kind != END && !accept(MARK, \",\")) fail(\"expected ','\");\n"
    "    }\n"
    "    printf(\"%s\\t\", spelled);\n"
    "    print_choice($id_select(&state, request, &facts));\n"
    "}\n\n";

static const char main_function[] =
    "static void run_command(void) {\n"
    "    if (accept(WORD, \"time\")) {\n"
    "        $id_elapse(&state, read_amount());\n"
    "    } else if (accept(WORD, \"counter\")) {\n"
    "        unsigned counter = read_name($id_counter_name, $ID_COUNTER_COUNT);\n"
    "        $id_set_counter(&state, counter, read_amount());\n"
    "    } else if (accept(WORD, \"semaphore\")) {\n"
    "        unsigned semaphore = read_name($id_semaphore_name, $ID_SEMAPHORE_COUNT);\n"
    "        $id_set_semaphore(&state, semaphore, read_amount());\n"
    "    } else if (accept(WORD, \"state\")) {\n"
    "        $id_set_idle_state(&state, read_name($id_idle_state_name, $ID_IDLE_STATE_COUNT));\n"
    "    } else {\n"
    "        fail(\"expected time, counter, semaphore or state after '@'\");\n"
    "    }\n"
    "    if (kind != END) fail(\"expected the end of the line\");\n"
    "}\n\n"
    "int main(int argc, char **argv) {\n"
    "    uint32_t seed = DEFAULT_SEED;\n"
    "    if (argc == 3 && strcmp(argv[1], \"--seed\") == 0) {\n"
    "        seed = integer_of(argv[2]);\n"
    "    } else if (argc > 1) {\n"
    "        fputs(\"usage: harness [--seed N] < input\\n\", stderr);\n"
    "        return 2;\n"
    "    }\n"
    "    $id_init(&state, seed);\n"
    "    for (take(); ahead != EOF; line++) {\n"
    "        advance();\n"
    "        if (accept(MARK, \"@\")) run_command();\n"
    "        else if (kind != END) run_call();\n"
    "        while (!at_line_end()) take();\n"
    "        if (take() == '\\r' && ahead == '\\n') take();\n"
    "    }\n"
    "    return fflush(stdout) == 0 ? 0 : 2;\n"
    "}\n";

static void emit_texts(const SelectorLayout *layout, CFiles *files) {
    const Selector *selector = layout->selector;
    Buf *out = &files->harness;
    buf_put(out, "/* By choice index, up to the animations at speed 1. */\n"
                 "static const char *const texts[] = {\n    \"none\",\n");
    for (size_t i = 0; i < layout->choices.count; i++) {
        buf_put(out, "    ");
        escape_c_string(out, result_text(selector, layout->choices.items[i]));
        buf_put(out, ",\n");
    }
    buf_put(out, "};\n\n"
                 "static const struct { const char *name; unsigned request; } aliases[] = {\n");
    for (size_t i = 0; i < layout->requests.count; i++) {
        uint32_t request = layout->requests.order[i];
        if (layout->aliases[request]) {
            buf_put(out, "    {");
            escape_c_string(out, selector->requests.items[request].name);
            buf_printf(out, ", %s_REQ_%s},\n", files->upper, layout->aliases[request]);
        }
    }
    buf_put(out, "    {NULL, 0},\n};\n\n");
}

// A predicate's name is ASCII words, so it needs no escaping.
static void emit_vocabulary(const SelectorLayout *layout, CFiles *files) {
    const Selector *selector = layout->selector;
    Buf *out = &files->harness;
    for (size_t i = 0; i < layout->setters.count; i++) {
        const Predicate *predicate = &selector->predicates.items[layout->setters.items[i]];
        buf_printf(out, "    if (strcmp(fact, \"%s\") == 0) return %s_set_%s(matched, %s), true;\n",
                   predicate->name, files->id, predicate->setter,
                   predicate->kind == PREDICATE_RANGE ? "hundredths()" : "quoted_name()");
    }
    buf_put(out, "    return false;\n}\n\n"
                 "/* Whether a value of the predicate in `fact` makes the bare one hold too. */\n"
                 "static bool is_optional(void) {\n");
    for (size_t i = 0; i < selector->predicates.count; i++) {
        const Predicate *predicate = &selector->predicates.items[i];
        if (predicate->declared && predicate->optional) {
            buf_printf(out, "    if (strcmp(fact, \"%s\") == 0) return true;\n", predicate->name);
        }
    }
    buf_put(out, "    return false;\n}\n\n");
}

void selector_emit_harness(const SelectorLayout *layout, uint32_t default_seed, CFiles *files) {
    enum { NAME_ROOM_STEP = 256 };
    Buf *out = &files->harness;
    buf_printf(out, "#include \"%s\"\n\n%s", files->header_name, includes);
    buf_printf(out, "#define DEFAULT_SEED %uu\n#define LONGEST %uu\n\n", (unsigned)default_seed,
               (unsigned)((layout->longest_text / NAME_ROOM_STEP + 1) * NAME_ROOM_STEP));
    emit_texts(layout, files);
    c_template(files, out, tokens);
    c_template(files, out, values);
    emit_vocabulary(layout, files);
    c_template(files, out, lines);
    c_template(files, out, main_function);
}
