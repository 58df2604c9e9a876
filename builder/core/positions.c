/* Source positions, kept beside the module so that an error can be located at any debug level.
 *
 * An instruction has no field for its position. Ids and slots are both handed out in increasing
 * order, so run-length encoding does the job: a row says "all that is made from this id and this
 * slot on comes from here", and a binary search finds the row. An instruction is looked up by its
 * result, which survives a rewrite, or by its slot if it has no result.
 *
 * A second table of runs says which instruction a pass made each run for:
 *
 *     positions:    from %10 on, line 3      derivations:  from %50 on, made for %17
 *                   from %15 on, line 4
 *
 * So %52 leads to %17, and %17 to line 4. A loaded module has no table of positions, and there the
 * last step is a walk back to the OpLine or DebugLine in force. */
#include "builder/core/positions.h"

#include "builder/core/instructions.h"
#include "builder/core/operands.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

/* Operands of an OpExtInst of NonSemantic.Shader.DebugInfo.100. */
enum {
    DEBUG_NUMBER = 1,
    DEBUG_SOURCE_PATH = 2,
    DEBUG_LINE_SOURCE = 2,
    DEBUG_LINE_LINE = 3,
    DEBUG_LINE_COLUMN = 5,
};

/* Whether nothing has been made since a run started, so that the next run can take its row. */
static bool is_empty(const spvb_module *module, spvb_serial start)
{
    return start.slot == module->free_slot && start.id == module->definitions.count;
}

static spvb_serial next_serial(const spvb_module *module)
{
    return (spvb_serial){module->free_slot, module->definitions.count};
}

void spvb_record_position(spvb_module *module, spvb_position position)
{
    if (module->positions.count && is_empty(module, SPVB_LAST(&module->positions).start)) {
        module->positions.count--;
    }
    SPVB_PUSH(&module->arena, &module->positions,
              (spvb_position_run){next_serial(module), position});
}

const char *spvb_intern_path(spvb_module *module, const char *path)
{
    size_t length = strlen(path);
    uint64_t key = spvb_hash_bytes(path, length);

    for (const char *known; (known = spvb_map_get_pointer(&module->paths, key)); key++) {
        if (strcmp(known, path) == 0) {
            return known;
        }
    }
    char *copy = spvb_arena_copy_string(&module->arena, path, length);
    spvb_map_set_pointer(&module->arena, &module->paths, key, copy);
    return copy;
}

void spvb_set_position(spvb_module *module, spvb_position position)
{
    if (spvb_enter(module, __func__)) {
        position.path = position.path ? spvb_intern_path(module, position.path) : NULL;
        spvb_record_position(module, position);
    }
}

/* Decorations, modes and entry points count as part of the id that they are about. */
static spvb_serial serial_of(const spvb_module *module, const spvb_instruction *instruction)
{
    spvb_slot slot = spvb_before(module, instruction)->next;

    switch (instruction->opcode) {
    case SpvOpDecorate:
    case SpvOpMemberDecorate:
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
        return (spvb_serial){slot, instruction->operands[0]};
    case SpvOpEntryPoint:
        return (spvb_serial){slot, instruction->operands[1]};
    default:
        return (spvb_serial){slot, instruction->result};
    }
}

void spvb_work_on(spvb_module *module, const spvb_instruction *instruction)
{
    spvb_derivation_run run = {.start = next_serial(module)};

    module->cursor = instruction ? spvb_before(module, instruction) : NULL;
    if (instruction) {
        run.original = serial_of(module, instruction);
    } else if (!module->derivations.count) {
        return;
    }
    if (module->derivations.count && is_empty(module, SPVB_LAST(&module->derivations).start)) {
        module->derivations.count--;
    }
    SPVB_PUSH(&module->arena, &module->derivations, run);
}

/* The last row that starts at or before `wanted`, or NULL. Each row begins with its start. */
static const void *find_run(const void *rows, uint32_t count, size_t row_size, spvb_serial wanted)
{
    const spvb_serial *found = NULL;

    for (uint32_t low = 0, high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const spvb_serial *start = (const void *)((const char *)rows + middle * row_size);
        if (wanted.id ? start->id <= wanted.id : start->slot <= wanted.slot) {
            found = start;
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return found;
}

/* Follows what passes made back to the instruction that the frontend or the loader made. */
static spvb_serial original_of(const spvb_module *module, spvb_serial serial)
{
    for (;;) {
        const spvb_derivation_run *run =
            find_run(module->derivations.items, module->derivations.count, sizeof *run, serial);
        if (!run || !run->original.slot) {
            return serial;
        }
        serial = run->original;
    }
}

static bool is_debug(const spvb_module *module, const spvb_instruction *each, uint32_t number)
{
    return each->opcode == SpvOpExtInst && spvb_set_of(module, each) == SPVB_SET_SHADER_DEBUG &&
           each->operands[DEBUG_NUMBER] == number;
}

const char *spvb_source_path(const spvb_module *module, spvb_id source)
{
    const spvb_instruction *path = spvb_lookup(module, source);

    if (is_debug(module, path, NonSemanticShaderDebugInfo100DebugSource)) {
        path = spvb_lookup(module, path->operands[DEBUG_SOURCE_PATH]);
    }
    return path->opcode == SpvOpString ? spvb_string_at(path, 0) : NULL;
}

static uint32_t constant_operand(const spvb_module *module, const spvb_instruction *user,
                                 uint32_t index)
{
    const spvb_instruction *constant = spvb_lookup(module, user->operands[index]);

    return constant->opcode == SpvOpConstant ? constant->operands[0] : 0;
}

static bool ends_line(const spvb_module *module, const spvb_instruction *each)
{
    return each->opcode == SpvOpNoLine || each->opcode == SpvOpFunctionEnd ||
           spvb_opcode_has(each->opcode, SPVB_IS_TERMINATOR) ||
           is_debug(module, each, NonSemanticShaderDebugInfo100DebugNoLine);
}

/* A removed instruction keeps its links, so the walk may start at one. */
static spvb_position line_in_force(const spvb_module *module, spvb_slot slot)
{
    while (slot > SPVB_FIRST_MARKER) {
        slot = spvb_at(module, slot)->previous;

        const spvb_instruction *each = spvb_at(module, slot);
        if (each->opcode == SpvOpLine) {
            return (spvb_position){.path = spvb_source_path(module, each->operands[0]),
                                   .line = each->operands[1],
                                   .column = each->operands[2]};
        }
        if (is_debug(module, each, NonSemanticShaderDebugInfo100DebugLine)) {
            return (spvb_position){.path =
                                       spvb_source_path(module, each->operands[DEBUG_LINE_SOURCE]),
                                   .line = constant_operand(module, each, DEBUG_LINE_LINE),
                                   .column = constant_operand(module, each, DEBUG_LINE_COLUMN)};
        }
        if (ends_line(module, each)) {
            break;
        }
    }
    return (spvb_position){0};
}

static spvb_position position_at(const spvb_module *module, spvb_serial serial)
{
    serial = original_of(module, serial);

    const spvb_position_run *run =
        find_run(module->positions.items, module->positions.count, sizeof *run, serial);
    if (run) {
        return run->position;
    }
    return line_in_force(module, serial.id ? module->definitions.items[serial.id] : serial.slot);
}

spvb_position spvb_position_of(const spvb_module *module, spvb_id id)
{
    if (module && id) {
        return id < module->definitions.count ? position_at(module, (spvb_serial){.id = id})
                                              : (spvb_position){0};
    }
    return module && module->positions.count ? SPVB_LAST(&module->positions).position
                                             : (spvb_position){0};
}

/* The instruction's own id, or else the last result before it. */
static spvb_id id_near(const spvb_module *module, spvb_serial serial)
{
    while (!serial.id && serial.slot > SPVB_FIRST_MARKER) {
        serial.slot = spvb_at(module, serial.slot)->previous;
        serial.id = spvb_at(module, serial.slot)->result;
    }
    return serial.id ? original_of(module, serial).id : SPVB_NO_ID;
}

void spvb_locate_error(spvb_module *module, const spvb_instruction *instruction)
{
    if (module->status != SPVB_OK || module->error_at.slot) {
        return;
    }
    if (instruction) {
        module->error_at = serial_of(module, instruction);
    } else if (module->derivations.count) {
        module->error_at = SPVB_LAST(&module->derivations).original;
    }
}

spvb_id spvb_error_id(const spvb_module *module)
{
    return module && module->error_at.slot ? id_near(module, original_of(module, module->error_at))
                                           : SPVB_NO_ID;
}

spvb_position spvb_error_position(const spvb_module *module)
{
    if (!module || module->status == SPVB_OK) {
        return (spvb_position){0};
    }
    spvb_position at =
        module->error_at.slot ? position_at(module, module->error_at) : (spvb_position){0};
    bool is_nowhere = !at.path && !at.line && !at.offset && !at.length;

    return is_nowhere ? spvb_position_of(module, SPVB_NO_ID) : at;
}
