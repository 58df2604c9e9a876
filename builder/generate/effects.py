"""Writes the tables of analysis/effects.c. The grammar gives each opcode a class, and the rules
here say what a class does, and which opcodes are exceptions."""

from __future__ import annotations

import re

from grammar import Entry, Grammar
from tables import c_list

PURE = "0"
ALL = "SPVB_ALL_EFFECTS"
READS = "SPVB_READS_MEMORY|SPVB_MAY_TRAP"
WRITES = "SPVB_WRITES_MEMORY|SPVB_MAY_TRAP"
UPDATES = f"{READS}|SPVB_WRITES_MEMORY"
CONVERGENT = "SPVB_IS_CONVERGENT"
IMMOVABLE = "SPVB_IS_IMMOVABLE"
TRAPS = "SPVB_MAY_TRAP"

# Patterns for "CLASS NAME". The first that matches decides, and what none matches has every effect.
OPCODE_RULES = (
    # A vendor's or a cooperative instruction may do more than its class suggests.
    (r".*(INTEL|QCOM|ARM|NV)|.* OpCooperative.*", ALL),
    (r".* Op(Nop|Undef|PoisonKHR|ExpectKHR|SizeOf|(Untyped)?ArrayLength(KHR)?)", PURE),
    # Two freezes of one undefined value may differ, so a freeze must not be repeated.
    (r".* Op(FreezeKHR|(No)?Line|Function(Parameter|End)?|(Untyped)?Variable(KHR)?)", IMMOVABLE),
    (r"Control-Flow Op(Phi|Label|.*Merge|Branch.*|Switch|Return.*|Unreachable)", IMMOVABLE),
    (r".* Op([SU]Div|[SU]Mod|SRem|ConvertFTo[SU]|Vector.*Dynamic|Ptr.*Equal|PtrDiff)", TRAPS),
    (r"Memory Op.*(AccessChain|TexelPointer).*", TRAPS),
    (r"(Arithmetic|Bit|Composite|Conversion|Relational_and_Logical) .*", PURE),
    (r"(Constant-Creation|Type-Declaration) .*", PURE),
    (r"Derivative .*|Non-Uniform .*", CONVERGENT),
    (r"Group Op(?!.*(AsyncCopy|WaitEvents)).*", CONVERGENT),
    (r"Image Op(SampledImage|Image|ImageSparseTexelsResident)", PURE),
    (r"Image Op.*(ImplicitLod|QueryLod)", f"{READS}|{CONVERGENT}"),
    (r"Image OpImageQuery.*", TRAPS),
    (r".* Op(Store|ImageWrite)", WRITES),
    (r"Memory OpLoad|Image .*|.* OpRayQueryGet.*", READS),
    (r"Memory OpCopyMemory.*|Atomic .*", UPDATES),
)

GLSL_RULES = (
    (r" (Modf|Frexp)", WRITES),
    (r" InterpolateAt.*", f"{READS}|{CONVERGENT}"),
    (r".*", PURE),
)

# The other flags. The specification lists the last two under OpSpecConstantOp.
PROPERTIES = (
    (
        "SPVB_FORWARDS_BITS",
        r"Op(Copy(Object|Logical)|(Spec)?ConstantComposite|Composite(Construct|Extract|Insert)"
        r"|Vector(Shuffle|.*Dynamic)|.*ReplicateEXT|Select|Phi|FreezeKHR)",
    ),
    (
        "SPVB_SPECIALIZES",
        r"Op([SF]Convert|SNegate|Not|I(Add|Sub|Mul)|[SU](Div|Mod)|SRem|Shift.*|Bitwise(Or|Xor|And)"
        r"|VectorShuffle|Composite(Extract|Insert)|Logical.*|Select|I(Not)?Equal"
        r"|[SU](Less|Greater)Than.*|QuantizeToF16)",
    ),
    (
        "SPVB_SPECIALIZES_IN_KERNELS",
        r"Op(Convert(FTo[SU]|[SU]ToF|PtrToU|UToPtr)|UConvert|GenericCastToPtr|PtrCastToGeneric"
        r"|Bitcast|F(Negate|Add|Sub|Mul|Div|Rem|Mod)|(InBounds)?(Ptr)?AccessChain)",
    ),
)


def effects_of(entry: Entry, rules: tuple[tuple[str, str], ...]) -> str:
    subject = f"{entry.group} {entry.name}"
    effects = next((flags for pattern, flags in rules if re.fullmatch(pattern, subject)), ALL)
    properties = [flag for flag, pattern in PROPERTIES if re.fullmatch(pattern, entry.name)]
    return "|".join([effects, *properties])


def effects_source(grammar: Grammar) -> str:
    glsl = next(each for each in grammar.sets if each.import_name == "GLSL.std.450")
    by_number = {entry.value: effects_of(entry, GLSL_RULES) for entry in glsl.entries}
    opcode_rows = [effects_of(entry, OPCODE_RULES) for entry in grammar.opcodes]
    glsl_rows = [by_number.get(number, ALL) for number in range(max(by_number) + 1)]
    opcode_table = c_list("static const uint8_t opcode_effects[] =", opcode_rows)
    return opcode_table + c_list("static const uint8_t glsl_effects[] =", glsl_rows)
