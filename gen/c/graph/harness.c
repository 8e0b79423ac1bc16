// The harness: `run`'s input and trace, from the generated code. It streams, so that it fits a
// small target. graph/trace.c defines the input.
#include "gen/c/graph/graph.h"

#include "gen/escape.h"

#include <string.h>

// Room for a number, with some leading zeroes.
#define SHORTEST_NAME_BUFFER 32

static const char includes[] =
    "\n"
    "#include <stdio.h>\n"
    "#include <string.h>\n"
    "#ifdef _WIN32\n"
    "#include <fcntl.h>\n"
    "#include <io.h>\n"
    "#endif\n"
    "\n"
    "/* The reader is the same in every harness, and several may be joined in one file. */\n"
    "#ifndef ANIMC_HARNESS_READER\n"
    "#define ANIMC_HARNESS_READER\n"
    "#define LIMIT 2147483647ul\n"
    "\n"
    "typedef struct known_name {\n"
    "    const char *name;\n"
    "    unsigned long value;\n"
    "} known_name;\n"
    "\n";

static const char lexer[] =
    "static int byte; /* the one at hand */\n"
    "static char *name;\n"
    "static size_t name_size;\n"
    "static size_t length; /* name_size if the name does not fit */\n"
    "\n"
    "static void keep(int value) {\n"
    "    if (length < name_size) {\n"
    "        name[length++] = (char)value;\n"
    "    }\n"
    "}\n"
    "\n"
    "static bool ends_with(const char *text) {\n"
    "    size_t size = strlen(text);\n"
    "    return length >= size && memcmp(name + length - size, text, size) == 0;\n"
    "}\n"
    "\n"
    "static bool at_blank(void) {\n"
    "    return byte == ' ' || byte == ';' || byte == 0x1A || (byte >= '\\t' && byte <= '\\r');\n"
    "}\n"
    "\n"
    "/* Reads up to white space or `stop`. In UTF-8 a blank may take several bytes. */\n"
    "static void read_bare(int stop) {\n"
    "    for (length = 0; byte != EOF && byte != stop && !at_blank(); byte = getchar()) {\n"
    "        keep(byte);\n"
    "        if (ends_with(\"\\xC2\\xA0\") || ends_with(\"\\xE3\\x80\\x80\") || "
    "ends_with(\"\\xEF\\xBB\\xBF\")) {\n"
    "            length -= byte == 0xA0 ? 2u : 3u;\n"
    "            byte = ' ';\n"
    "            return;\n"
    "        }\n"
    "    }\n"
    "}\n"
    "\n"
    "/* False if the line ends first. */\n"
    "static bool read_quoted(void) {\n"
    "    for (length = 0; (byte = getchar()) != '\"'; keep(byte)) {\n"
    "        if (byte == '\\\\') {\n"
    "            byte = getchar();\n"
    "            if (byte == 'n' || byte == 'r' || byte == 't') {\n"
    "                byte = byte == 'n' ? '\\n' : byte == 'r' ? '\\r' : '\\t';\n"
    "                continue;\n"
    "            }\n"
    "            if (byte != '\\\\' && byte != '\"') {\n"
    "                keep('\\\\');\n"
    "            }\n"
    "        }\n"
    "        if (byte == '\\n' || byte == EOF) {\n"
    "            return false;\n"
    "        }\n"
    "    }\n"
    "    byte = getchar();\n"
    "    return true;\n"
    "}\n"
    "\n"
    "/* False unless the name is a number. One past the limit stays past it. */\n"
    "static bool read_number(unsigned long *value) {\n"
    "    *value = 0;\n"
    "    for (size_t i = 0; i < length; i++) {\n"
    "        if (name[i] < '0' || name[i] > '9') {\n"
    "            return false;\n"
    "        }\n"
    "        *value = *value > LIMIT / 10 ? LIMIT + 1 : *value * 10 + (unsigned long)(name[i] - "
    "'0');\n"
    "    }\n"
    "    return length > 0 && length < name_size;\n"
    "}\n"
    "\n"
    "static bool look_up(const known_name *known, unsigned long *value) {\n"
    "    while (known->name != NULL &&\n"
    "           (strlen(known->name) != length || memcmp(known->name, name, length) != 0)) {\n"
    "        known++;\n"
    "    }\n"
    "    *value = known->value;\n"
    "    return known->name != NULL;\n"
    "}\n"
    "\n";

static const char parser[] =
    "/* Reads one word. A flag's changes `set_flags`, and like white space it gives a count of 0. "
    "*/\n"
    "static bool read_word(const known_name *known_events, const known_name *known_flags,\n"
    "        unsigned long *event, unsigned long *count, unsigned long *set_flags) "
    "{\n"
    "    int sign = byte == '+' || byte == '-' ? byte : 0;\n"
    "    byte = sign != 0 ? getchar() : byte;\n"
    "    bool optional = byte == '?';\n"
    "    byte = optional ? getchar() : byte;\n"
    "    bool quoted = byte == '\"';\n"
    "    if (!quoted) {\n"
    "        read_bare('*');\n"
    "    } else if (!read_quoted()) {\n"
    "        return false;\n"
    "    }\n"
    "    *count = 0;\n"
    "    if (length == 0 && !quoted) {\n"
    "        return sign == 0 && !optional && byte != '*';\n"
    "    }\n"
    "    unsigned long flag = 0;\n"
    "    bool valid = optional;\n"
    "    if (sign != 0) {\n"
    "        valid |= look_up(known_flags, &flag);\n"
    "        *set_flags = sign == '+' ? *set_flags | flag : *set_flags & ~flag;\n"
    "    } else if (!quoted && !optional && read_number(event)) {\n"
    "        valid = *event <= LIMIT;\n"
    "    } else {\n"
    "        valid |= look_up(known_events, event);\n"
    "    }\n"
    "    bool counted = sign == 0 && byte == '*';\n"
    "    byte = counted ? getchar() : byte;\n"
    "    read_bare(EOF);\n"
    "    *count = sign == 0;\n"
    "    return valid && (counted ? read_number(count) && *count <= LIMIT : length == 0);\n"
    "}\n"
    "#endif\n"
    "\n"
    "int main(int argc, char **argv) {\n";

static const char main_open[] =
    "    name = room;\n"
    "    name_size = sizeof room;\n"
    "\n"
    "    /* A graph draws no random numbers, so the seed changes nothing. */\n"
    "    if (argc > 1 && (argc != 3 || strcmp(argv[1], \"--seed\") != 0)) {\n"
    "        fprintf(stderr, \"usage: %s [--seed N] < EVENTS\\n\", argv[0]);\n"
    "        return 2;\n"
    "    }\n"
    "#ifdef _WIN32\n"
    "    _setmode(_fileno(stdout), _O_BINARY);\n"
    "#endif\n"
    "    $id_state state;\n"
    "    $id_init(&state);\n"
    "    unsigned long tick = 0, event = 0, count = 0, flags = 0;\n"
    "    for (byte = getchar(); byte != EOF;) {\n"
    "        if (at_blank()) {\n"
    "            bool in_comment = byte == ';';\n"
    "            do {\n"
    "                byte = getchar();\n"
    "            } while (in_comment && byte != '\\n' && byte != '\\r' && byte != EOF);\n"
    "            continue;\n"
    "        }\n"
    "        if (!read_word(known_events, known_flags, &event, &count, &flags)) {\n"
    "            fprintf(stderr, \"tick %lu: expected an event such as 4 or 0*30\\n\", tick);\n"
    "            return 1;\n"
    "        }\n"
    "        for (; count > 0; count--) {\n";

static const char main_close[] =
    "            animc_pose pose = $id_pose(&state);\n"
    "            bool filling = pose.fill_length != 0;\n"
    "            if (printf(\"%lu\\t%s\\t%u\\t%s\\n\", tick++, $id_motion_name(pose.motion),\n"
    "                       filling ? pose.fill_step : pose.frame, filling ? \"fill\" : \"play\") "
    "< 0) {\n"
    "                return 2;\n"
    "            }\n"
    "        }\n"
    "    }\n"
    "    return fflush(stdout) == 0 ? 0 : 2;\n"
    "}\n";

static void put_name(const CGraph *c, const char *kind, const char *name, const char *id,
                     size_t *longest) {
    Buf *out = &c->files->harness;
    buf_put(out, "        {");
    escape_c_string(out, name);
    buf_printf(out, ", %s_%s_%s},\n", c->files->upper, kind, id);
    *longest = strlen(name) > *longest ? strlen(name) : *longest;
}

static void put_names(const CGraph *c) {
    const Graph *graph = c->graph;
    Buf *out = &c->files->harness;
    size_t longest = 0;
    buf_put(out, "    static const known_name known_events[] = {\n");
    for (uint32_t i = 0; i < graph->event_count; i++) {
        if (graph->events[i].name != NULL) {
            put_name(c, "EVENT", graph->events[i].name, graph->events[i].id, &longest);
        }
    }
    buf_put(out, "        {NULL, LIMIT + 1} /* an event that matches nothing */\n    };\n"
                 "    static const known_name known_flags[] = {\n");
    for (uint32_t i = 0; i < graph->flag_count; i++) {
        put_name(c, "FLAG", graph->flags[i].name, graph->flags[i].id, &longest);
    }
    buf_printf(out, "        {NULL, 0}\n    };\n    static char room[%zu];\n",
               longest + SHORTEST_NAME_BUFFER);
}

void c_graph_harness(const CGraph *c) {
    Buf *out = &c->files->harness;
    buf_printf(out,
               "/* Reads events on standard input, and prints what `animc run` would. */\n"
               "#include \"%s\"\n",
               c->files->header_name);
    buf_put(out, includes);
    buf_put(out, lexer);
    buf_put(out, parser);
    put_names(c);
    c_template(c->files, out, main_open);
    c_template(c->files, out,
               c->graph->is_character
                   ? "            $id_tick_if(&state, (uint32_t)event, (uint32_t)flags);\n"
                   : "            $id_tick(&state, (uint32_t)event);\n");
    c_template(c->files, out, main_close);
}
