/* The compiler's interfaces, and its results. */
#include "client.h"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

static bool has_text(blob *text, const char *part)
{
    bool is_there = strstr((*text)->string(text), part) != NULL;

    RELEASE(text);
    return is_there;
}

static bool is_module(blob *object)
{
    bool has_magic = (*object)->size(object) && memcmp((*object)->bytes(object), "\3\2#\7", 4) == 0;

    RELEASE(object);
    return has_magic;
}

static void check_identity(const client *with)
{
    compiler3 *compiler = with->compiler;
    version_info *versions = NULL;
    unknown *faces[2] = {0};
    uint32_t numbers[2] = {0};

    CHECK(references_of(compiler) == 1 && has_interface(compiler, compiler1_id()));
    CHECK(!has_interface(compiler, utils_id()));
    CHECK(with->create(compiler_class(), utils_id(), (void *)&faces[0]) == NO_INTERFACE);
    SUCCEEDS((*compiler)->query(compiler, version_id(), (void *)&versions));
    SUCCEEDS((*versions)->version(versions, &numbers[0], &numbers[1]));
    CHECK(numbers[0] == 1 && numbers[1] >= 9);
    SUCCEEDS((*versions)->query(versions, unknown_id(), (void *)&faces[0]));
    SUCCEEDS((*compiler)->query(compiler, unknown_id(), (void *)&faces[1]));
    CHECK(faces[0] == faces[1]);
    CHECK(RELEASE(faces[0]) == 3 && RELEASE(faces[1]) == 2 && RELEASE(versions) == 1);
}

static void check_success(const client *with)
{
    result *compiled = compile(with, SHADER, WORDS(L"-spirv", L"-Tps_6_0", L"-Foa.spv"), NULL);
    blob *output = NULL;
    blob *name = NULL;

    CHECK((*compiled)->primary(compiled) == OBJECT &&
          (*compiled)->output_at(compiled, 0) == OBJECT);
    CHECK((*compiled)->output_count(compiled) >= 2 && !(*compiled)->has_output(compiled, PDB));
    CHECK((*compiled)->output(compiled, PDB, blob_id(), &output, NULL) == INVALID_ARGUMENT);
    CHECK((*compiled)->output(compiled, OBJECT, utf8_id(), &output, NULL) == NO_INTERFACE);
    SUCCEEDS((*compiled)->output(compiled, ERRORS, utf8_id(), &output, NULL));
    CHECK((*output)->size(output) == 0 && RELEASE(output) == 1);
    SUCCEEDS((*compiled)->output(compiled, OBJECT, blob_id(), &output, &name));
    CHECK(wcscmp((*name)->string(name), L"a.spv") == 0 && RELEASE(name) == 1);
    SUCCEEDS(status_of(compiled));
    CHECK(references_of(output) == 1 && is_module(output));
}

static void check_failures(const client *with)
{
    compiler3 *compiler = with->compiler;
    result *compiled = NULL;

    CHECK(status_of(compile(with, "?", WORDS(L"-spirv", L"-Tps_6_0"), NULL)) == FAILURE);
    CHECK(status_of(compile(with, SHADER, WORDS(L"-spirv"), NULL)) == FAILURE);
    CHECK(status_of(compile(with, SHADER, WORDS(L"-spirv", L"-nope"), NULL)) == INVALID_ARGUMENT);
    CHECK(!is_module(output_of(compile(with, "?", WORDS(L"-spirv", L"-Tps_6_0"), NULL), OBJECT)));
    compiled = compile(with, "\n#include \"a.h\"", WORDS(L"-spirv", L"-Tps_6_0"), NULL);
    CHECK(has_text(output_of(compiled, ERRORS), "hlsl.hlsl:2:10: "));
    CHECK((*compiler)->compile(compiler, NULL, WORDS(L"-spirv"), NULL, result_id(), &compiled) ==
          INVALID_ARGUMENT);
}

static void check_texts(const client *with)
{
    static const char source[] = "#ifdef __spirv__\nyes VALUE\n#else\nno VALUE "
                                 "__SHADER_TARGET_STAGE __SHADER_TARGET_MAJOR\n#endif\n";
    static const wchar_t wide_source[] = L"#warning odd\n// \u00e9\n" SHADER;
    buffer text = {wide_source, sizeof wide_source, WIDE};
    result *compiled = compile(with, source, WORDS(L"-P", L"-spirv", L"-DVALUE=3"), NULL);

    CHECK(has_text(output_of(compiled, HLSL), "yes 3"));
    CHECK(has_text(output_of(compile(with, source, WORDS(L"-P", L"-DVALUE=4"), NULL), HLSL),
                   "no 4 16 0"));
    compiled = compile(with, SHADER, WORDS(L"-spirv", L"-Tps_6_0", L"-M", L"a.hlsl"), NULL);
    CHECK(has_text(output_of(compiled, TEXT), "a.hlsl: a.hlsl"));

    SUCCEEDS((*with->compiler)
                 ->compile(with->compiler, &text,
                           WORDS(L"-spirv", L"-Tps_6_0", L"-encoding", L"wide"), NULL, result_id(),
                           &compiled));
    blob *errors = output_of(compiled, ERRORS);
    CHECK(has_interface(errors, wide_id()) && wcsstr((*errors)->string(errors), L"warning: odd"));
    CHECK(RELEASE(errors) == 0);
}

static void check_older_interfaces(const client *with)
{
    static const char text[] = "float4 start() : SV_Target { return VALUE; }";
    const define value = {L"VALUE", L"7"};
    compiler2 *older = NULL;
    blob *source = NULL;
    blob *output = NULL;
    result *compiled = NULL;
    wchar_t *pdb_name = NULL;

    SUCCEEDS(with->create(compiler_class(), compiler2_id(), (void *)&older));
    SUCCEEDS((*with->helper)->pin(with->helper, text, sizeof text - 1, UTF8, &source));
    SUCCEEDS((*older)->compile(older, source, L"a.hlsl", L"start", L"ps_6_0", WORDS(L"-spirv"),
                               &value, 1, NULL, &compiled));
    SUCCEEDS((*compiled)->result(compiled, &output));
    CHECK(status_of(compiled) == 0 && is_module(output));

    SUCCEEDS((*older)->preprocess(older, source, L"a.hlsl", NULL, 0, &value, 1, NULL, &compiled));
    SUCCEEDS((*compiled)->result(compiled, &output));
    CHECK(status_of(compiled) == 0 && has_text(output, "return 7"));

    SUCCEEDS((*older)->compile_with_debug(older, source, NULL, L"start", L"ps_6_0",
                                          WORDS(L"-spirv"), &value, 1, NULL, &compiled, &pdb_name,
                                          &output));
    CHECK(status_of(compiled) == 0 && !pdb_name && !output);
    CHECK(RELEASE(source) == 0 && RELEASE(older) == 0);
}

void check_compiles(const client *with)
{
    check_identity(with);
    check_success(with);
    check_failures(with);
    check_texts(with);
    check_older_interfaces(with);
}

static blob *hash_of(const client *with, const char *source)
{
    return output_of(compile(with, source, WORDS(L"-spirv", L"-Tps_6_0"), NULL), HASH);
}

static void check_hashes(const client *with)
{
    blob *first = hash_of(with, SHADER);
    blob *same = hash_of(with, "// A comment.\n" SHADER);
    blob *other = hash_of(with, "float4 main() : SV_Target { return 2; }");

    CHECK(holds(same, (*first)->bytes(first), 20) && !holds(other, (*first)->bytes(first), 20));
    CHECK(RELEASE(first) + RELEASE(same) + RELEASE(other) == 0);
}

#ifdef __SSE2__

/* An engine's worker thread often flushes subnormals to zero. */
static void check_float_mode(const client *with)
{
    static const char source[] = "float2 main() : SV_Target { return float2(asfloat(7), 1e-40); }";
    const unsigned flushes = 0x8040;
    unsigned mode = _mm_getcsr();
    blob *plain = output_of(compile(with, source, WORDS(L"-spirv", L"-Tps_6_0"), NULL), OBJECT);

    _mm_setcsr(mode | flushes);
    blob *flushed = output_of(compile(with, source, WORDS(L"-spirv", L"-Tps_6_0"), NULL), OBJECT);
    CHECK((_mm_getcsr() & flushes) == flushes);
    _mm_setcsr(mode);
    CHECK(holds(flushed, (*plain)->bytes(plain), (*plain)->size(plain)) && is_module(plain));
    RELEASE(flushed);
}

#endif

void check_own_compiles(const client *with)
{
    static const char utf16[] = "\xff\xfe"
                                "a\0\x3c\xd8\xa8\xdf";
    utils *helper = NULL;
    blob *text = NULL;
    blob *made = NULL;
    unknown *stream = NULL;

    check_hashes(with);
#ifdef __SSE2__
    check_float_mode(with);
#endif
    SUCCEEDS(with->create2(NULL, utils_class(), utils_id(), (void *)&helper));
    SUCCEEDS((*helper)->pin(helper, utf16, sizeof utf16 - 1, 0, &text));
    SUCCEEDS((*helper)->to_utf8(helper, text, &made));
    CHECK(holds(made, "a\xf0\x9f\x8e\xa8", 6) && RELEASE(made) == 0);
    CHECK((*helper)->stream(helper, text, &stream) == NOT_IMPLEMENTED && !stream);
    CHECK((*helper)->read_pdb(helper, text, &made, &made) == NOT_IMPLEMENTED && !made);
    CHECK((*helper)->copy(helper, "a", 1, 0, NULL) != 0);
    CHECK((*helper)->to_wide(helper, NULL, &made) != 0);
    CHECK(RELEASE(text) == 0 && RELEASE(helper) == 0);
}
