/* Where the program starts on Windows. It gives main what it would have on POSIX: arguments in
 * UTF-8, streams that pass bytes as they are, and a terminal that reads them as UTF-8. */
#include "platform/process.h"
#include "platform/windows/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments);
int wmain(int count, wchar_t **wide_arguments);

/* The console outlives the program, so it gets its code page back. */
static UINT former_code_page;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(former_code_page);
}

static BOOL WINAPI on_interrupt(DWORD event)
{
    (void)event;
    SetConsoleOutputCP(former_code_page);
    return FALSE;
}

static bool is_console(DWORD stream)
{
    DWORD mode = 0;

    return GetConsoleMode(GetStdHandle(stream), &mode);
}

static void prepare_streams(void)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    if (!is_console(STD_OUTPUT_HANDLE) && !is_console(STD_ERROR_HANDLE)) {
        return;
    }
    former_code_page = GetConsoleOutputCP();
    if (former_code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
        SetConsoleCtrlHandler(on_interrupt, TRUE);
    }
}

int wmain(int count, wchar_t **wide_arguments)
{
    spvb_arena arena = {0};
    char **arguments = SPVB_NEW(&arena, char *, (size_t)count + 1);
    int status = EXIT_FAILURE;
    int converted = 0;

    prepare_streams();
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

void spvb_process_survive_failed_writes(void)
{
    /* No write kills a process here. */
}
