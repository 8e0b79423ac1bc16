// The operating system, for Windows. Text crosses over as UTF-16, so that no name depends on the
// user's code page.
#define _CRT_RAND_S // NOLINT(bugprone-reserved-identifier): the C library's switch for rand_s
#include "base/system/os.h"

#include "base/hash.h"
#include "base/system/path.h"
#include "base/text/unicode.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

// CreateDirectory's limit, the lowest, for a path without the "\\?\" prefix.
#define SHORT_PATH_LIMIT (MAX_PATH - 12)
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

struct FolderLock {
    HANDLE mutex;
};

typedef VEC(const char *) Arguments;

static wchar_t *widen(Arena *arena, const char *text) {
    int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = ARENA_ARRAY(arena, wchar_t, (size_t)size + 1);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

static char *narrow(Arena *arena, const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = ARENA_ARRAY(arena, char, (size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

const char *os_path_from_user(Arena *arena, const char *typed) {
    char *path = str_copy(arena, str_of(typed));
    if (str_starts_with(str_of(path), "\\\\?\\UNC\\")) {
        path += strlen("\\\\?\\UN");
        path[0] = '\\';
    } else if (str_starts_with(str_of(path), "\\\\?\\")) {
        path += strlen("\\\\?\\");
    }
    for (char *slash = path; (slash = strchr(slash, '\\')) != NULL;) {
        *slash = '/';
    }
    return path;
}

static const wchar_t *widen_path(Arena *arena, const char *path) {
    const wchar_t *wide = widen(arena, path);
    DWORD size = GetFullPathNameW(wide, 0, NULL, NULL);
    if (size < SHORT_PATH_LIMIT) {
        return wide;
    }
    wchar_t *whole = ARENA_ARRAY(arena, wchar_t, (size_t)size + 1);
    GetFullPathNameW(wide, size, whole, NULL);
    const char *text = narrow(arena, whole);
    bool on_network = str_starts_with(str_of(text), "\\\\");
    return widen(arena, on_network ? str_format(arena, "\\\\?\\UNC%s", text + 1)
                                   : str_format(arena, "\\\\?\\%s", text));
}

static const char *outcome(Arena *arena, BOOL succeeded) {
    if (succeeded) {
        return NULL;
    }
    DWORD code = GetLastError();
    wchar_t message[256];
    if (!FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                            FORMAT_MESSAGE_MAX_WIDTH_MASK,
                        NULL, code, 0, message, COUNT_OF(message), NULL)) {
        return str_format(arena, "Windows error %u", (unsigned)code);
    }
    return str_copy(arena, str_trim(str_of(narrow(arena, message))));
}

// Opens a file or a folder, through links.
static HANDLE open_existing(Arena *arena, const char *path, DWORD access) {
    return CreateFileW(widen_path(arena, path), access, SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static void add_matches(Arena *arena, const char *pattern, Names *entries) {
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(widen_path(arena, pattern), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return;
    }
    do {
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0) {
            names_add(arena, entries, str_of(narrow(arena, entry.cFileName)), NULL);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

static int compare_arguments(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Windows shells leave wildcards to the program. A pattern that matches nothing stays as it is.
static void add_argument(Arena *arena, const char *argument, Arguments *arguments) {
    Names matches = {0};
    const char *pattern = os_path_from_user(arena, argument);
    if (strpbrk(path_name(pattern), "*?")) {
        add_matches(arena, pattern, &matches);
    }
    if (matches.list.count == 0) {
        VEC_PUSH(arena, arguments, argument);
        return;
    }
    size_t first = arguments->count;
    int folder_length = (int)(path_name(pattern) - pattern);
    for (uint32_t i = 0; i < matches.list.count; i++) {
        const char *name = names_text(&matches, i);
        VEC_PUSH(arena, arguments, str_format(arena, "%.*s%s", folder_length, pattern, name));
    }
    sort_stable(arena, arguments->items + first, matches.list.count, sizeof *arguments->items,
                compare_arguments);
}

const char *const *os_start(Arena *arena, int *argc, char **argv) {
    (void)argv;
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);

    int count = 0;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    Arguments arguments = {0};
    for (int i = 0; words && i < count; i++) {
        add_argument(arena, narrow(arena, words[i]), &arguments);
    }
    LocalFree(words);
    *argc = (int)arguments.count;
    VEC_PUSH(arena, &arguments, NULL);
    return arguments.items;
}

const char *os_environment(Arena *arena, const char *name) {
    const wchar_t *value = _wgetenv(widen(arena, name));
    return value ? narrow(arena, value) : NULL;
}

// A console counts only if it agrees to interpret colour codes.
bool os_is_terminal(FILE *stream) {
    HANDLE console = GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

uint32_t os_process_id(void) {
    return GetCurrentProcessId();
}

// Windows numbers its code pages. 0 for a name that is not known.
static UINT code_page(const char *name, CPINFO *page) {
    static const struct {
        const char *prefix;
        UINT base;
    } families[] = {{"CP", 0}, {"WINDOWS-", 0}, {"IBM", 0}, {"ISO-8859-", 28590}};
    static const struct {
        const char *name;
        UINT number;
    } aliases[] = {{"WINDOWS-31J", 932}, {"GBK", 936},      {"EUC-KR", 949},  {"BIG5", 950},
                   {"ASCII", 20127},     {"KOI8-R", 20866}, {"LATIN1", 28591}};
    UINT number = 0;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        size_t length = strlen(families[i].prefix);
        int64_t digits = 0;
        if (_strnicmp(name, families[i].prefix, length) == 0 &&
            str_to_integer(str_of(name + length), &digits) && digits > 0 && digits < 65536) {
            number = families[i].base + (UINT)digits;
        }
    }
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        number = _stricmp(name, aliases[i].name) == 0 ? aliases[i].number : number;
    }
    // The lowest numbers stand for the user's own settings.
    return number > CP_SYMBOL && GetCPInfo(number, page) && page->MaxCharSize <= 2 ? number : 0;
}

bool os_knows_encoding(const char *name) {
    CPINFO page;
    return code_page(name, &page) != 0;
}

// Windows gives a control or private character for a single byte that a code page leaves
// undefined, where iconv refuses it.
static bool is_placeholder(UINT number, wchar_t character) {
    bool has_controls = number > 28590;
    return (character >= 0xF8F0 && character <= 0xF8FF) ||
           (!has_controls && character >= 0x80 && character < 0xA0);
}

bool os_decode(Str bytes, const char *encoding, Buf *utf8) {
    CPINFO page;
    UINT number = code_page(encoding, &page);
    for (size_t at = 0; number != 0 && at < bytes.length;) {
        bool is_pair = IsDBCSLeadByteEx(number, (BYTE)bytes.data[at]) && at + 1 < bytes.length;
        wchar_t character = 0;
        bool valid = MultiByteToWideChar(number, MB_ERR_INVALID_CHARS, bytes.data + at,
                                         is_pair ? 2 : 1, &character, 1) == 1 &&
                     !is_placeholder(number, character);
        utf8_put(utf8, valid ? character : UNICODE_REPLACEMENT);
        at += valid && is_pair ? 2 : 1;
    }
    return number != 0;
}

bool os_encode(Str utf8, const char *encoding, Buf *bytes) {
    CPINFO page;
    UINT number = code_page(encoding, &page);
    for (size_t at = 0; number != 0 && at < utf8.length;) {
        uint32_t character = utf8_next(utf8, &at);
        wchar_t wide = (wchar_t)character;
        char encoded[2];
        BOOL replaced = FALSE;
        int length = WideCharToMultiByte(number, WC_NO_BEST_FIT_CHARS, &wide, 1, encoded,
                                         sizeof encoded, NULL, &replaced);
        if (wide != character || length == 0 || replaced) {
            return false;
        }
        buf_append(bytes, (Str){encoded, (size_t)length});
    }
    return number != 0;
}

FileKind os_file_kind(Arena *arena, const char *path) {
    HANDLE file = open_existing(arena, path, 0);
    if (file == INVALID_HANDLE_VALUE) {
        return FILE_MISSING;
    }
    BY_HANDLE_FILE_INFORMATION status;
    FileKind kind = FILE_SPECIAL;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &status)) {
        kind = status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
    }
    CloseHandle(file);
    return kind;
}

bool os_is_link(Arena *arena, const char *path) {
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(widen_path(arena, path), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return false;
    }
    FindClose(search);
    // Files in a synchronised folder are reparse points too, but name no other file.
    return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(entry.dwReserved0);
}

const char *os_real_path(Arena *arena, const char *path) {
    HANDLE file = open_existing(arena, path, 0);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, 0) + 1;
    wchar_t *real = ARENA_ARRAY(arena, wchar_t, size);
    bool resolved = GetFinalPathNameByHandleW(file, real, size, 0) != 0;
    CloseHandle(file);
    if (!resolved) {
        // Some RAM disks and shared folders cannot say.
        const wchar_t *wide = widen(arena, path);
        size = GetFullPathNameW(wide, 0, NULL, NULL) + 1;
        real = ARENA_ARRAY(arena, wchar_t, size);
        GetFullPathNameW(wide, size, real, NULL);
    }
    return os_path_from_user(arena, narrow(arena, real));
}

void os_list_folder(Arena *arena, const char *path, Names *entries) {
    add_matches(arena, path_join(arena, path, "*"), entries);
}

FILE *os_open(Arena *arena, const char *path, const char *mode) {
    return _wfopen(widen_path(arena, path), widen(arena, mode));
}

const char *os_make_folder(Arena *arena, const char *path) {
    const char *why = outcome(arena, CreateDirectoryW(widen_path(arena, path), NULL));
    return why && os_file_kind(arena, path) == FILE_FOLDER ? NULL : why;
}

const char *os_rename(Arena *arena, const char *from, const char *to) {
    const wchar_t *wide_from = widen_path(arena, from);
    const wchar_t *wide_to = widen_path(arena, to);
    // Virus scanners and indexers hold a new file for a moment.
    for (int tries = 0; tries < 10; tries++) {
        if (MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING)) {
            return NULL;
        }
        Sleep(50);
    }
    return outcome(arena, MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING));
}

void os_remove(Arena *arena, const char *path) {
    DeleteFileW(widen_path(arena, path));
}

const char *os_touch(Arena *arena, const char *path) {
    HANDLE file = open_existing(arena, path, FILE_WRITE_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE) {
        return outcome(arena, FALSE);
    }
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    const char *why = outcome(arena, SetFileTime(file, NULL, NULL, &now));
    CloseHandle(file);
    return why;
}

// A new file takes its access rights from its folder, as the old one did.
const char *os_copy_permissions(Arena *arena, const char *from, const char *to) {
    (void)to;
    DWORD attributes = GetFileAttributesW(widen_path(arena, from));
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return outcome(arena, FALSE);
    }
    return attributes & FILE_ATTRIBUTE_READONLY ? "it is read-only" : NULL;
}

uint64_t os_file_version(Arena *arena, const char *path) {
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!GetFileAttributesExW(widen_path(arena, path), GetFileExInfoStandard, &data)) {
        return 0;
    }
    DWORD facts[] = {data.ftLastWriteTime.dwLowDateTime, data.ftLastWriteTime.dwHighDateTime,
                     data.nFileSizeLow};
    return hash64((Str){(const char *)facts, sizeof facts}) | 1;
}

void os_sleep(unsigned milliseconds) {
    Sleep(milliseconds);
}

uint64_t os_milliseconds(void) {
    return GetTickCount64();
}

// The current folder, which holds assets, is not searched.
bool os_library_function(const char *library, const char *name, void *function) {
    HMODULE loaded = LoadLibraryExA(library, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    FARPROC address = loaded ? GetProcAddress(loaded, name) : NULL;
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

bool os_random(void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        unsigned value = 0;
        if (rand_s(&value) != 0) {
            return false;
        }
        ((unsigned char *)bytes)[i] = (unsigned char)value;
    }
    return true;
}

// A folder cannot be locked, so a mutex named after it stands in.
FolderLock *os_lock_folder(Arena *arena, const char *path) {
    const char *real = os_real_path(arena, path);
    if (!real) {
        return NULL;
    }
    uint32_t key = hash32(str_of(unicode_fold(arena, str_of(real))));
    FolderLock *lock = ARENA_NEW(arena, FolderLock);
    lock->mutex = CreateMutexW(NULL, FALSE, widen(arena, str_format(arena, "animc-%08x", key)));
    if (!lock->mutex) {
        return NULL;
    }
    WaitForSingleObject(lock->mutex, INFINITE);
    return lock;
}

void os_unlock(FolderLock *lock) {
    if (lock) {
        ReleaseMutex(lock->mutex);
        CloseHandle(lock->mutex);
    }
}

// A file that a child can inherit, and that vanishes when it is closed.
static HANDLE open_scratch(void) {
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH + 1];
    if (!GetTempPathW(COUNT_OF(folder), folder) || !GetTempFileNameW(folder, L"ani", 0, path)) {
        return INVALID_HANDLE_VALUE;
    }
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return CreateFileW(path, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, &inherited, CREATE_ALWAYS,
                       FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
}

// Quotes as CommandLineToArgvW reads: backslashes are doubled only before a quote.
static void put_quoted(Buf *line, const char *argument) {
    size_t backslashes = 0;
    buf_char(line, '"');
    for (; *argument; argument++) {
        if (*argument == '"') {
            buf_repeat(line, '\\', backslashes + 1);
        }
        backslashes = *argument == '\\' ? backslashes + 1 : 0;
        buf_char(line, *argument);
    }
    buf_repeat(line, '\\', backslashes);
    buf_put(line, "\" ");
}

static bool run_program(Arena *arena, const char *const *arguments, HANDLE input, HANDLE output,
                        unsigned seconds) {
    // Only PATH is searched: the current folder may be a stranger's mod.
    const wchar_t *search = _wgetenv(L"PATH");
    wchar_t program[MAX_PATH];
    DWORD length = search ? SearchPathW(search, widen(arena, arguments[0]), L".exe",
                                        COUNT_OF(program), program, NULL)
                          : 0;
    Buf line = buf_new(arena);
    for (; *arguments; arguments++) {
        put_quoted(&line, *arguments);
    }
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = input,
                            .hStdOutput = output};
    PROCESS_INFORMATION child;
    if (length == 0 || length >= COUNT_OF(program) ||
        !CreateProcessW(program, widen(arena, buf_text(&line)), NULL, NULL, TRUE, CREATE_NO_WINDOW,
                        NULL, NULL, &startup, &child)) {
        return false;
    }
    DWORD status = 1;
    if (WaitForSingleObject(child.hProcess, seconds * 1000) == WAIT_OBJECT_0) {
        GetExitCodeProcess(child.hProcess, &status);
    } else {
        TerminateProcess(child.hProcess, 1);
    }
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return status == 0;
}

bool os_filter(const char *const *arguments, Str input, unsigned seconds, Buf *output) {
    // With both sides in files, neither can wait for the other to read.
    HANDLE to_child = open_scratch();
    HANDLE from_child = open_scratch();
    DWORD count = 0;
    bool done = WriteFile(to_child, input.data, (DWORD)input.length, &count, NULL) &&
                count == input.length && SetFilePointer(to_child, 0, NULL, FILE_BEGIN) == 0 &&
                run_program(output->arena, arguments, to_child, from_child, seconds) &&
                SetFilePointer(from_child, 0, NULL, FILE_BEGIN) == 0;
    char piece[4096];
    while (done && ReadFile(from_child, piece, sizeof piece, &count, NULL) && count > 0) {
        buf_append(output, (Str){piece, count});
    }
    CloseHandle(to_child);
    CloseHandle(from_child);
    return done;
}
