// The runtime's sources, which cmake/EmbedRuntime.cmake puts inside the compiler.
#ifndef ANIMC_CLI_RUNTIME_H
#define ANIMC_CLI_RUNTIME_H

typedef struct RuntimeFile {
    const char *name;
    const char *text;
} RuntimeFile;

// Ends with a NULL name.
extern const RuntimeFile runtime_files[];

#endif
