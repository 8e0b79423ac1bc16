// animc runtime: writes the runtime's sources, so that any build system can vendor them.
#include "cli/embedded.h"

#include "base/system/output.h"
#include "base/system/path.h"
#include "cli/command.h"

// Each file of every release has this near its start, so a newer runtime can replace an older.
#define RUNTIME_MARKER "animc"

int command_runtime(Job job, Console *console) {
    (void)console;
    Arena *arena = job.context->arena;
    const char *folder = option_text(job.options, "-o", ".");
    Outputs outputs = {0};
    for (const EmbeddedFile *file = runtime_files; file->name; file++) {
        const char *path = path_join(arena, folder, file->name);
        VEC_PUSH(arena, &outputs, (Output){path, str_of(file->text), RUNTIME_MARKER});
    }
    outputs_write(job.context, folder, &outputs);
    return STATUS_SUCCESS;
}
