// The operating system, for POSIX.
#include "base/system/os.h"

#include "base/hash.h"
#include "base/text/unicode.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

struct FolderLock {
    int descriptor;
};

static const char *outcome(int result) {
    return result == 0 ? NULL : strerror(errno);
}

const char *const *os_start(Arena *arena, int *argc, char **argv) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    return arena_copy(arena, argv, (size_t)*argc + 1, sizeof *argv);
}

const char *os_path_from_user(Arena *arena, const char *typed) {
    (void)arena;
    return typed;
}

const char *os_environment(Arena *arena, const char *name) {
    (void)arena;
    return getenv(name);
}

bool os_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) != 0;
}

uint32_t os_process_id(void) {
    return (uint32_t)getpid();
}

bool os_knows_encoding(const char *name) {
    return os_decode(str_of(""), name, NULL);
}

bool os_decode(Str bytes, const char *encoding, Buf *utf8) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    // iconv takes a pointer to non-const input that it never writes.
    char *in = NULL;
    memcpy(&in, &bytes.data, sizeof in);
    for (size_t left = bytes.length; left > 0;) {
        char piece[4096];
        char *end = piece;
        size_t room = sizeof piece;
        // A short run keeps the cost of each bad byte small.
        size_t offered = left < sizeof piece / 4 ? left : sizeof piece / 4;
        size_t unread = offered;
        (void)iconv(converter, &in, &unread, &end, &room);
        buf_append(utf8, (Str){piece, sizeof piece - room});
        if (unread == offered) {
            utf8_put(utf8, UNICODE_REPLACEMENT);
            in++;
            unread--;
        }
        left -= offered - unread;
    }
    (void)iconv_close(converter);
    return true;
}

bool os_encode(Str utf8, const char *encoding, Buf *bytes) {
    iconv_t converter = iconv_open(encoding, "UTF-8");
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *in = NULL;
    memcpy(&in, &utf8.data, sizeof in);
    bool exact = true;
    for (size_t left = utf8.length; exact && left > 0;) {
        char piece[4096];
        char *end = piece;
        size_t room = sizeof piece;
        // The result counts the characters that were replaced by something like them.
        size_t result = iconv(converter, &in, &left, &end, &room);
        exact = result == 0 || (result == (size_t)-1 && errno == E2BIG);
        buf_append(bytes, (Str){piece, sizeof piece - room});
    }
    (void)iconv_close(converter);
    return exact;
}

const char *os_copy_permissions(Arena *arena, const char *from, const char *to) {
    (void)arena;
    struct stat status;
    if (stat(from, &status) != 0) {
        return strerror(errno);
    }
    if (!(status.st_mode & S_IWUSR)) {
        return "it is read-only";
    }
    return chmod(to, status.st_mode & ~(mode_t)S_IFMT) == 0 ? NULL : strerror(errno);
}

uint64_t os_file_version(Arena *arena, const char *path) {
    (void)arena;
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
#ifdef __APPLE__
    struct timespec changed = status.st_ctimespec;
#else
    struct timespec changed = status.st_ctim;
#endif
    int64_t facts[] = {changed.tv_sec, changed.tv_nsec, status.st_size, (int64_t)status.st_ino};
    return hash64((Str){(const char *)facts, sizeof facts}) | 1;
}

void os_sleep(unsigned milliseconds) {
    (void)poll(NULL, 0, (int)milliseconds);
}

uint64_t os_milliseconds(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

bool os_library_function(const char *library, const char *name, void *function) {
    void *loaded = dlopen(library, RTLD_NOW);
    void *address = loaded ? dlsym(loaded, name) : NULL;
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

bool os_random(void *bytes, size_t count) {
    FILE *device = fopen("/dev/urandom", "rb");
    bool filled = device && fread(bytes, 1, count, device) == count;
    if (device) {
        (void)fclose(device);
    }
    return filled;
}

FileKind os_file_kind(Arena *arena, const char *path) {
    (void)arena;
    struct stat status;
    if (stat(path, &status) != 0) {
        return FILE_MISSING;
    }
    if (S_ISREG(status.st_mode)) {
        return FILE_REGULAR;
    }
    return S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_SPECIAL;
}

bool os_is_link(Arena *arena, const char *path) {
    (void)arena;
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

const char *os_real_path(Arena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? str_copy(arena, str_of(real)) : NULL;
}

void os_list_folder(Arena *arena, const char *path, Names *entries) {
    DIR *folder = opendir(path);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            names_add(arena, entries, str_of(entry->d_name), NULL);
        }
    }
    (void)closedir(folder);
}

FILE *os_open(Arena *arena, const char *path, const char *mode) {
    (void)arena;
    return fopen(path, mode);
}

const char *os_make_folder(Arena *arena, const char *path) {
    const char *why = outcome(mkdir(path, 0777));
    return why && os_file_kind(arena, path) == FILE_FOLDER ? NULL : why;
}

const char *os_rename(Arena *arena, const char *from, const char *to) {
    (void)arena;
    return outcome(rename(from, to));
}

void os_remove(Arena *arena, const char *path) {
    (void)arena;
    (void)unlink(path);
}

const char *os_touch(Arena *arena, const char *path) {
    (void)arena;
    return outcome(utimensat(AT_FDCWD, path, NULL, 0));
}

FolderLock *os_lock_folder(Arena *arena, const char *path) {
    FolderLock *lock = ARENA_NEW(arena, FolderLock);
    lock->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (lock->descriptor < 0) {
        return NULL;
    }
    if (flock(lock->descriptor, LOCK_EX) != 0) {
        os_unlock(lock);
        return NULL;
    }
    return lock;
}

void os_unlock(FolderLock *lock) {
    if (lock) {
        (void)close(lock->descriptor);
    }
}

static _Noreturn void become(const char *const *arguments, int input, int output) {
    // execvp takes non-const strings that it never writes.
    char *const *writable = NULL;
    memcpy(&writable, &arguments, sizeof writable);
    int nowhere = open("/dev/null", O_WRONLY);
    if (dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(nowhere, STDERR_FILENO) >= 0) {
        (void)execvp(arguments[0], writable);
    }
    _exit(127);
}

// False if the writer is still at it when the time is up.
static bool collect(int descriptor, unsigned seconds, Buf *output) {
    time_t deadline = time(NULL) + (time_t)seconds;
    while (time(NULL) <= deadline) {
        struct pollfd waiting = {.fd = descriptor, .events = POLLIN};
        if (poll(&waiting, 1, 200) > 0) {
            char piece[4096];
            ssize_t got = read(descriptor, piece, sizeof piece);
            if (got <= 0) {
                return got == 0;
            }
            buf_append(output, (Str){piece, (size_t)got});
        }
    }
    return false;
}

static bool run_filter(const char *const *arguments, int input, unsigned seconds, Buf *output) {
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    pid_t child = fork();
    if (child == 0) {
        become(arguments, input, ends[1]);
    }
    (void)close(ends[1]);
    bool finished = child > 0 && collect(ends[0], seconds, output);
    (void)close(ends[0]);
    if (child > 0 && !finished) {
        (void)kill(child, SIGKILL);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && finished && status == 0;
}

bool os_filter(const char *const *arguments, Str input, unsigned seconds, Buf *output) {
    // With the input in a file, neither side can wait for the other to read.
    FILE *file = tmpfile();
    if (!file) {
        return false;
    }
    bool done = fwrite(input.data, 1, input.length, file) == input.length && fflush(file) == 0 &&
                fseek(file, 0, SEEK_SET) == 0 &&
                run_filter(arguments, fileno(file), seconds, output);
    (void)fclose(file);
    return done;
}
