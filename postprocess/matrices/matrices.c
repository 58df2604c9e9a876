/* The pass `matrices`. postprocess/split/ does most of its work.
 *
 * Rule (2.16.1): a matrix has 2 to 4 columns of floats, and element-wise instructions take only
 * scalars and vectors. Any other matrix, and for OpenCL each, becomes an array of its columns, and
 * an element-wise instruction on any matrix becomes one per column. Needs: unique types, and blocks
 * in order. Keeps: blocks and their order. Leaves to later passes: wide vectors, and selects of
 * arrays. */
#include "postprocess/matrices/products.h"
#include "postprocess/split/lanewise.h"
#include "postprocess/split/pieces.h"
#include "postprocess/split/vector_widths.h"

static bool is_legal(const spvb_pass *pass, const spvb_instruction *matrix)
{
    const spvb_module *module = pass->module;
    spvb_id column = matrix->operands[0];
    spvb_id element = spvb_part_type(module, column, 0);

    return module->target->client != SPVB_CLIENT_OPENCL && matrix->operands[1] >= 2 &&
           matrix->operands[1] <= 4 && spvb_opcode_of(module, element) == SpvOpTypeFloat &&
           spvb_keeps_width(pass, spvb_part_count(module, column));
}

static unsigned classify(spvb_split *split, const spvb_instruction *type)
{
    if (type->opcode != SpvOpTypeMatrix) {
        return 0;
    }
    if (spvb_shape_of(split->module, type->result).kind == SPVB_BOOL) {
        return SPVB_SPLIT | SPVB_REPLACED | SPVB_HOLDS_BOOL_MATRIX;
    }
    return is_legal(split->pass, type) ? SPVB_SPLIT : SPVB_SPLIT | SPVB_REPLACED;
}

static void check_columns(spvb_split *split, const spvb_operation *construct)
{
    spvb_id column = spvb_part_type(split->module, construct->type, 0);
    bool fits = construct->operands.count == spvb_part_count(split->module, construct->type);

    for (size_t i = 0; i < construct->operands.count; i++) {
        fits &= spvb_value_type(split->module, construct->operands.data[i]) == column;
    }
    if (!fits) {
        spvb_refuse_shapes(split);
    }
}

static spvb_id rewrite(spvb_split *split, const spvb_operation *operation)
{
    if (operation->opcode == SpvOpCompositeConstruct &&
        spvb_has_trait(split, operation->type, SPVB_REPLACED)) {
        check_columns(split, operation);
    }
    spvb_id product =
        operation->traits & SPVB_REPLACED ? spvb_expand_product(split, operation) : SPVB_NO_ID;

    return product ? product : spvb_split_lanewise(split, operation);
}

static const spvb_split_rules rules = {"matrix", classify, rewrite, NULL};

/* What may_have_work knows of an id. */
enum {
    NO_MATRIX,
    MATRIX_TYPE,
    MATRIX_VALUE,
};

/* Reads every word as an id. A literal that looks like a matrix may start a needless split. */
static bool may_name_matrix(const spvb_module *module, const uint8_t *roles,
                            const spvb_instruction *instruction)
{
    for (uint32_t i = 0; i < instruction->count; i++) {
        uint32_t word = instruction->operands[i];
        if (word < module->definitions.count && roles[word] == MATRIX_VALUE) {
            return true;
        }
    }
    return false;
}

static bool is_lanewise(const spvb_module *module, const spvb_instruction *instruction)
{
    spvb_operation operation = spvb_operation_of(module, instruction);

    return spvb_find_lanewise(&operation) != NULL;
}

/* Whether there is an illegal matrix type, or a lane-wise instruction on a matrix. Most shaders
 * have neither. A split would more than double postprocess on bench/hlsl/lighting.hlsl. */
static bool may_have_work(spvb_pass *pass)
{
    const spvb_module *module = pass->module;
    uint8_t *roles = SPVB_ID_TABLE(pass, uint8_t);
    bool has_values = false;

    SPVB_EACH_BETWEEN (module, spvb_marker(module, SPVB_SECTION_GLOBALS),
                       spvb_marker(module, SPVB_SECTION_COUNT), each) {
        bool is_matrix = roles[each->type] == MATRIX_TYPE;

        if (each->opcode == SpvOpTypeMatrix) {
            if (!is_legal(pass, each)) {
                return true;
            }
            roles[each->result] = MATRIX_TYPE;
        } else if (is_matrix) {
            roles[each->result] = MATRIX_VALUE;
            has_values = true;
        }
        if (has_values && each->type && (is_matrix || may_name_matrix(module, roles, each)) &&
            is_lanewise(module, each)) {
            return true;
        }
    }
    return false;
}

void spvb_pass_matrices(spvb_pass *pass)
{
    if (spvb_has_seen(pass->module, SpvOpTypeMatrix) && may_have_work(pass)) {
        spvb_split split = spvb_start_split(pass, &rules);
        spvb_refuse_stage_variables(&split, SPVB_HOLDS_BOOL_MATRIX, "a bool matrix");
        spvb_run_split(&split);
    }
}
