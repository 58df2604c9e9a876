/* How the program starts on Windows, and how Ctrl-C ends it. main gets what it would on POSIX:
 * arguments in UTF-8, streams that pass bytes as they are, and a terminal that reads UTF-8. */
#include "platform/process.h"
#include "platform/temporary_files.h"
#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments);
int wmain(int count, wchar_t **wide_arguments);

enum {
    STREAM_BUFFER_SIZE = 1 << 16
};

/* A handler can reach nothing but globals. The console outlives the program, so it gets its code
 * page back. Each thread that has a temporary file on the disk holds a share of the lock. */
static UINT former_code_page;
static SRWLOCK writing_lock = SRWLOCK_INIT;

static void restore_console(void)
{
    fflush(NULL);
    if (former_code_page) {
        SetConsoleOutputCP(former_code_page);
    }
}

static bool is_console(DWORD stream)
{
    DWORD mode = 0;

    return GetConsoleMode(GetStdHandle(stream), &mode);
}

/* Without a buffer a stream is written byte by byte, and a console cannot decode those. */
static void prepare_stream(FILE *stream)
{
    _setmode(_fileno(stream), _O_BINARY);
    setvbuf(stream, NULL, _IOFBF, STREAM_BUFFER_SIZE);
}

static void prepare_console(void)
{
    bool is_ours = is_console(STD_OUTPUT_HANDLE) || is_console(STD_ERROR_HANDLE);
    UINT code_page = is_ours ? GetConsoleOutputCP() : CP_UTF8;

    if (code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8)) {
        former_code_page = code_page;
        atexit(restore_console);
    }
}

int wmain(int count, wchar_t **wide_arguments)
{
    spvb_arena arena = {0};
    char **arguments = SPVB_NEW(&arena, char *, (size_t)count + 1);
    int status = EXIT_FAILURE;
    int converted = 0;

    prepare_stream(stdout);
    prepare_stream(stderr);
    prepare_console();
    while (arguments && converted < count &&
           (arguments[converted] = spvb_windows_narrow(&arena, wide_arguments[converted]))) {
        converted++;
    }
    if (arguments && converted == count) {
        status = main(count, arguments);
    } else {
        fputs("spvb: error: out of memory\n", stderr);
    }
    spvb_arena_release(&arena);
    return status;
}

bool spvb_signals_defer(void)
{
    AcquireSRWLockShared(&writing_lock);
    return true;
}

void spvb_signals_resume(void)
{
    ReleaseSRWLockShared(&writing_lock);
}

/* Runs on a thread of its own. The process ends when it returns. */
static BOOL WINAPI on_interrupt(DWORD event)
{
    (void)event;
    AcquireSRWLockExclusive(&writing_lock);
    restore_console();
    return FALSE;
}

void spvb_process_prepare(void)
{
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}
