// Fuzzes the reader of a graph's `run` input alone. What it accepts must print and read back.
// Seeds: .input .txt
// Vocabulary: graph/trace.c
#include "graph/trace.h"
#include "reader.h"

#include <stdlib.h>
#include <string.h>

static const GraphEvent events[] = {
    {.number = 1, .name = "punch"}, {.number = 2, .name = "a \"b\""}, {.number = 9, .name = "7"}};
static const GraphName flags[] = {{.name = "airborne"}, {.name = "-"}};
static const Graph graph = {.events = events,
                            .event_count = COUNT_OF(events),
                            .flags = flags,
                            .flag_count = COUNT_OF(flags)};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Context *context = reader_begin("input.txt", data, size);
    const Source *source =
        source_load(context, "input.txt", (Span){0}, (TextRules){.home_encoding = "CP932"});
    GraphSteps steps = {0};
    bool accepted = source != NULL && graph_read_steps(context, &graph, source, &steps);
    if (accepted) {
        GraphSteps again = {0};
        const char *text = graph_steps_text(context->arena, &graph, &steps, true);
        source = source_of_text(context->arena, "again.txt", text, strlen(text));
        if (!graph_read_steps(context, &graph, source, &again) ||
            strcmp(text, graph_steps_text(context->arena, &graph, &again, true)) != 0) {
            abort();
        }
    }
    return reader_end(context, accepted);
}
