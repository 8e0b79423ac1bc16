// Text files that cmake/Embed.cmake puts inside the program.
#ifndef ANIMC_CLI_EMBEDDED_H
#define ANIMC_CLI_EMBEDDED_H

typedef struct EmbeddedFile {
    const char *name;
    const char *text;
} EmbeddedFile;

// Each ends with a NULL name.
extern const EmbeddedFile runtime_files[]; // for `animc runtime`
extern const EmbeddedFile page_files[];    // for `animc play`

#endif
