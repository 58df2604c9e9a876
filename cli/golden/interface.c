#include "cli/golden/interface.h"

#include "cli/golden/declarations.h"

#include <stdlib.h>

enum {
    /* Structs that hold each other twice have exponentially many members. Past either number, the
     * members are left to the diff. */
    MOST_DEPTH = 32,
    MOST_FACTS = 1 << 16,
};

static const char *const shown_decorations[] = {
    "DescriptorSet",   "Binding",      "InputAttachmentIndex",
    "Location",        "Component",    "Index",
    "Offset",          "RowMajor",     "ColMajor",
    "MatrixStride",    "Flat",         "NoPerspective",
    "Centroid",        "Sample",       "Patch",
    "PerPrimitiveEXT", "PerVertexKHR", "Stream",
    "XfbBuffer",       "XfbStride",    "NonWritable",
    "NonReadable"};

/* A class that is not here is shown under its own name. */
static const struct {
    const char *storage;
    const char *kind; /* NULL if no host sees it. */
} storage_kinds[] = {
    {"Uniform", "uniform buffer"},
    {"StorageBuffer", "storage buffer"},
    {"UniformConstant", "resource"},
    {"PushConstant", "push constants"},
    {"Input", "input"},
    {"Output", "output"},
    {"Private", NULL},
    {"Workgroup", NULL},
};

typedef struct reader {
    spvb_arena *arena;
    declarations module;
    module_interface found;
    /* By id, for a struct: its size once that is known, and whether an address has led to it. */
    uint64_t *sizes;
    bool *is_pointed_at;
    spvb_map repeats;
} reader;

static uint64_t subject_key(const char *subject)
{
    return spvb_hash_bytes(subject, strlen(subject));
}

static void add_fact(reader *state, const char *subject, const char *value)
{
    uint32_t repeats = spvb_map_get(&state->repeats, subject_key(subject));

    spvb_map_set(state->arena, &state->repeats, subject_key(subject), repeats + 1);
    subject = repeats ? format_text(state->arena, "%s (%u)", subject, repeats + 1) : subject;
    SPVB_PUSH(state->arena, &state->found.facts, (fact){subject, value});
    spvb_map_set(state->arena, &state->found.subjects, subject_key(subject),
                 state->found.facts.count);
}

static const declaration *operand(const reader *state, const declaration *line, uint32_t index)
{
    return operand_of(&state->module, line, index);
}

static const char *annotation(const reader *state, const declaration *target, uint32_t member,
                              const char *decoration)
{
    return annotation_of(&state->module, target, member, decoration);
}

static uint64_t number_in(const char *word)
{
    return word ? strtoul(word, NULL, 10) : 0;
}

/* Of a constant, or the default of a specialization constant. */
static const char *value_of(const declaration *constant)
{
    const char *opcode = word_of(constant, 0);

    if (strstr(opcode, "True") || strstr(opcode, "False")) {
        return strstr(opcode, "True") ? "true" : "false";
    }
    return has_opcode(constant, "OpSpecConstantOp") ? "computed" : word_of(constant, 2);
}

static bool is_array(const declaration *type)
{
    return has_opcode(type, "OpTypeArray") || has_opcode(type, "OpTypeRuntimeArray");
}

static const declaration *innermost_element(const reader *state, const declaration *type)
{
    for (int depth = 0; is_array(type) && depth < MOST_DEPTH; depth++) {
        type = operand(state, type, 1);
    }
    return type;
}

/* `holder` and `member` say how a matrix is laid out. A runtime array counts as empty. */
static uint64_t size_of(reader *state, const declaration *type, const declaration *holder,
                        uint32_t member, int depth)
{
    const declaration *part = operand(state, type, 1);
    uint64_t *size = &state->sizes[type->id];

    if (is_array(type)) {
        return number_in(annotation(state, type, NO_MEMBER, "ArrayStride")) *
               number_in(value_of(operand(state, type, 2)));
    }
    if (has_opcode(type, "OpTypeMatrix")) {
        return number_in(annotation(state, holder, member, "MatrixStride")) *
               number_in(word_of(annotation(state, holder, member, "RowMajor") ? part : type, 2));
    }
    if (has_opcode(type, "OpTypeVector")) {
        return number_in(word_of(part, 1)) / 8 * number_in(word_of(type, 2));
    }
    if (!has_opcode(type, "OpTypeStruct")) {
        return has_opcode(type, "OpTypePointer") ? sizeof(uint64_t)
                                                 : number_in(word_of(type, 1)) / 8;
    }
    bool is_known = *size || depth == MOST_DEPTH;
    *size += !*size; /* The sizes are stored plus 1. */
    for (uint32_t i = 0; !is_known && i + 1 < type->words.count; i++) {
        uint64_t end = number_in(annotation(state, type, i, "Offset")) +
                       size_of(state, operand(state, type, i + 1), type, i, depth + 1);
        *size = end + 1 > *size ? end + 1 : *size;
    }
    return *size - 1;
}

static const char *describe_image(const reader *state, const declaration *type, const char *scalar)
{
    const char *format = word_of(type, 7);
    bool has_format = strcmp(format, "Unknown") != 0;

    return format_text(state->arena, "%s%s%s%s %simage of %s", word_of(type, 2),
                       number_in(word_of(type, 3)) == 1 ? " depth" : "",
                       number_in(word_of(type, 4)) ? " arrayed" : "",
                       number_in(word_of(type, 5)) ? " multisampled" : "",
                       number_in(word_of(type, 6)) == 2 ? "storage " : "",
                       has_format ? format : scalar);
}

static const char *describe_type(const reader *state, const declaration *type, int depth)
{
    spvb_arena *arena = state->arena;
    const char *opcode = word_of(type, 0);
    const char *kind = starts_with(opcode, "OpType") ? opcode + strlen("OpType") : "?";
    const declaration *inner = operand(state, type, 1);
    bool has_part = inner->id && depth < MOST_DEPTH && strcmp(kind, "Struct") != 0;
    const char *part = has_part ? describe_type(state, inner, depth + 1) : "?";
    const char *stride = annotation(state, type, NO_MEMBER, "ArrayStride");

    if (strcmp(kind, "Int") == 0 || strcmp(kind, "Float") == 0) {
        const char *integer = number_in(word_of(type, 2)) ? "int" : "uint";
        return format_text(arena, "%s%s", *kind == 'F' ? "float" : integer, word_of(type, 1));
    }
    if (strcmp(kind, "Vector") == 0 || strcmp(kind, "Matrix") == 0) {
        return format_text(arena, "%sx%s", part, word_of(type, 2));
    }
    if (is_array(type)) {
        return format_text(arena, "%s[%s]%s%s", part, value_of(operand(state, type, 2)),
                           stride ? " with stride " : "", stride ? stride : "");
    }
    if (strcmp(kind, "SampledImage") == 0) {
        return format_text(arena, "%s with a sampler", part);
    }
    return strcmp(kind, "Image") == 0 ? describe_image(state, type, part) : kind;
}

/* Each is followed by a comma. */
static const char *describe_decorations(const reader *state, const declaration *target,
                                        uint32_t member)
{
    spvb_text text = {0};

    for (size_t i = 0; i < SPVB_COUNT_OF(shown_decorations); i++) {
        const char *value = annotation(state, target, member, shown_decorations[i]);
        if (value) {
            spvb_text_print(state->arena, &text, "%s%s%s, ", shown_decorations[i],
                            *value ? " " : "", value);
        }
    }
    return spvb_text_string(&text);
}

static void add_members(reader *state, const char *path, const declaration *type, int depth)
{
    type = innermost_element(state, type);
    if (has_opcode(type, "OpTypePointer")) {
        type = innermost_element(state, operand(state, type, 2));
        depth = state->is_pointed_at[type->id] ? MOST_DEPTH : depth;
        state->is_pointed_at[type->id] = true;
    }
    if (!has_opcode(type, "OpTypeStruct") || depth == MOST_DEPTH) {
        return;
    }
    for (uint32_t i = 0; i + 1 < type->words.count && state->found.facts.count < MOST_FACTS; i++) {
        const declaration *member = operand(state, type, i + 1);
        const char *name = annotation(state, type, i, "Name");
        const char *subject = name && *name ? format_text(state->arena, "%s.%s", path, name)
                                            : format_text(state->arena, "%s.%u", path, i);

        add_fact(state, subject,
                 format_text(state->arena, "%s%s", describe_decorations(state, type, i),
                             describe_type(state, member, 0)));
        add_members(state, subject, member, depth + 1);
    }
}

static const char *kind_of_variable(const reader *state, const declaration *variable,
                                    const declaration *element)
{
    const char *storage = annotation(state, element, NO_MEMBER, "BufferBlock")
                              ? "StorageBuffer"
                              : word_of(variable, 2);

    if (annotation(state, variable, NO_MEMBER, "BuiltIn") ||
        annotation(state, element, 0, "BuiltIn")) {
        return NULL;
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(storage_kinds); i++) {
        if (strcmp(storage, storage_kinds[i].storage) == 0) {
            return storage_kinds[i].kind;
        }
    }
    return storage;
}

/* Its name, or else its block's, or else where it is. */
static const char *name_variable(const reader *state, const declaration *variable,
                                 const declaration *element, const char *kind)
{
    const char *names[] = {annotation(state, variable, NO_MEMBER, "Name"),
                           annotation(state, element, NO_MEMBER, "Name")};
    const char *set = annotation(state, variable, NO_MEMBER, "DescriptorSet");
    const char *binding = annotation(state, variable, NO_MEMBER, "Binding");
    const char *location = annotation(state, variable, NO_MEMBER, "Location");

    for (size_t i = 0; i < SPVB_COUNT_OF(names); i++) {
        if (names[i] && *names[i]) {
            return names[i];
        }
    }
    if (binding) {
        return format_text(state->arena, "set %s binding %s", set ? set : "0", binding);
    }
    return location ? format_text(state->arena, "%s %s", kind, location) : kind;
}

static void add_variable(reader *state, const declaration *variable)
{
    const declaration *type = operand(state, operand(state, variable, 1), 2);
    const declaration *element = innermost_element(state, type);
    const char *kind = kind_of_variable(state, variable, element);

    if (!kind || (!variable->is_used && strcmp(kind, "output") != 0)) {
        return;
    }
    const char *name = name_variable(state, variable, element, kind);
    const char *decorations = describe_decorations(state, variable, NO_MEMBER);
    spvb_text value = {0};

    spvb_text_print(state->arena, &value, "%s%s, %s", decorations, kind,
                    describe_type(state, type, 0));
    if (annotation(state, element, 0, "Offset")) {
        spvb_text_print(state->arena, &value, " of %llu bytes",
                        (unsigned long long)size_of(state, element, element, 0, 0));
    }
    add_fact(state, name, value.items);
    add_members(state, name, type, 0);
    if (!state->found.other_resource &&
        (strcmp(kind, "storage buffer") != 0 || type != element ||
         number_in(annotation(state, variable, NO_MEMBER, "DescriptorSet")) ||
         number_in(annotation(state, variable, NO_MEMBER, "Binding")) > 1)) {
        state->found.other_resource = name;
    }
}

/* The words from `first` on, with a constant's value for its id. */
static const char *join_values(const reader *state, const declaration *line, uint32_t first)
{
    spvb_text text = {0};

    for (uint32_t i = first; i < line->words.count; i++) {
        const char *word = word_of(line, i);
        spvb_text_print(state->arena, &text, "%s%s", i > first ? " " : "",
                        *word == '%' ? value_of(operand(state, line, i)) : word);
    }
    return spvb_text_string(&text);
}

/* A constant that is the built-in WorkgroupSize overrides the mode. */
static void add_mode(reader *state, const declaration *mode, const declaration *workgroup_size)
{
    const char *name = word_of(mode, 2);

    if (starts_with(name, "LocalSize") && !strstr(name, "Hint")) {
        add_fact(state, "workgroup size",
                 workgroup_size ? join_values(state, workgroup_size, 2)
                                : join_values(state, mode, 3));
    } else {
        add_fact(state, format_text(state->arena, "mode %s", name), join_values(state, mode, 3));
    }
}

static void add_declaration(reader *state, const declaration *line,
                            const declaration *workgroup_size)
{
    spvb_arena *arena = state->arena;
    const char *spec_id = line->id ? annotation(state, line, NO_MEMBER, "SpecId") : NULL;

    if (has_opcode(line, "OpCapability") || has_opcode(line, "OpExtension")) {
        add_fact(state,
                 format_text(arena, "%s %s",
                             has_opcode(line, "OpCapability") ? "capability" : "extension",
                             word_of(line, 1)),
                 "");
    } else if (has_opcode(line, "OpEntryPoint")) {
        add_fact(state, format_text(arena, "entry point %s", word_of(line, 3)), word_of(line, 1));
        if (!state->found.compute_entry_point && strcmp(word_of(line, 1), "GLCompute") == 0) {
            state->found.compute_entry_point = word_of(line, 3);
        }
    } else if (starts_with(word_of(line, 0), "OpExecutionMode")) {
        add_mode(state, line, workgroup_size);
    } else if (has_opcode(line, "OpVariable")) {
        add_variable(state, line);
    } else if (spec_id && line->is_used) {
        add_fact(state, format_text(arena, "specialization constant %s", spec_id),
                 format_text(arena, "%s, by default %s",
                             describe_type(state, operand(state, line, 1), 0), value_of(line)));
    }
}

static void add_version(reader *state, const listing *text)
{
    static const char key[] = "; Version: ";

    for (uint32_t i = 0; i < text->lines.count && *text->lines.items[i].text.start == ';'; i++) {
        text_slice line = text->lines.items[i].text;
        if (line.length > strlen(key) && starts_with(line.start, key)) {
            add_fact(state, "SPIR-V",
                     spvb_arena_copy_string(state->arena, line.start + strlen(key),
                                            line.length - strlen(key)));
        }
    }
}

module_interface read_interface(spvb_arena *arena, const listing *text)
{
    reader state = {arena, read_declarations(arena, text),
                    .sizes = SPVB_NEW(arena, uint64_t, text->names.count),
                    .is_pointed_at = SPVB_NEW(arena, bool, text->names.count)};
    const declaration *workgroup_size = NULL;

    for (uint32_t i = 0; i < state.module.all.count; i++) {
        const declaration *line = state.module.all.items[i];
        const char *builtin = annotation(&state, line, NO_MEMBER, "BuiltIn");

        if (builtin && strcmp(builtin, "WorkgroupSize") == 0 && !has_opcode(line, "OpVariable")) {
            workgroup_size = line;
        }
    }
    add_version(&state, text);
    for (uint32_t i = 0; i < state.module.all.count; i++) {
        add_declaration(&state, state.module.all.items[i], workgroup_size);
    }
    state.found.instruction_count = state.module.instruction_count;
    return state.found;
}

static const fact *find_fact(const module_interface *in, const char *subject)
{
    uint32_t number = spvb_map_get(&in->subjects, subject_key(subject));

    return number && in->facts.items ? &in->facts.items[number - 1] : NULL;
}

static void print_fact(spvb_arena *arena, spvb_text *text, const char *change, const fact *shown)
{
    spvb_text_print(arena, text, " %s %s%s%s\n", change, shown->subject, *shown->value ? ": " : "",
                    shown->value);
}

/* A value is a row of parts, as in "Offset 16, float32x4". Those at either end that have not
 * changed are left out. */
static void print_change(spvb_arena *arena, spvb_text *text, const fact *was, const fact *is)
{
    const char *old = was->value;
    const char *now = is->value;

    for (size_t length = strcspn(old, ","); old[length] && strncmp(old, now, length + 1) == 0;
         length = strcspn(old, ",")) {
        old = skip_blanks(old + length + 1);
        now = skip_blanks(now + length + 1);
    }
    const char *tail = strchr(old, ',');
    while (tail &&
           !(strlen(now) > strlen(tail) && strcmp(now + strlen(now) - strlen(tail), tail) == 0)) {
        tail = strchr(tail + 1, ',');
    }
    size_t cut = tail ? strlen(tail) : 0;
    spvb_text_print(arena, text, " changed %s: %.*s -> %.*s\n", is->subject,
                    (int)(strlen(old) - cut), old, (int)(strlen(now) - cut), now);
}

bool print_interface_changes(spvb_arena *arena, spvb_text *text, const module_interface *old,
                             const module_interface *now, bool skips_unpaired)
{
    uint32_t length = text->count;

    for (uint32_t i = 0; i < now->facts.count; i++) {
        const fact *is = &now->facts.items[i];
        const fact *was = find_fact(old, is->subject);

        if (!was && !skips_unpaired) {
            print_fact(arena, text, "added", is);
        } else if (was && strcmp(was->value, is->value) != 0) {
            print_change(arena, text, was, is);
        }
    }
    for (uint32_t i = 0; !skips_unpaired && i < old->facts.count; i++) {
        if (!find_fact(now, old->facts.items[i].subject)) {
            print_fact(arena, text, "removed", &old->facts.items[i]);
        }
    }
    return text->count > length;
}
