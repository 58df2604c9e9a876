/* The pass `pointers`.
 *
 * Rule (2.16.1): under logical addressing a pointer is not chosen, stored, returned, stepped or
 * cast, and only a whole variable is an argument. This file rewrites the instructions on pointers
 * that only a kernel has, and tracing.h says what happens to the rest.
 * Needs: unique types, and blocks in order.
 * Leaves to later passes: the structure of a loop header that it splits. */
#include "builder/types/layout.h"
#include "postprocess/accesses.h"
#include "postprocess/extensions.h"
#include "postprocess/tracing/tracing.h"

/* Whether a cast or an access chain gives the address of its first operand. */
static bool keeps_address(const spvb_module *module, const spvb_instruction *derivation)
{
    uint64_t index = 0;

    switch (derivation->opcode) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
        for (uint32_t i = 1; i < derivation->count; i++) {
            if (!spvb_constant_bits(module, derivation->operands[i], &index) || index) {
                return false;
            }
        }
        return true;
    case SpvOpBitcast:
    case SpvOpCopyObject:
    case SpvOpPtrCastToGeneric:
        return spvb_is_pointer(module, spvb_value_type(module, derivation->operands[0]));
    default:
        return false;
    }
}

/* A frontend may size its types as C does, or align vectors as LLVM does. */
static bool has_size(spvb_module *module, spvb_id type, uint64_t bytes)
{
    const unsigned sizeless = SPVB_HOLDS_OPAQUE | SPVB_HOLDS_RUNTIME_ARRAY;

    return type && !(spvb_contents_of(module, type).holds & sizeless) &&
           (spvb_measure(module, type, SPVB_LAYOUT_DIRECTX_STRUCTURED, false).size == bytes ||
            spvb_measure(module, type, SPVB_LAYOUT_STD430, false).size == bytes);
}

/* The pointer that has the same address, and points at an object of that size. Or SPVB_NO_ID. */
static spvb_id whole_object(spvb_module *module, spvb_id pointer, uint64_t bytes)
{
    for (uint32_t step = 0; step < SPVB_LIMIT_TYPE_DEPTH; step++) {
        const spvb_instruction *source = spvb_lookup(module, pointer);

        if (has_size(module, spvb_pointee(module, source->type), bytes)) {
            return pointer;
        }
        if (!keeps_address(module, source)) {
            break;
        }
        pointer = source->operands[0];
    }
    return SPVB_NO_ID;
}

static void drop_size(spvb_pass *pass, spvb_instruction *copy)
{
    spvb_module *module = pass->module;
    uint64_t bytes = 0;
    bool is_known = spvb_constant_bits(module, copy->operands[2], &bytes);
    spvb_id target = is_known ? whole_object(module, copy->operands[0], bytes) : SPVB_NO_ID;
    spvb_id source = is_known ? whole_object(module, copy->operands[1], bytes) : SPVB_NO_ID;

    if (!target || !source) {
        spvb_refuse(pass, copy,
                    "does not copy the whole of what each pointer points at; load and store the "
                    "parts instead");
    }
    spvb_id from = spvb_value_type(module, source);
    spvb_id wanted = spvb_pointee(module, spvb_value_type(module, target));
    if (spvb_pointee(module, from) != wanted) {
        spvb_id cast = spvb_pointer_type(module, spvb_storage_class(module, from), wanted);
        source = spvb_code(module, SpvOpBitcast, cast, SPVB_WORDS(source));
    }
    const spvb_part parts[] = {{(const uint32_t[]){target, source}, .count = 2},
                               {copy->operands + 3, .count = copy->count - 3U}};
    spvb_split_copy(
        pass, spvb_rewrite(module, copy, SpvOpCopyMemory, SPVB_NO_ID, spvb_pack(module, parts, 2)));
}

static void rewrite_for_shader(void *state, spvb_instruction *instruction)
{
    spvb_pass *pass = state;

    if (instruction->opcode == SpvOpInBoundsPtrAccessChain) {
        spvb_set_opcode(pass->module, instruction, SpvOpPtrAccessChain);
        spvb_note_change(pass, "access chains relaxed");
    } else if (instruction->opcode != SpvOpCopyMemorySized) {
        spvb_remove(pass->module, instruction);
        spvb_note_change(pass, "lifetime markers dropped");
    } else if (!spvb_declares_capability(pass, SpvCapabilityUntypedPointersKHR)) {
        drop_size(pass, instruction);
    }
}

void spvb_pass_pointers(spvb_pass *pass)
{
    if (spvb_has_logical_rules(pass)) {
        spvb_rewrite_each(pass,
                          SPVB_WORDS(SpvOpInBoundsPtrAccessChain, SpvOpLifetimeStart,
                                     SpvOpLifetimeStop, SpvOpCopyMemorySized),
                          rewrite_for_shader, pass);
        spvb_legalize_addresses(pass);
        spvb_trace_references(pass, SPVB_POINTERS);
        spvb_work_on(pass->module, NULL);
        spvb_apply_edits(pass->module);
        spvb_lower_local_atomics(pass);
    }
}
