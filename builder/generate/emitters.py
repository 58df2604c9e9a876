"""Writes <spvb/ops.h>, by the rules that <spvb/emit.h> states."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from grammar import Entry, ExtendedSet, Grammar, Operand, snake_case

ID_KINDS = ("IdRef", "IdScope", "IdMemorySemantics")
# Code names a block or a function before it is defined, so the caller may choose these ids.
CHOSEN_RESULTS = ("OpLabel", "OpFunction")
# Keywords of C and C++, macros of common headers, and the emitters' own names.
TAKEN_NAMES = re.compile(
    r"module|parts|result|result_type|words_\d+|asm|auto|bool|break|case|class|const|continue|default"
    r"|double|else|enum|false|far|float|for|if|inline|int|interface|linux|long|near|new|operator"
    r"|register|return|short|signed|small|static|struct|switch|template|this|true|union|unix"
    r"|unsigned|void|while"
)

# Opcodes are written as numbers, so that a program's spirv.h may be older than the grammar.
HEADER = """\
#ifndef SPVB_OPS_H
#define SPVB_OPS_H

#include <spvb/emit.h>

#if SPV_VERSION < 0x10600
#error "spvb needs the spirv.h of SPIR-V 1.6 or later. Update SPIRV-Headers."
#else

#ifndef SPVB_EMITTER
#define SPVB_EMITTER static inline
#endif

{emitters}
#endif
#endif
"""


@dataclass
class Signature:
    """An emitter's parameters, and how they make up the operands."""

    parameters: list[str] = field(default_factory=list)
    # A name for a single word, and an initializer for a spvb_part.
    pieces: list[str] = field(default_factory=list)
    names: set[str] = field(default_factory=set)

    def unique(self, wanted: str) -> str:
        name = wanted + "_" if TAKEN_NAMES.fullmatch(wanted) else wanted
        while name in self.names:
            name += "_"
        self.names.add(name)
        return name

    def add_word(self, c_type: str, wanted: str) -> None:
        name = self.unique(wanted)
        self.parameters.append(f"{c_type} {name}")
        self.pieces.append(f"(uint32_t){name}" if c_type.startswith("Spv") else name)

    def add_optional_id(self, wanted: str) -> None:
        name = self.unique(wanted)
        self.parameters.append(f"spvb_id {name}")
        self.pieces.append(f"{{&{name}, {name} ? 1u : 0u, NULL}}")

    def add_string(self, wanted: str) -> None:
        name = self.unique(wanted)
        self.parameters.append(f"const char *{name}")
        self.pieces.append(f"{{NULL, 0, {name}}}")

    def add_list(self, c_type: str, wanted: str) -> None:
        name = self.unique(wanted)
        count = self.unique(f"{name.rstrip('_')}_count")
        self.parameters += [f"const {c_type} *{name}", f"size_t {count}"]
        self.pieces.append(f"{{{name}, {count}, NULL}}")

    def body(self) -> tuple[list[str], str]:
        """The lines that declare `parts`, and the arguments that pass it."""
        lines: list[str] = []
        parts: list[str] = []
        for is_part, group in itertools.groupby(self.pieces, lambda piece: piece[0] == "{"):
            pieces = list(group)
            if is_part:
                parts += pieces
            else:
                name = f"words_{len(lines)}"
                lines.append(f"const uint32_t {name}[] = {{{', '.join(pieces)}}};")
                parts.append(f"{{{name}, {len(pieces)}, NULL}}")
        if not parts:
            return [], "NULL, 0"
        lines.append(f"const spvb_part parts[] = {{{', '.join(parts)}}};")
        return lines, f"parts, {len(parts)}"


def parameter_name(operand: Operand) -> str:
    unnamed = "operands" if operand.kind == "IdRef" else snake_case(operand.kind)
    name = snake_case(re.split(r"[,.\n]", operand.name)[0]) or unnamed
    if operand.quantifier == "*":
        name = re.sub(r"_[01](?=_|$)", "", name)
    return f"operand_{name}" if name[0].isdigit() else name


def add_operand(signature: Signature, operand: Operand, grammar: Grammar) -> None:
    name = parameter_name(operand)
    enumeration = grammar.enumerations.get(operand.kind)
    if operand.quantifier == "*" or operand.kind == "LiteralContextDependentNumber":
        is_ids = operand.kind in (*ID_KINDS, "PairIdRefIdRef")
        signature.add_list("spvb_id" if is_ids else "uint32_t", name)
    elif operand.kind == "LiteralString":
        signature.add_string(name)
    elif operand.kind in ID_KINDS and operand.quantifier:
        signature.add_optional_id(name)
    elif operand.kind in ID_KINDS:
        signature.add_word("spvb_id", name)
    elif operand.kind == "LiteralSpecConstantOpInteger":
        signature.add_word("SpvOp", name)
        signature.add_list("uint32_t", "operands")
    elif enumeration and enumeration.is_core and not enumeration.is_mask:
        signature.add_word(f"Spv{operand.kind}", name)
    else:
        signature.add_word("uint32_t", name)


def make_signature(entry: Entry, grammar: Grammar, is_full: bool) -> Signature:
    signature = Signature()
    for index, operand in enumerate(entry.operands):
        enumeration = grammar.enumerations.get(operand.kind)
        has_parameters = enumeration is not None and enumeration.has_parameters
        has_no_default = operand.quantifier == "?" and operand.kind not in (
            *ID_KINDS,
            "LiteralString",
        )
        if has_no_default and not is_full:
            break
        add_operand(signature, operand, grammar)
        is_followed = has_no_default and index + 1 < len(entry.operands)
        if is_full and (has_parameters or is_followed):
            signature.add_list("uint32_t", "more")
        if has_no_default:
            break
    return signature


def function(name: str, leading: list[str], signature: Signature, call: str, returns: bool) -> str:
    lines, parts = signature.body()
    parameters = ", ".join(["spvb_module *module", *leading, *signature.parameters])
    lines.append(f"{'return ' if returns else ''}{call}, {parts});")
    head = f"SPVB_EMITTER {'spvb_id' if returns else 'void'} {name}({parameters})"
    return "\n    ".join([head + "\n{", *lines]) + "\n}\n"


def forms(entry: Entry, grammar: Grammar) -> Iterator[tuple[str, Signature]]:
    """The suffix and signature of the plain emitter, and of the full one if it differs."""
    plain = make_signature(entry, grammar, is_full=False)
    full = make_signature(entry, grammar, is_full=True)
    yield "", plain
    if full.parameters != plain.parameters:
        yield "_with", full


def core_emitters(entry: Entry, grammar: Grammar) -> Iterator[str]:
    is_chosen = entry.name in CHOSEN_RESULTS
    leading = ["spvb_id result_type"] * entry.has_type + ["spvb_id result"] * is_chosen
    result_type = "result_type" if entry.has_type else "SPVB_NO_ID"
    result = "result" if is_chosen else "SPVB_NO_ID"
    call = f"spvb_emit_parts(module, (SpvOp){entry.value}, {result_type}, {result}"
    for suffix, signature in forms(entry, grammar):
        # An alias is a function too, so that its symbol stays when the grammar renames an opcode.
        for spelling in (entry.name, *entry.aliases):
            name = f"spvb_{snake_case(spelling)}{suffix}"
            yield function(name, leading, signature, call, entry.has_result)


def extended_emitters(entry: Entry, owner: ExtendedSet, grammar: Grammar) -> Iterator[str]:
    is_void = owner.import_name.startswith("NonSemantic.")
    leading = [] if is_void else ["spvb_id result_type"]
    result_type = "SPVB_NO_ID" if is_void else "result_type"
    call = f'spvb_emit_extended(module, "{owner.import_name}", {entry.value}, {result_type}'
    for suffix, signature in forms(entry, grammar):
        name = f"spvb_op_{owner.emitter_prefix}{snake_case(entry.name)}{suffix}"
        yield function(name, leading, signature, call, returns=True)


def emitters_header(grammar: Grammar) -> str:
    pieces: list[str] = []
    for entry in grammar.opcodes:
        pieces += core_emitters(entry, grammar)
    for owner in grammar.sets:
        if owner.emitter_prefix is not None:
            pieces.append(f"/* {owner.import_name} */\n")
            for entry in owner.entries:
                pieces += extended_emitters(entry, owner, grammar)
    return HEADER.format(emitters="\n".join(pieces))
