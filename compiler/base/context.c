#include "base/context.h"

#include "base/diag.h"
#include "base/system/files.h"

Context *context_new(Arena *arena) {
    Context *context = ARENA_NEW(arena, Context);
    context->arena = arena;
    context->diagnostics = ARENA_NEW(arena, Diagnostics);
    context->files = files_new(arena);
    return context;
}
