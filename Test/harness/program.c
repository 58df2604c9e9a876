#include "harness/program.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

enum {
    CANNOT_START = 127
};

static char scratch_folder[] = SPVB_BINARY_DIR "/Test/scratch-XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_scratch_folder(void)
{
    nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name)
{
    static bool made;

    if (!made) {
        assert_non_null(mkdtemp(scratch_folder));
        atexit(remove_scratch_folder);
        made = true;
    }
    return format_text("%s/%s", scratch_folder, name);
}

static bool redirect(int stream, const char *path)
{
    return dup2(open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), stream) == stream;
}

program_result run_program(const char *const *arguments, const char *folder)
{
    const char *output_path = scratch_path("standard-output");
    const char *errors_path = scratch_path("standard-error");
    program_result result;
    int status;
    pid_t child = fork();

    if (child == 0) {
        if (redirect(STDOUT_FILENO, output_path) && redirect(STDERR_FILENO, errors_path) &&
            (!folder || chdir(folder) == 0)) {
            execv(arguments[0], (char *const *)arguments);
        }
        _exit(CANNOT_START);
    }
    assert_true(child > 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    result.output = read_file(output_path, &result.output_size);
    result.errors = read_file(errors_path, NULL);
    if (WIFSIGNALED(status)) {
        fail_test("%s\n%s died of signal %d", result.errors, arguments[0], WTERMSIG(status));
    }
    result.status = WEXITSTATUS(status);
    if (result.status == CANNOT_START) {
        fail_test("%s\ncannot start %s", result.errors, arguments[0]);
    }
    return result;
}

program_result run_program_well(const char *const *arguments, const char *folder)
{
    program_result result = run_program(arguments, folder);

    if (result.status != 0) {
        fail_test("%s\n%s exited with %d", result.errors, arguments[0], result.status);
    }
    return result;
}

spvb_words read_words(const char *path)
{
    size_t size;
    const char *bytes = read_file(path, &size);
    size_t count = size / sizeof(uint32_t);

    assert_int_equal(size % sizeof(uint32_t), 0);
    return (spvb_words){spvb_arena_copy(test_arena(), bytes, count, sizeof(uint32_t)), count};
}

spvb_words compile_file(const char *path, const char *options)
{
    const char *slash = strrchr(path, '/');
    const char *folder = slash ? format_text("%.*s", (int)(slash + 1 - path), path) : NULL;
    const char *name = slash ? slash + 1 : path;
    const char *output = scratch_path("compiled.spv");
    const char *subcommand = count_lines(name, "\\.spvasm$") ? "postprocess" : "compile";
    const char *program = SPVB_PROGRAM;
    const char *start[] = {program, subcommand, name, "-o", output};
    wordexp_t command = {.we_offs = SPVB_COUNT_OF(start)};

    if (wordexp(options, &command, WRDE_DOOFFS | WRDE_NOCMD) != 0) {
        fail_test("cannot split the options: %s", options);
    }
    memcpy(command.we_wordv, start, sizeof start);
    run_program_well((const char *const *)command.we_wordv, folder);
    wordfree(&command);
    return read_words(output);
}

spvb_words compile_text(const char *name, const char *text, const char *options)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");

    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    return compile_file(path, options);
}
