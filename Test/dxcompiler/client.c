/* A client of libdxcompiler, for Linux and Windows.
 *
 *     client LIBRARY check          what DXC's library does too, so that one may be named as well
 *     client LIBRARY check-own      what only spvb's does
 *     client LIBRARY threads        compiles on several threads at once
 *     client LIBRARY dxil           prints the statuses of calls that spvb hands over
 *     client LIBRARY compile OUT SOURCE FLAG...
 */
#include "client.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#include <pthread.h>
#endif

enum {
    THREADS = 4,
    ROUNDS = 25
};

void fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: %s does not hold\n", file, line, condition);
    exit(EXIT_FAILURE);
}

unsigned long references_of(void *object)
{
    unknown *any = object;

    (*any)->add_reference(any);
    return RELEASE(any);
}

bool has_interface(void *object, const guid *id)
{
    unknown *any = object;
    unknown *found = NULL;
    status answer = (*any)->query(any, id, (void *)&found);

    CHECK(found ? answer == 0 && RELEASE(found) > 0 : answer == NO_INTERFACE);
    return found != NULL;
}

bool holds(blob *contents, const void *bytes, size_t size)
{
    return (*contents)->size(contents) == size &&
           (!size || memcmp((*contents)->bytes(contents), bytes, size) == 0);
}

result *compile(const client *with, const char *source, const word *words, uint32_t count,
                handler *includes)
{
    buffer text = {source, strlen(source), UTF8};
    result *compiled = NULL;

    SUCCEEDS((*with->compiler)
                 ->compile(with->compiler, &text, words, count, includes, result_id(), &compiled));
    return compiled;
}

status status_of(result *compiled)
{
    status value = 1;

    SUCCEEDS((*compiled)->status(compiled, &value));
    CHECK(RELEASE(compiled) == 0);
    return value;
}

blob *output_of(result *compiled, int kind)
{
    blob *output = NULL;

    SUCCEEDS((*compiled)->output(compiled, kind, blob_id(), &output, NULL));
    CHECK(RELEASE(compiled) == 0);
    return output;
}

static blob *compile_variant(const client *with, size_t variant)
{
    static const word values[] = {L"-DVALUE=1", L"-DVALUE=2", L"-DVALUE=3"};
    static const char source[] = "float4 main(float x : X) : SV_Target { return x * VALUE; }";

    return output_of(
        compile(with, source, WORDS(L"-spirv", L"-Tps_6_0", values[variant % 3]), NULL), OBJECT);
}

typedef struct thread_job {
    const client *with;
    size_t number;
    blob *module;
} thread_job;

/* The threads start before any compile, so they also load the validator at once. */
static void *compile_often(void *argument)
{
    thread_job *job = argument;

    job->module = compile_variant(job->with, job->number);
    for (size_t i = 0; i < ROUNDS; i++) {
        blob *again = compile_variant(job->with, job->number);
        CHECK(holds(again, (*job->module)->bytes(job->module), (*job->module)->size(job->module)));
        CHECK(has_interface(job->with->compiler, compiler2_id()));
        RELEASE(again);
    }
    return NULL;
}

#ifdef _WIN32

static DWORD WINAPI enter(void *argument)
{
    return compile_often(argument) != NULL;
}

static void run_threads(thread_job *jobs)
{
    HANDLE threads[THREADS];

    for (size_t i = 0; i < THREADS; i++) {
        threads[i] = CreateThread(NULL, 0, enter, &jobs[i], 0, NULL);
    }
    CHECK(WaitForMultipleObjects(THREADS, threads, TRUE, INFINITE) == WAIT_OBJECT_0);
}

static void find_function(const char *path, const char *name, void *function)
{
    FARPROC address = GetProcAddress(LoadLibraryA(path), name);

    CHECK(address);
    memcpy(function, &address, sizeof address);
}

#else

static void run_threads(thread_job *jobs)
{
    pthread_t threads[THREADS];

    for (size_t i = 0; i < THREADS; i++) {
        SUCCEEDS(pthread_create(&threads[i], NULL, compile_often, &jobs[i]));
    }
    for (size_t i = 0; i < THREADS; i++) {
        SUCCEEDS(pthread_join(threads[i], NULL));
    }
}

static void find_function(const char *path, const char *name, void *function)
{
    void *handle = dlopen(path, RTLD_NOW);
    void *address = handle ? dlsym(handle, name) : NULL;

    CHECK(address);
    memcpy(function, (const void *)&address, sizeof address);
}

#endif

static void check_threads(const client *with)
{
    thread_job jobs[THREADS];

    for (size_t i = 0; i < THREADS; i++) {
        jobs[i] = (thread_job){.with = with, .number = i};
    }
    run_threads(jobs);
    for (size_t i = 0; i < THREADS; i++) {
        blob *alone = compile_variant(with, i);
        size_t size = (*alone)->size(alone);
        CHECK(size && holds(jobs[i].module, (*alone)->bytes(alone), size));
        CHECK(!holds(jobs[(i + 1) % 3].module, (*alone)->bytes(alone), size));
        RELEASE(alone);
    }
    for (size_t i = 0; i < THREADS; i++) {
        RELEASE(jobs[i].module);
    }
}

static void try_dxil(const client *with)
{
    buffer text = {SHADER, strlen(SHADER), UTF8};
    result *compiled = NULL;
    unknown *made = NULL;
    status answer =
        (*with->compiler)
            ->compile(with->compiler, &text, WORDS(L"-Tps_6_0"), NULL, result_id(), &compiled);

    printf("compile %x\n", answer);
    if (compiled) {
        blob *errors = output_of(compiled, ERRORS);
        printf("%.*s", (int)(*errors)->size(errors), (const char *)(*errors)->bytes(errors));
        RELEASE(errors);
    }
    printf("disassemble %x\n",
           (*with->compiler)->disassemble(with->compiler, &text, result_id(), &compiled));
    printf("reflect %x\n", (*with->helper)->reflect(with->helper, &text, unknown_id(), &made));
    printf("validator %x\n", with->create(validator_class(), unknown_id(), (void *)&made));
    SUCCEEDS(status_of(compile(with, SHADER, WORDS(L"-spirv", L"-Tps_6_0"), NULL)));
}

/* Makes the calls that most engines make. `line` is the source and its flags. */
static int compile_file(const client *with, const char *output, char **line, uint32_t count)
{
    arguments *list = NULL;
    handler *includes = NULL;
    blob *source = NULL;
    result *compiled = NULL;
    blob *errors = NULL;

    SUCCEEDS(with->create(arguments_class(), arguments_id(), (void *)&list));
    SUCCEEDS((*list)->add_utf8(list, (const char *const *)line, count));
    const word *words = (*list)->words(list);
    SUCCEEDS((*with->helper)->load(with->helper, words[0], NULL, &source));
    SUCCEEDS((*with->helper)->default_handler(with->helper, &includes));
    buffer text = {(*source)->bytes(source), (*source)->size(source), 0};
    SUCCEEDS((*with->compiler)
                 ->compile(with->compiler, &text, words, count, includes, result_id(), &compiled));
    SUCCEEDS((*compiled)->errors(compiled, &errors));
    fputs((*errors)->string(errors), stderr);

    blob *module = output_of(compiled, OBJECT);
    size_t size = (*module)->size(module);
    FILE *file = size ? fopen(output, "wb") : NULL;
    CHECK(!size || (file && fwrite((*module)->bytes(module), size, 1, file) && fclose(file) == 0));
    CHECK(RELEASE(module) + RELEASE(errors) + RELEASE(includes) + RELEASE(source) + RELEASE(list) ==
          0);
    return size ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(const client *with, char **words, int count)
{
    if (strcmp(words[0], "check") == 0) {
        check_blobs(with);
        check_includes(with);
        check_compiles(with);
    } else if (strcmp(words[0], "check-own") == 0) {
        check_own_compiles(with);
    } else if (strcmp(words[0], "threads") == 0) {
        check_threads(with);
    } else if (strcmp(words[0], "dxil") == 0) {
        try_dxil(with);
    } else {
        CHECK(strcmp(words[0], "compile") == 0 && count > 2);
        return compile_file(with, words[1], words + 2, (uint32_t)count - 2);
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    client with = {0};

    CHECK(argc > 2);
    find_function(argv[1], "DxcCreateInstance", (void *)&with.create);
    find_function(argv[1], "DxcCreateInstance2", (void *)&with.create2);
    SUCCEEDS(with.create(utils_class(), utils_id(), (void *)&with.helper));
    SUCCEEDS(with.create(compiler_class(), compiler3_id(), (void *)&with.compiler));
    int exit_status = run(&with, argv + 2, argc - 2);
    CHECK(RELEASE(with.compiler) == 0 && RELEASE(with.helper) == 0);
    return exit_status;
}
