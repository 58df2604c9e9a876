/* Functions and structured control flow. The calls read like the source that they stand for:
 *
 *     spvb_loop(m);                           for (;
 *     spvb_while(m, condition);                    condition;
 *     ...                                                          body
 *     spvb_continuing(m);
 *     ...                                                     step)
 *     spvb_end_loop(m);
 *
 * Whatever is emitted, the result meets SPIR-V's rules for structured control flow. Code that
 * follows a return, a break or a terminator of the lower layer is accepted and left out. A call
 * that fits no open construct records SPVB_ERROR_USAGE.
 *
 * A value can be used until the arm, case or loop that computed it ends. A later use in the upper
 * layer records SPVB_ERROR_USAGE: store the value in a local instead. Constructs nest up to 1023
 * deep.
 *
 * A construct may also open at a cursor in any other function, such as a loaded one, except in the
 * header of a loop. It splits the block there. Only locals need spvb_function_begin. */
#ifndef SPVB_FLOW_H
#define SPVB_FLOW_H

#include <spvb/module.h>

/* Declares a function, which can be called from then on. One that is called must get a body or be
 * imported by LinkageAttributes, and any other without a body is left out. Recursion is an error
 * for a Vulkan, OpenGL or OpenCL target. */
SPVB_API spvb_id spvb_function(spvb_module *module, const char *name, spvb_id result_type,
                               const spvb_id *parameter_types, size_t count);

/* Opens a function's body. Another may be open, and goes on where it was when this one ends. */
SPVB_API void spvb_function_begin(spvb_module *module, spvb_id function);

/* Closes the body. If its end can be reached, it returns there, with an undefined value if the
 * function has a result. This also completes the phis of its locals and removes the needless ones,
 * so an id that spvb_load gave for a local may cease to exist. */
SPVB_API void spvb_function_end(spvb_module *module);

/* A parameter of the open function. */
SPVB_API spvb_id spvb_parameter(spvb_module *module, size_t index);

/* Returns an id of void type if the function has no result.
 *
 * Any pointer may be an argument. Postprocess specializes the function for one that the target
 * cannot pass. */
SPVB_API spvb_id spvb_call(spvb_module *module, spvb_id function, const spvb_id *arguments,
                           size_t count);

/* `value` is SPVB_NO_ID in a function without a result. */
SPVB_API void spvb_return(spvb_module *module, spvb_id value);

/* Ends a fragment's invocation. An entry point of another stage that reaches it is an error.
 * Unlike other jumps it may stand in a loop's continuing part, where it becomes a call. */
SPVB_API void spvb_discard(spvb_module *module);

SPVB_API void spvb_if(spvb_module *module, spvb_id condition);
SPVB_API void spvb_else(spvb_module *module);
SPVB_API void spvb_end_if(spvb_module *module);

/* `left && right` and `left || right`. The code that computes `right` goes between one of the first
 * two calls and the third, which returns the result. */
SPVB_API void spvb_and_then(spvb_module *module, spvb_id left);
SPVB_API void spvb_or_else(spvb_module *module, spvb_id left);
SPVB_API spvb_id spvb_end_logic(spvb_module *module, spvb_id right);

SPVB_API void spvb_loop(spvb_module *module);

/* Leaves the loop unless `condition` holds. It stands directly in the loop's body, anywhere. */
SPVB_API void spvb_while(spvb_module *module, spvb_id condition);

/* Ends the body and starts the loop's optional last part, which spvb_continue leads to. Nothing
 * may jump out of that part. */
SPVB_API void spvb_continuing(spvb_module *module);

/* The second form repeats only while `condition` holds, as do-while does. If the body continues
 * anywhere, compute the condition after spvb_continuing. */
SPVB_API void spvb_end_loop(spvb_module *module);
SPVB_API void spvb_end_loop_while(spvb_module *module, spvb_id condition);

/* As in C, a case falls through to the next unless it breaks, and the default may stand anywhere
 * or be left out. `value` is cut to the width of the selector, an integer. */
SPVB_API void spvb_switch(spvb_module *module, spvb_id selector);
SPVB_API void spvb_case(spvb_module *module, int64_t value);
SPVB_API void spvb_default(spvb_module *module);
SPVB_API void spvb_end_switch(spvb_module *module);

/* Leaves the innermost loop or switch, or continues the innermost loop. */
SPVB_API void spvb_break(spvb_module *module);
SPVB_API void spvb_continue(spvb_module *module);

/* The same for one further out, as a labelled jump. `skipped` counts the loops and switches that a
 * break passes by, and the loops that a continue passes by. */
SPVB_API void spvb_break_outer(spvb_module *module, uint32_t skipped);
SPVB_API void spvb_continue_outer(spvb_module *module, uint32_t skipped);

/* Labels and jumps, for a language with `goto` or a compiler that has only a graph of blocks.
 * Postprocess finds the structure. The lower layer's OpLabel and branches serve as well.
 *
 * A label belongs to the open function, and needs its place before that ends. Code in front of it
 * runs on into it, as in C. Jumps may lead into and out of constructs, except short circuits.
 * Locals work across them. Any other value must be computed on every path to its use, which only
 * postprocess checks. */
SPVB_API spvb_id spvb_label(spvb_module *module);
SPVB_API void spvb_label_here(spvb_module *module, spvb_id label);
SPVB_API void spvb_goto(spvb_module *module, spvb_id label);
SPVB_API void spvb_goto_if(spvb_module *module, spvb_id condition, spvb_id label);

/* Sets the SpvSelectionControlMask of the innermost open construct or, if that is a loop, its
 * SpvLoopControlMask and the parameters that the mask takes. */
SPVB_API void spvb_control_hint(spvb_module *module, uint32_t control, const uint32_t *parameters,
                                size_t count);

/* Whether code emitted now is kept: false after a jump, after an if whose arms both jump, or after
 * a loop that nothing leaves. */
SPVB_API bool spvb_is_reachable(spvb_module *module);

#endif
