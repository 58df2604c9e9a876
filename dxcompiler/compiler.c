/* The compiler's object: IDxcCompiler3, the older IDxcCompiler and IDxcCompiler2, and
 * IDxcVersionInfo. It has no state, so any number of threads may use one. */
#include "dxcompiler/blob.h"
#include "dxcompiler/classes.h"
#include "dxcompiler/compile.h"
#include "dxcompiler/real_dxc.h"
#include "dxcompiler/result.h"
#include "support/array.h"

const dxc_guid dxc_compiler_class_id = DXC_GUID(73e22d93, e6ce, 47f3, b5bf, f0664f39c1b0);
static const dxc_guid compiler1_id = DXC_GUID(8c210bf3, 011f, 4422, 8d70, 6f9acb8db617);
static const dxc_guid compiler2_id = DXC_GUID(a005a9d9, b8bb, 4594, b5c9, 0e633bec4d37);
static const dxc_guid compiler3_id = DXC_GUID(228b4687, 5a6a, 4730, 900c, 9702b2203f54);
static const dxc_guid version_id = DXC_GUID(b04f5b50, 2059, 4f12, a8ff, a1e0cde1cc7e);

enum {
    /* As __DXC_VERSION_MAJOR and __DXC_VERSION_MINOR have it. */
    VERSION_MAJOR = 1,
    VERSION_MINOR = 9
};

/* The parameters with which Compile and CompileWithDebug of the older interfaces start. */
#define OLDER_PARAMETERS                                                                           \
    dxc_unknown *self, dxc_unknown *source, const wchar_t *source_name,                            \
        const wchar_t *entry_point, const wchar_t *profile, const wchar_t *const *words,           \
        uint32_t count, const dxc_define *defines, uint32_t define_count, dxc_unknown *handler,    \
        dxc_unknown **result
#define OLDER_ARGUMENTS                                                                            \
    source, source_name, entry_point, profile, words, count, defines, define_count, handler, result

typedef struct dxc_compiler2_table {
    dxc_method unknown_compile_and_preprocess[5];
    dxc_status(DXC_CALL *disassemble)(dxc_unknown *self, dxc_unknown *object, dxc_unknown **text);
    dxc_status(DXC_CALL *compile_with_debug)(OLDER_PARAMETERS, wchar_t **pdb_name,
                                             dxc_unknown **pdb);
} dxc_compiler2_table;

typedef struct dxc_compiler3_table {
    dxc_unknown_table unknown;
    dxc_status(DXC_CALL *compile)(dxc_unknown *self, const dxc_buffer *source,
                                  const wchar_t *const *words, uint32_t count, dxc_unknown *handler,
                                  const dxc_guid *id, dxc_unknown **result);
    dxc_status(DXC_CALL *disassemble)(dxc_unknown *self, const dxc_buffer *object,
                                      const dxc_guid *id, dxc_unknown **result);
} dxc_compiler3_table;

/* The real DXC's compiler, if there is one and the words are for it. */
static dxc_unknown *real_compiler_for(dxc_words words, const dxc_guid *id)
{
    return dxc_is_for_dxil(words) ? dxc_create_real(&dxc_compiler_class_id, id) : NULL;
}

static dxc_status DXC_CALL compile(dxc_unknown *self, const dxc_buffer *source,
                                   const wchar_t *const *words, uint32_t count,
                                   dxc_unknown *handler, const dxc_guid *id, dxc_unknown **result)
{
    dxc_words line = {words, count};

    (void)self;
    if (!source || (source->size && !source->bytes) || !dxc_are_words(line) || !result ||
        !dxc_is_result_id(id)) {
        return DXC_INVALID_ARGUMENT;
    }
    dxc_unknown *real = real_compiler_for(line, &compiler3_id);
    return real ? DXC_HAND_OVER(compiler3, real, compile, source, words, count, handler, id, result)
                : dxc_deliver(dxc_compile(*source, line, handler), result);
}

/* DXC disassembles only DXIL. */
static dxc_status DXC_CALL disassemble(dxc_unknown *self, const dxc_buffer *object,
                                       const dxc_guid *id, dxc_unknown **result)
{
    (void)self;
    if (!object || !result) {
        return DXC_INVALID_ARGUMENT;
    }
    *result = NULL;
    dxc_unknown *real = dxc_create_real(&dxc_compiler_class_id, &compiler3_id);
    return DXC_HAND_OVER(compiler3, real, disassemble, object, id, result);
}

static dxc_status compile_parts(dxc_unknown *source, const dxc_line_parts *parts, dxc_words more,
                                dxc_unknown *handler, dxc_unknown **result)
{
    dxc_unknown *arguments = NULL;

    if (!source || !result) {
        return DXC_INVALID_ARGUMENT;
    }
    *result = NULL;
    dxc_status status = dxc_arguments_build(parts, &arguments);
    status = status ? status : dxc_arguments_add(arguments, more);
    if (status == DXC_OK) {
        dxc_buffer text = dxc_blob_contents(source);
        dxc_words line = dxc_arguments_words(arguments);
        status = compile(NULL, &text, line.items, line.count, handler, &dxc_result_id, result);
    }
    dxc_release(arguments);
    return status;
}

static dxc_status DXC_CALL compile_blob(OLDER_PARAMETERS)
{
    dxc_line_parts parts = {source_name,    entry_point, profile,
                            {words, count}, defines,     define_count};

    (void)self;
    return profile ? compile_parts(source, &parts, (dxc_words){0}, handler, result)
                   : DXC_INVALID_ARGUMENT;
}

static dxc_status DXC_CALL preprocess_blob(dxc_unknown *self, dxc_unknown *source,
                                           const wchar_t *source_name, const wchar_t *const *words,
                                           uint32_t count, const dxc_define *defines,
                                           uint32_t define_count, dxc_unknown *handler,
                                           dxc_unknown **result)
{
    static const wchar_t *const more[] = {L"-P", L"-Fi", L"preprocessed.hlsl"};
    dxc_line_parts parts = {source_name, NULL, NULL, {words, count}, defines, define_count};

    (void)self;
    return compile_parts(source, &parts, (dxc_words){more, SPVB_COUNT_OF(more)}, handler, result);
}

static dxc_status DXC_CALL disassemble_blob(dxc_unknown *self, dxc_unknown *object,
                                            dxc_unknown **text)
{
    (void)self;
    if (!object || !text) {
        return DXC_INVALID_ARGUMENT;
    }
    *text = NULL;
    dxc_unknown *real = dxc_create_real(&dxc_compiler_class_id, &compiler2_id);
    return DXC_HAND_OVER(compiler2, real, disassemble, object, text);
}

/* SPIR-V keeps its debug info in the module, so there is no PDB. */
static dxc_status DXC_CALL compile_with_debug(OLDER_PARAMETERS, wchar_t **pdb_name,
                                              dxc_unknown **pdb)
{
    dxc_words line = {words, count};
    dxc_unknown *real = dxc_are_words(line) ? real_compiler_for(line, &compiler2_id) : NULL;

    if (real) {
        return DXC_HAND_OVER(compiler2, real, compile_with_debug, OLDER_ARGUMENTS, pdb_name, pdb);
    }
    if (pdb_name) {
        *pdb_name = NULL;
    }
    if (pdb) {
        *pdb = NULL;
    }
    return compile_blob(self, OLDER_ARGUMENTS);
}

static dxc_status DXC_CALL get_version(dxc_unknown *self, uint32_t *major, uint32_t *minor)
{
    (void)self;
    if (!major || !minor) {
        return DXC_INVALID_ARGUMENT;
    }
    *major = VERSION_MAJOR;
    *minor = VERSION_MINOR;
    return DXC_OK;
}

static dxc_status DXC_CALL get_flags(dxc_unknown *self, uint32_t *flags)
{
    (void)self;
    if (!flags) {
        return DXC_INVALID_ARGUMENT;
    }
    *flags = 0;
    return DXC_OK;
}

static const dxc_method compiler3_methods[] = {DXC_UNKNOWN_METHODS, DXC_METHOD(compile),
                                               DXC_METHOD(disassemble)};
static const dxc_method compiler2_methods[] = {
    DXC_UNKNOWN_METHODS, DXC_METHOD(compile_blob), DXC_METHOD(preprocess_blob),
    DXC_METHOD(disassemble_blob), DXC_METHOD(compile_with_debug)};
static const dxc_method version_methods[] = {DXC_UNKNOWN_METHODS, DXC_METHOD(get_version),
                                             DXC_METHOD(get_flags)};

static const dxc_class compiler_class = {{{compiler3_methods, {&compiler3_id}},
                                          {compiler2_methods, {&compiler1_id, &compiler2_id}},
                                          {version_methods, {&version_id}}},
                                         NULL};

dxc_unknown *dxc_compiler_create(void)
{
    return dxc_create(&compiler_class, sizeof(dxc_object));
}
