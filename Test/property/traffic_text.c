/* Writes a program of pointer traffic as assembly. In a line, `@` stands for the number of the step
 * at hand, `#` for that of its function, `^` for the class of the pointers, and each `$` for the
 * next argument. */
#include "property/traffic.h"

typedef struct writer {
    const traffic *program;
    spvb_text text;
    uint32_t function;
    uint32_t step;
    uint32_t step_count;
    const char *block; /* The label of the one that is open. */
} writer;

static const char *class_name(SpvStorageClass storage)
{
    static const char *const names[] = {[SpvStorageClassWorkgroup] = "Workgroup",
                                        [SpvStorageClassPrivate] = "Private",
                                        [SpvStorageClassFunction] = "Function",
                                        [SpvStorageClassGeneric] = "Generic",
                                        [SpvStorageClassStorageBuffer] = "StorageBuffer"};
    return names[storage];
}

static void put(writer *out, const char *line, const uint32_t *arguments)
{
    for (; *line; line++) {
        if (*line == '^') {
            spvb_text_print(test_arena(), &out->text, "%s", class_name(out->program->storage));
        } else if (*line == '$' || *line == '@' || *line == '#') {
            uint32_t number = *line == '$'   ? *arguments++
                              : *line == '@' ? out->step
                                             : out->function;
            spvb_text_print(test_arena(), &out->text, "%u", number);
        } else {
            spvb_text_append(test_arena(), &out->text, line, 1);
        }
    }
    spvb_text_append(test_arena(), &out->text, "\n", 1);
}

#define PUT(out, line, ...) put(out, line, (const uint32_t[]){__VA_ARGS__})

static SpvStorageClass class_of(const traffic *program, uint32_t object)
{
    static const SpvStorageClass mixed[GLOBAL_OBJECTS] = {
        SpvStorageClassStorageBuffer, SpvStorageClassWorkgroup, SpvStorageClassPrivate,
        SpvStorageClassPrivate};

    if (object >= GLOBAL_OBJECTS) {
        return SpvStorageClassFunction;
    }
    return program->storage == SpvStorageClassGeneric || program->storage == SpvStorageClassFunction
               ? mixed[object]
               : program->storage;
}

static void next_step(writer *out)
{
    out->step = ++out->step_count;
}

/* Returns the name of a pointer to a word of an object, which is %at@ unless it is the variable. */
static const char *put_address(writer *out, uint32_t object, const char *word)
{
    SpvStorageClass storage = class_of(out->program, object);
    const char *root = format_text(object < GLOBAL_OBJECTS ? "%%g%u" : "%%f#l%u", object);
    const char *lane = storage == SpvStorageClassStorageBuffer ? "%u0 %f#lane"
                       : storage == SpvStorageClassWorkgroup   ? "%f#lane"
                                                               : "";

    if (object % 2 && !*lane) {
        return root;
    }
    put(out,
        format_text("%%word@ = OpUMod %%uint %s %%u12 %%row@ = OpUDiv %%uint %%word@ %%u4\n"
                    "%%column@ = OpUMod %%uint %%word@ %%u4\n"
                    "%%at@ = OpAccessChain %%to_%s %s %s %s",
                    word, class_name(storage), root, lane, object % 2 ? "" : "%row@ %column@"),
        NULL);
    return "%at@";
}

static void put_mix(writer *out, const char *value)
{
    put(out,
        format_text("%%old@ = OpLoad %%uint %%checksum %%high@ = OpIMul %%uint %%old@ %%factor\n"
                    "%%sum@ = OpIAdd %%uint %%high@ %s %%new@ = OpIAdd %%uint %%sum@ %%u1\n"
                    "OpStore %%checksum %%new@",
                    value),
        NULL);
}

static void put_label(writer *out, const char *name)
{
    out->block = format_text("%%%s%u", name, out->step);
    put(out, format_text("%s = OpLabel", out->block), NULL);
}

static void put_merge(writer *out, const char *line)
{
    put(out, out->program->has_merges ? line : "", NULL);
}

static void put_mix_of_objects(writer *out, uint32_t first, uint32_t end)
{
    const char *before = out->block;

    next_step(out);
    uint32_t loop = out->step;
    put(out, "OpBranch %head@", NULL);
    put_label(out, "head");
    put(out, format_text("%%i@ = OpPhi %%uint %%u0 %s %%j@ %%head@", before), NULL);
    for (uint32_t object = first; object < end; object++) {
        next_step(out);
        const char *address = put_address(out, object, format_text("%%i%u", loop));
        put(out, format_text("%%read@ = OpLoad %%uint %s", address), NULL);
        put_mix(out, "%read@");
    }
    out->step = loop;
    put(out, "%j@ = OpIAdd %uint %i@ %u1 %more@ = OpULessThan %bool %j@ %f#words", NULL);
    put_merge(out, "OpLoopMerge %end@ %head@ None");
    put(out, "OpBranchConditional %more@ %head@ %end@", NULL);
    put_label(out, "end");
}

static void put_steps(writer *out, const traffic_step *step, const char **names);

static void put_body(writer *out, const traffic_step *step, const char **names)
{
    uint32_t number = out->step;

    put_label(out, "body");
    put_steps(out, step->body, names);
    out->step = number;
}

static void put_if(writer *out, const traffic_step *step, const char **names)
{
    const char *before = out->block;

    put_merge(out, "OpSelectionMerge %end@ None");
    put(out, "OpBranchConditional %bit@ %body@ %end@", NULL);
    put_body(out, step, names);
    const char *last = out->block;
    put(out, "OpBranch %end@", NULL);
    put_label(out, "end");
    put(out,
        format_text("%%p@ = OpPhi %%to_^ %s %s %s %s", names[step->a], last, names[step->b],
                    before),
        NULL);
}

static void put_loop(writer *out, const traffic_step *step, const char **names)
{
    const char *before = out->block;

    put(out, "OpBranch %head@", NULL);
    put_label(out, "head");
    put(out,
        format_text("%%p@ = OpPhi %%to_^ %s %s %%q@ %%latch@\n"
                    "%%i@ = OpPhi %%uint %%u0 %s %%j@ %%latch@ %%read@ = OpLoad %%uint %%p@",
                    names[step->a], before, before),
        NULL);
    put_mix(out, "%read@");
    PUT(out, "%more@ = OpULessThan %bool %i@ %u$", TRAFFIC_TURNS);
    put_merge(out, "OpLoopMerge %end@ %latch@ None");
    put(out, "OpBranchConditional %more@ %body@ %end@", NULL);
    put_body(out, step, names);
    put(out,
        format_text("OpBranch %%latch@ %%latch@ = OpLabel %%q@ = OpCopyObject %%to_^ %s\n"
                    "%%j@ = OpIAdd %%uint %%i@ %%u1 OpBranch %%head@",
                    names[step->b]),
        NULL);
    put_label(out, "end");
}

static const char *put_slot(writer *out, traffic_slot slot)
{
    static const char *const lines[TRAFFIC_SLOTS] = {
        [EITHER_SLOT] = "%slot@ = OpSelect %to_slot %bit@ %f#slot %f#outer",
        [RECORD_MEMBER] = "%slot@ = OpAccessChain %to_member %record %u1",
        [RECORD_ELEMENT] = "%slot@ = OpAccessChain %to_member %record %u2 %low@",
        [RECORD_VALUE] = "%whole@ = OpLoad %Record %record"};

    put(out, lines[slot] ? lines[slot] : "", NULL);
    return slot == OWN_SLOT ? "%f#slot" : slot == CALLERS_SLOT ? "%f#outer" : "%slot@";
}

static const char *code_for_slot(writer *out, const traffic_step *step, const char *kept)
{
    const char *slot = put_slot(out, step->detail);

    if (step->detail != RECORD_VALUE) {
        return step->kind == TRAFFIC_KEEP ? format_text("OpStore %s %s", slot, kept)
                                          : format_text("%%p@ = OpLoad %%to_^ %s", slot);
    }
    return step->kind == TRAFFIC_KEEP
               ? format_text("%%with@ = OpCompositeInsert %%Record %s %%whole@ 1\n"
                             "OpStore %%record %%with@",
                             kept)
               : "%p@ = OpCompositeExtract %to_^ %whole@ 1";
}

static const char *code_for_access(const traffic_step *step, const char *a)
{
    static const char *const lines[2][2] = {
        {"%%value@ = OpLoad %%uint %s",
         "%%cast@ = OpBitcast %%to_int %s %%int@ = OpLoad %%int %%cast@\n"
         "%%value@ = OpBitcast %%uint %%int@"},
        {"OpStore %s %%now@ %%value@ = OpCopyObject %%uint %%u0",
         "%%cast@ = OpBitcast %%to_int %s %%int@ = OpBitcast %%int %%now@\n"
         "OpStore %%cast@ %%int@ %%value@ = OpCopyObject %%uint %%u0"}};

    return format_text(lines[step->kind == TRAFFIC_WRITE][step->detail % 2], a);
}

/* For a step without blocks. One that is mixed into the checksum defines %value@. */
static const char *code_for(writer *out, const traffic_step *step, const char *a, const char *b)
{
    switch (step->kind) {
    case TRAFFIC_STEP:
        return format_text("%%by@ = %s %%uint %%low@ %%p@ = OpPtrAccessChain %%to_^ %s %%by@",
                           step->detail % 2 ? "OpSNegate" : "OpCopyObject", a);
    case TRAFFIC_SELECT:
        return format_text("%%p@ = OpSelect %%to_^ %%bit@ %s %s", a, b);
    case TRAFFIC_FETCH:
    case TRAFFIC_KEEP:
        return code_for_slot(out, step, a);
    case TRAFFIC_CALL:
        return format_text("%%p@ = OpFunctionCall %%to_^ %%f%u %s %s %%f#slot", step->detail, a, b);
    case TRAFFIC_COPY:
        return format_text("OpCopyMemory %s %s", a, b);
    case TRAFFIC_COMPARE:
        return format_text("%%same@ = OpPtrEqual %%bool %s %s\n"
                           "%%value@ = OpSelect %%uint %%same@ %%u1 %%u0",
                           a, b);
    default:
        return code_for_access(step, a);
    }
}

/* Returns the pointer's name. */
static const char *put_pointer_to(writer *out, uint32_t object, const char *word)
{
    const char *address = put_address(out, object, word);

    if (out->program->storage == SpvStorageClassGeneric) {
        put(out, format_text("%%p@ = OpPtrCastToGeneric %%to_^ %s", address), NULL);
        return format_text("%%p%u", out->step);
    }
    return address[1] == 'a' ? format_text("%%at%u", out->step) : address;
}

static void put_steps(writer *out, const traffic_step *step, const char **names)
{
    for (; step; step = step->next) {
        next_step(out);
        PUT(out,
            "%now@ = OpLoad %uint %checksum %bits@ = OpShiftRightLogical %uint %now@ %u$\n"
            "%low@ = OpBitwiseAnd %uint %bits@ %u1 %bit@ = OpIEqual %bool %low@ %u1",
            step->bit);
        if (step->kind <= TRAFFIC_LOOP) {
            names[step->result] = format_text("%%p%u", out->step);
        }
        if (step->kind == TRAFFIC_ADDRESS) {
            names[step->result] = put_pointer_to(out, step->detail, "%bits@");
        } else if (step->kind == TRAFFIC_IF || step->kind == TRAFFIC_LOOP) {
            (step->kind == TRAFFIC_IF ? put_if : put_loop)(out, step, names);
        } else {
            put(out, code_for(out, step, names[step->a], names[step->b]), NULL);
        }
        if (step->kind > TRAFFIC_KEEP && step->kind != TRAFFIC_COPY) {
            put_mix(out, "%value@");
        }
    }
}

/* The driver takes far longer if it knows the count of words, and unrolls the loops over them. */
static void put_locals(writer *out)
{
    next_step(out);
    put_label(out, "entry");
    put(out,
        "%f#l4 = OpVariable %to_grid Function %no_grid %f#l5 = OpVariable %to_Function Function "
        "%u0\n"
        "%f#slot = OpVariable %to_slot Function %f#lane = OpLoad %uint %index\n"
        "%f#spare = OpAccessChain %to_StorageBuffer %results %u0 %u12\n"
        "%f#zero = OpLoad %uint %f#spare %f#words = OpIAdd %uint %f#zero %u12",
        NULL);
}

static void put_function(writer *out)
{
    const char *names[MOST_POINTERS] = {"%f#a", "%f#b"};

    put(out,
        "%f# = OpFunction %to_^ None %of_function %f#a = OpFunctionParameter %to_^\n"
        "%f#b = OpFunctionParameter %to_^ %f#outer = OpFunctionParameter %to_slot",
        NULL);
    put_locals(out);
    put(out, "OpStore %f#slot %f#a", NULL);
    put_steps(out, out->program->bodies[out->function], names);
    put_mix_of_objects(out, GLOBAL_OBJECTS, TRAFFIC_OBJECTS);
    put(out,
        format_text("OpReturnValue %s OpFunctionEnd", names[out->program->returned[out->function]]),
        NULL);
}

static void put_entry_point(writer *out)
{
    put(out, "%main = OpFunction %void None %of_main", NULL);
    put_locals(out);
    for (uint32_t i = 0; i < GLOBAL_OBJECTS; i++) {
        if (class_of(out->program, i) == SpvStorageClassWorkgroup) {
            PUT(out,
                i % 2 ? "%own$ = OpAccessChain %to_Workgroup %g$ %f#lane OpStore %own$ %u0"
                      : "%own$ = OpAccessChain %to_shared %g$ %f#lane OpStore %own$ %no_grid",
                i, i, i);
        }
    }
    put(out, "OpStore %checksum %f#lane", NULL);
    put_mix(out, "%u0");
    const char *first = put_pointer_to(out, out->program->first_object, "%new@");
    put(out,
        format_text("OpStore %%f#slot %s %%two = OpCompositeConstruct %%Pair %s %s\n"
                    "%%all = OpCompositeConstruct %%Record %%u0 %s %%two OpStore %%record %%all\n"
                    "%%unused = OpFunctionCall %%to_^ %%f0 %s %s %%f#slot",
                    first, first, first, first, first, first),
        NULL);
    put_mix_of_objects(out, GLOBAL_OBJECTS, TRAFFIC_OBJECTS);
    put_mix_of_objects(out, 0, GLOBAL_OBJECTS);
    put(out,
        "%out = OpAccessChain %to_StorageBuffer %results %u0 %f#lane\n"
        "%final = OpLoad %uint %checksum OpStore %out %final OpReturn OpFunctionEnd",
        NULL);
}

static const char head[] =
    "OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %main \"main\"\n"
    "OpExecutionMode %main LocalSize 8 1 1 OpDecorate %index BuiltIn LocalInvocationIndex\n"
    "OpDecorate %stored_row ArrayStride 4 OpDecorate %stored_grid ArrayStride 16\n"
    "OpDecorate %grids ArrayStride 48 OpDecorate %words ArrayStride 4\n"
    "OpDecorate %Grids Block OpMemberDecorate %Grids 0 Offset 0\n"
    "OpDecorate %Words Block OpMemberDecorate %Words 0 Offset 0\n"
    "OpDecorate %results DescriptorSet 0 OpDecorate %results Binding 4";

static const char types[] =
    "%row = OpTypeArray %uint %u4 %grid = OpTypeArray %row %u3 %no_grid = OpConstantNull %grid\n"
    "%stored_row = OpTypeArray %uint %u4 %stored_grid = OpTypeArray %stored_row %u3\n"
    "%grids = OpTypeRuntimeArray %stored_grid %Grids = OpTypeStruct %grids\n"
    "%words = OpTypeRuntimeArray %uint %Words = OpTypeStruct %words\n"
    "%all_grids = OpTypeArray %grid %u8 %all_words = OpTypeArray %uint %u8\n"
    "%StorageBuffer0 = OpTypePointer StorageBuffer %Grids\n"
    "%StorageBuffer1 = OpTypePointer StorageBuffer %Words\n"
    "%Workgroup0 = OpTypePointer Workgroup %all_grids\n"
    "%Workgroup1 = OpTypePointer Workgroup %all_words\n"
    "%Private0 = OpTypePointer Private %grid %to_shared = OpTypePointer Workgroup %grid\n"
    "%to_grid = OpTypePointer Function %grid %to_input = OpTypePointer Input %uint\n"
    "%to_Function = OpTypePointer Function %uint %to_Private = OpTypePointer Private %uint\n"
    "%to_Workgroup = OpTypePointer Workgroup %uint\n"
    "%to_StorageBuffer = OpTypePointer StorageBuffer %uint";

static const char types_of_pointers[] =
    "%to_Generic = OpTypePointer Generic %uint %to_int = OpTypePointer ^ %int\n"
    "%to_slot = OpTypePointer Function %to_^ %to_member = OpTypePointer Private %to_^\n"
    "%Pair = OpTypeArray %to_^ %u2 %Record = OpTypeStruct %uint %to_^ %Pair\n"
    "%to_record = OpTypePointer Private %Record %record = OpVariable %to_record Private\n"
    "%of_function = OpTypeFunction %to_^ %to_^ %to_^ %to_slot\n"
    "%index = OpVariable %to_input Input %checksum = OpVariable %to_Private Private\n"
    "%results = OpVariable %StorageBuffer1 StorageBuffer";

static void put_global(writer *out, uint32_t object)
{
    SpvStorageClass storage = class_of(out->program, object);
    const char *name = class_name(storage);

    if (storage == SpvStorageClassPrivate) {
        PUT(out,
            object % 2 ? "%g$ = OpVariable %to_Private Private %u0"
                       : "%g$ = OpVariable %Private0 Private %no_grid",
            object);
    } else {
        PUT(out, format_text("%%g$ = OpVariable %%%s$ %s", name, name), object, object % 2);
    }
}

static void put_globals(writer *out)
{
    put(out, head, NULL);
    for (uint32_t i = 0; i < GLOBAL_OBJECTS; i++) {
        if (class_of(out->program, i) == SpvStorageClassStorageBuffer) {
            PUT(out, "OpDecorate %g$ DescriptorSet 0 OpDecorate %g$ Binding $", i, i, i);
        }
    }
    put(out,
        "%void = OpTypeVoid %bool = OpTypeBool %uint = OpTypeInt 32 0 %int = OpTypeInt 32 1\n"
        "%of_main = OpTypeFunction %void %factor = OpConstant %uint 2654435761",
        NULL);
    for (uint32_t i = 0; i < 24; i++) {
        PUT(out, "%u$ = OpConstant %uint $", i, i);
    }
    put(out, types, NULL);
    put(out, types_of_pointers, NULL);
    for (uint32_t i = 0; i < GLOBAL_OBJECTS; i++) {
        put_global(out, i);
    }
}

const char *traffic_as_text(const traffic *program)
{
    writer out = {.program = program};

    put_globals(&out);
    for (; out.function < TRAFFIC_FUNCTIONS; out.function++) {
        put_function(&out);
    }
    put_entry_point(&out);
    return spvb_text_string(&out.text);
}
