/* The checker's main function. Declarations are checked in the order of the source, and bodies at
 * these times:
 * - a function's where it stands;
 * - a method's when the outermost struct around it ends;
 * - that of a template's instance at the end of the file, and only if it is called. */
#include "frontend-hlsl/check/declarations/declarations.h"

hlsl_program *spvb_hlsl_check(hlsl_unit *unit, const syntax_declaration *declarations)
{
    hlsl_program *program = HLSL_NEW(unit, hlsl_program);
    hlsl_shared_state *shared = HLSL_NEW(unit, hlsl_shared_state);
    hlsl_checker checker = {unit, program, spvb_hlsl_start_types(unit), .shared = shared,
                            .overload_indices = HLSL_NEW(unit, spvb_map)};

    program->types = checker.types;
    shared->builtin = spvb_hlsl_new_scope(&checker, SCOPE_BUILTIN, NULL);
    shared->global = spvb_hlsl_new_scope(&checker, SCOPE_NAMESPACE, shared->builtin);
    shared->vulkan = spvb_hlsl_new_scope(&checker, SCOPE_NAMESPACE, shared->global);
    shared->standard = spvb_hlsl_new_scope(&checker, SCOPE_NAMESPACE, shared->global);
    shared->builtin->is_lazy = true;
    shared->vulkan->is_lazy = true;
    shared->standard->is_lazy = true;
    checker.scope = shared->global;
    spvb_hlsl_check_declarations(&checker, declarations);
    spvb_hlsl_check_called_instances(&checker);
    spvb_hlsl_find_entry_points(&checker);
    spvb_hlsl_check_call_graph(&checker);
    return program;
}
