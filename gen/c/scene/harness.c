// The harness of a script: a main that takes run's options and prints run's trace.
#include "gen/c/scene/script.h"
#include "hsp/run.h"

static const char helpers[] =
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "#include <string.h>\n"
    "\n"
    "/* As the user typed it: in any case, and a(2) or a.2 for a_2. */\n"
    "static bool is_named(const char *name, const char *typed) {\n"
    "    for (; *name != '\\0'; name++, typed++) {\n"
    "        int letter = *typed >= 'A' && *typed <= 'Z' ? *typed - 'A' + 'a' : *typed;\n"
    "        if ((letter == '(' || letter == '.' ? '_' : letter) != *name) {\n"
    "            return false;\n"
    "        }\n"
    "    }\n"
    "    return *typed == '\\0' || *typed == ')';\n"
    "}\n"
    "\n"
    "static int find(const char *(*name_of)(int), int count, const char *typed) {\n"
    "    for (int i = 0; i < count; i++) {\n"
    "        if (name_of(i) != NULL && is_named(name_of(i), typed)) {\n"
    "            return i;\n"
    "        }\n"
    "    }\n"
    "    return -1;\n"
    "}\n"
    "\n"
    "static void print_groups(const animc_scene *scene, int id, int groups, int digits) {\n"
    "    for (int part = 0; part < 3 * groups; part++) {\n"
    "        float value = animc_scene_get(scene, id, part / 3)[part % 3];\n"
    "        if (value < 0 || value > 0) {\n"
    "            printf(\"\\t%.*g\", digits, (double)value);\n"
    "        } else {\n"
    "            fputs(value == 0 ? \"\\t0\" : \"\\tnan\", stdout);\n"
    "        }\n"
    "    }\n"
    "    putchar('\\n');\n"
    "}\n"
    "\n"
    "static void print_all(const animc_scene *scene, unsigned long frame) {\n"
    "    for (int id = animc_scene_next(scene, -1); id >= 0; id = animc_scene_next(scene, id)) {\n"
    "        printf(\"%lu\\t%d\\t%d\\t%lu\\t%lu\", frame, id, animc_scene_model(scene, id),\n"
    "               (unsigned long)animc_scene_field(scene, id, ANIMC_FIELD_FLAG),\n"
    "               (unsigned long)animc_scene_field(scene, id, ANIMC_FIELD_MODE));\n"
    "        print_groups(scene, id, ANIMC_GROUP_COUNT, 9);\n"
    "    }\n"
    "}\n"
    "\n";

static const char main_text[] =
    "int main(int argc, char **argv) {\n"
    "    static $id_state state;\n"
    "    unsigned long frames = DEFAULT_FRAMES;\n"
    "    unsigned long seed = 1;\n"
    "    const char *object = NULL;\n"
    "    const char *list = NULL;\n"
    "    bool all = false;\n"
    "    for (int i = 1; i < argc; i++) {\n"
    "        bool has_value = i + 1 < argc;\n"
    "        if (strcmp(argv[i], \"--all\") == 0) {\n"
    "            all = true;\n"
    "        } else if (has_value && strcmp(argv[i], \"--frames\") == 0) {\n"
    "            frames = strtoul(argv[++i], NULL, 10);\n"
    "        } else if (has_value && strcmp(argv[i], \"--seed\") == 0) {\n"
    "            seed = strtoul(argv[++i], NULL, 10);\n"
    "        } else if (has_value && strcmp(argv[i], \"--object\") == 0) {\n"
    "            object = argv[++i];\n"
    "        } else if (has_value && strcmp(argv[i], \"--list\") == 0) {\n"
    "            list = argv[++i];\n"
    "        } else {\n"
    "            fputs(\"options: --frames N --seed N --object NAME --list NAME --all\\n\", "
    "stderr);\n"
    "            return 2;\n"
    "        }\n"
    "    }\n"
    "\n"
    "    animc_scene scene;\n"
    "    $id_view(&state, &scene);\n"
    "    if (!$id_init(&state, (uint32_t)seed)) {\n"
    "        fputs(\"the opening scene does not fit in the pool\\n\", stderr);\n"
    "        return 2;\n"
    "    }\n"
    "    int shown = all ? 0 : DEFAULT_OBJECT;\n"
    "    if (list != NULL) {\n"
    "        int found = find($id_list_name, $ID_LIST_COUNT, list);\n"
    "        shown = found < 0 ? -1 : animc_scene_spawn(&scene, ANIMC_NO_MODEL, ANIMC_OBJ_MOVE, "
    "found);\n"
    "    } else if (object != NULL) {\n"
    "        shown = find($id_object_name, $ID_OBJECT_COUNT, object);\n"
    "    }\n"
    "    if (shown < 0) {\n"
    "        fputs(\"there is no such object or list to show\\n\", stderr);\n"
    "        return 2;\n"
    "    }\n"
    "    for (unsigned long frame = 0; frame < frames && (all || animc_scene_alive(&scene, "
    "shown));\n"
    "         frame++) {\n"
    "        $id_tick(&state);\n"
    "        if (all) {\n"
    "            print_all(&scene, frame);\n"
    "        } else {\n"
    "            printf(\"%lu\", frame);\n"
    "            print_groups(&scene, shown, ANIMC_WORK, 6);\n"
    "        }\n"
    "    }\n"
    "    return fflush(stdout) == 0 && !ferror(stdout) ? 0 : 2;\n"
    "}\n";

static bool spawns(const animc_script *tables) {
    for (size_t row = 0; row < tables->event_count; row++) {
        if (tables->events[row].op == ANIMC_DO_SPAWN) {
            return true;
        }
    }
    return false;
}

void c_script_harness(const CScript *printer) {
    const HspScript *script = printer->script;
    const HspObject *first = hsp_first_object(script);
    CFiles *files = printer->files;
    Buf *out = &files->harness;
    buf_put(
        out,
        "/* Takes the options of `animc run`, and prints its trace from the generated code. */\n");
    if (!spawns(&script->tables) && script->emitters.count == 0 && script->objects.count != 0 &&
        (uint32_t)VEC_LAST(&script->objects).row.id + 2 < script->capacity) {
        c_template(files, out,
                   "#ifndef $ID_CAPACITY\n"
                   "#define $ID_CAPACITY ($ID_OBJECT_COUNT + 1) /* nothing spawns */\n"
                   "#endif\n");
    }
    buf_printf(out, "#include \"%s\"\n\n#define DEFAULT_FRAMES %d\n#define DEFAULT_OBJECT %s\n\n",
               files->header_name, HSP_DEFAULT_FRAMES,
               first != NULL ? printer->objects.constants[first - script->objects.items] : "(-1)");
    c_template(files, out, helpers);
    c_template(files, out, main_text);
}
