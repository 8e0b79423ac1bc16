// Every call to the operating system. os_posix.c and os_windows.c each implement all of it.
// Paths are UTF-8 with forward slashes. Calls that can fail return NULL or the reason as text.
#ifndef ANIMC_BASE_SYSTEM_OS_H
#define ANIMC_BASE_SYSTEM_OS_H

#include "base/names.h"

#include <stdio.h>

typedef enum FileKind { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

// Makes the standard streams binary, and a closed pipe or a file size limit an ordinary write
// error. Returns the arguments in UTF-8.
const char *const *os_start(Arena *arena, int *argc, char **argv);

// A path as the user typed it, with the slashes turned forward where the system takes both.
const char *os_path_from_user(Arena *arena, const char *typed);

const char *os_environment(Arena *arena, const char *name);
bool os_is_terminal(FILE *stream);
uint32_t os_process_id(void);

// Code pages, by names such as "CP932". UTF-8 and UTF-16 never come here.
bool os_knows_encoding(const char *name);
// Appends UTF-8, with U+FFFD for each byte that is not valid. False if the encoding is unknown.
bool os_decode(Str bytes, const char *encoding, Buf *utf8);

// The other way. False if the encoding is unknown or lacks a character.
bool os_encode(Str utf8, const char *encoding, Buf *bytes);

// Follows links.
FileKind os_file_kind(Arena *arena, const char *path);
bool os_is_link(Arena *arena, const char *path);
// Absolute, with links resolved; NULL if the path does not exist.
const char *os_real_path(Arena *arena, const char *path);
// Adds the entries, without "." and "..", in any order.
void os_list_folder(Arena *arena, const char *path, Names *entries);

// fopen. On failure errno says why.
FILE *os_open(Arena *arena, const char *path, const char *mode);
// One level. A folder that exists already is no failure.
const char *os_make_folder(Arena *arena, const char *path);
// Replaces `to` in one step.
const char *os_rename(Arena *arena, const char *from, const char *to);
void os_remove(Arena *arena, const char *path);
// Fails if `from` is marked read-only, since it is then not meant to be replaced.
const char *os_copy_permissions(Arena *arena, const char *from, const char *to);
// Differs once a file or folder has been written or replaced; 0 if it is missing.
uint64_t os_file_version(Arena *arena, const char *path);
void os_sleep(unsigned milliseconds);
uint64_t os_milliseconds(void); // since some moment; it never goes back
// Loads a shared library for good, and stores one of its functions in the pointer at `function`.
bool os_library_function(const char *library, const char *name, void *function);
// Bytes that nobody can predict. False if the system has none to give.
bool os_random(void *bytes, size_t count);
// Sets an existing file's time to now.
const char *os_touch(Arena *arena, const char *path);

// Waits until no other animc is writing into the folder. Where the file system cannot lock, the
// result is NULL, which os_unlock accepts. The end of the process releases a lock too.
typedef struct FolderLock FolderLock;
FolderLock *os_lock_folder(Arena *arena, const char *path);
void os_unlock(FolderLock *lock);

// Runs a program found on PATH, with no shell, feeding it `input` and collecting what it prints.
// False if it is absent, fails, or is still running after `seconds`. `arguments` ends with NULL.
bool os_filter(const char *const *arguments, Str input, unsigned seconds, Buf *output);

#endif
