"""Writes the tables that builder/core/grammar.c reads. They hold offsets, not pointers, so they
need no relocation when a program starts."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence

from grammar import Entry, Grammar, Operand, flags_of, section_of, snake_case

BASIC_KINDS = {
    "IdRef": ["ID"],
    "IdScope": ["SCOPE_ID"],
    "IdMemorySemantics": ["SEMANTICS_ID"],
    "LiteralInteger": ["LITERAL"],
    "LiteralFloat": ["LITERAL"],
    "LiteralString": ["STRING"],
    "LiteralContextDependentNumber": ["NUMBER"],
    "LiteralExtInstInteger": ["EXTENDED_NUMBER"],
    "LiteralSpecConstantOpInteger": ["OPCODE"],
    "PairLiteralIntegerIdRef": ["CASE", "ID"],
    "PairIdRefLiteralInteger": ["ID", "LITERAL"],
    "PairIdRefIdRef": ["ID", "ID"],
}
QUANTIFIERS = {"": [], "?": ["OPTIONAL"], "*": ["REPEATED"]}

# These add no instruction or operand, so the grammar does not mention them.
UNMENTIONED_EXTENSIONS = {
    "SPV_AMD_gpu_shader_half_float",
    "SPV_AMD_gpu_shader_int16",
    "SPV_EXT_relaxed_printf_string_address_space",
    "SPV_KHR_non_semantic_info",
}


class Pool:
    """A C array of sequences, each stored once and known by its offset."""

    def __init__(self) -> None:
        self.items: list[str] = []
        self.offsets: dict[tuple[str, ...], int] = {}

    def add(self, items: Iterable[object]) -> int:
        key = tuple(str(item) for item in items)
        if key not in self.offsets:
            self.offsets[key] = len(self.items)
            self.items += key
        return self.offsets[key]


def constant(name: str) -> str:
    return snake_case(name).upper()


def kind_name(name: str) -> str:
    return f"SPVB_KIND_{constant(name)}"


def set_name(name: str) -> str:
    return f"SPVB_SET_{constant(name)}"


def group_name(name: str) -> str:
    return f"SPVB_GROUP_{constant(name or 'None')}"


def minor_version(version: str) -> str:
    return "SPVB_NO_VERSION" if version == "None" else version.removeprefix("1.")


def operand_kinds(operands: Sequence[Operand]) -> list[str]:
    kinds = []
    for operand in operands:
        kinds += QUANTIFIERS[operand.quantifier]
        kinds += BASIC_KINDS.get(operand.kind, [constant(operand.kind)])
    return [f"SPVB_KIND_{kind}" for kind in [*kinds, "END"]]


def c_list(opening: str, items: Iterable[object]) -> str:
    body = textwrap.wrap(", ".join(map(str, items)), 96, break_long_words=False)
    return "\n    ".join([opening + " {", *body]) + "\n};\n\n"


class Tables:
    def __init__(self, grammar: Grammar) -> None:
        self.names = Pool()
        self.kinds = Pool()
        self.lists = Pool()
        self.entries: list[str] = []
        self.ranges: list[str] = []
        self.capabilities = {
            name: entry.value
            for entry in grammar.enumerations["Capability"].entries
            for name in (entry.name, *entry.aliases)
        }
        self.requiring_kinds = {"IdScope", "IdMemorySemantics", "LiteralExtInstInteger"} | {
            name
            for name, kind in grammar.enumerations.items()
            if any(entry.has_requirements for entry in kind.entries)
        }

    def first_requiring_operand(self, entry: Entry) -> int:
        numbered = enumerate(entry.operands, start=1)
        return next((number for number, each in numbered if each.kind in self.requiring_kinds), 0)

    def add_name(self, name: str) -> int:
        return self.names.add([*name.encode(), 0])

    def add_list(self, values: Sequence[int]) -> int:
        return self.lists.add([len(values), *values])

    def add_entry(self, entry: Entry, is_instruction: bool) -> None:
        flags = ["HAS_TYPE"] * entry.has_type + ["HAS_RESULT"] * entry.has_result
        flags += ["HAS_REQUIREMENTS"] * entry.has_requirements
        flags += flags_of(entry) if is_instruction else []
        fields = (
            f"{entry.value}u",
            self.add_name(entry.name),
            self.kinds.add(operand_kinds(entry.operands)),
            self.add_list([self.capabilities[name] for name in entry.capabilities]),
            self.add_list([self.add_name(name) for name in entry.extensions]),
            minor_version(entry.version),
            minor_version(entry.last_version),
            "|".join(f"SPVB_{flag}" for flag in flags) or 0,
            f"SPVB_SECTION_{section_of(entry)}" if entry.group else 0,
            group_name(entry.group),
            self.first_requiring_operand(entry),
        )
        self.entries.append("{" + ", ".join(map(str, fields)) + "}")

    def add_range(self, kind: str, name: str, entries: Sequence[Entry], style: str) -> None:
        first, name_offset = len(self.entries), self.add_name(name)
        self.ranges.append(f"[{kind}] = {{{name_offset}, {first}, {len(entries)}, {style}}}")
        for entry in entries:
            self.add_entry(entry, style in ("INSTRUCTIONS", "NON_SEMANTIC"))


def kinds_header(grammar: Grammar) -> str:
    """The enumerators that continue those of builder/core/grammar.h, and the size of a table."""
    kinds = [kind_name(name) for name in grammar.enumerations]
    kinds += [set_name(each.name) for each in grammar.sets]
    groups = sorted({group_name(entry.group) for entry in grammar.opcodes} | {group_name("")})
    return (
        f"#define SPVB_GRAMMAR_KINDS {', '.join(kinds)}\n"
        f"#define SPVB_GRAMMAR_GROUPS {', '.join(groups)}\n"
        f"#define SPVB_FIRST_SET {set_name(grammar.sets[0].name)}\n"
        f"#define SPVB_OPCODE_BOUND {max(entry.value for entry in grammar.opcodes) + 1}\n"
    )


def extension_names(grammar: Grammar) -> str:
    """A string of every extension, with a blank on both sides of each."""
    tables = [grammar.opcodes]
    tables += [each.entries for each in grammar.enumerations.values()]
    tables += [each.entries for each in grammar.sets]
    names = {name for table in tables for entry in table for name in entry.extensions}
    text = " ".join(["", *sorted(names | UNMENTIONED_EXTENSIONS), "\0"])
    return c_list("static const char extension_names[] =", text.encode())


def tables_source(grammar: Grammar) -> str:
    tables = Tables(grammar)
    tables.add_range("SPVB_KIND_OPCODE", "opcode", grammar.opcodes, "INSTRUCTIONS")
    for name, kind in grammar.enumerations.items():
        tables.add_range(kind_name(name), name, kind.entries, "MASK" if kind.is_mask else "VALUES")
    for each in grammar.sets:
        style = "NON_SEMANTIC" if each.import_name.startswith("NonSemantic.") else "INSTRUCTIONS"
        tables.add_range(set_name(each.name), each.import_name, each.entries, style)
    rows = {entry.value: index + 1 for index, entry in enumerate(grammar.opcodes)}
    opcode_rows = (rows.get(opcode, 0) for opcode in range(max(rows) + 1))
    return (
        c_list("static const char names[] =", tables.names.items)
        + c_list("const uint8_t spvb_grammar_kinds[] =", tables.kinds.items)
        + c_list("static const uint32_t lists[] =", tables.lists.items)
        + c_list("const spvb_grammar_entry spvb_grammar_entries[] =", tables.entries)
        + c_list("static const entry_range ranges[SPVB_KIND_COUNT] =", tables.ranges)
        + c_list("const uint16_t spvb_opcode_rows[SPVB_OPCODE_BOUND] =", opcode_rows)
    )
