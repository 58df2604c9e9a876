"""Reads SPIRV-Headers' JSON grammars, and adds the few facts that they do not state."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Operand:
    kind: str
    name: str = ""
    quantifier: str = ""


@dataclass(frozen=True)
class Entry:
    """An opcode, an extended instruction or an enumerant."""

    name: str
    value: int
    aliases: tuple[str, ...]
    has_type: bool
    has_result: bool
    operands: tuple[Operand, ...]
    capabilities: tuple[str, ...]
    extensions: tuple[str, ...]
    version: str
    last_version: str
    group: str

    @property
    def has_requirements(self) -> bool:
        return bool(self.capabilities) or (self.version, self.last_version) != ("1.0", "None")


@dataclass(frozen=True)
class Enumeration:
    name: str
    is_mask: bool
    entries: tuple[Entry, ...]

    @property
    def has_parameters(self) -> bool:
        return any(entry.operands for entry in self.entries)

    @property
    def is_core(self) -> bool:
        """Whether a version of SPIR-V has it, and not only an extension."""
        return any(entry.version != "None" for entry in self.entries)


@dataclass(frozen=True)
class ExtendedSet:
    name: str
    import_name: str
    emitter_prefix: str | None
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Grammar:
    opcodes: tuple[Entry, ...]
    enumerations: dict[str, Enumeration]
    sets: tuple[ExtendedSet, ...]


# Our name, the grammar file's, the name in OpExtInstImport, and the prefix of its emitters, if any.
EXTENDED_SETS = (
    ("Glsl", "glsl.std.450", "GLSL.std.450", "glsl_"),
    ("Opencl", "opencl.std.100", "OpenCL.std", "opencl_"),
    ("ShaderDebug", "nonsemantic.shader.debuginfo.100", "NonSemantic.Shader.DebugInfo.100", ""),
    ("DebugPrintf", "nonsemantic.debugprintf", "NonSemantic.DebugPrintf", ""),
    ("DebugBreak", "nonsemantic.debugbreak", "NonSemantic.DebugBreak", ""),
    ("Clspv", "nonsemantic.clspvreflection", "NonSemantic.ClspvReflection.{revision}", "clspv_"),
    ("Vksp", "nonsemantic.vkspreflection", "NonSemantic.VkspReflection.{revision}", "vksp_"),
    ("OpenclDebug", "opencl.debuginfo.100", "OpenCL.DebugInfo.100", None),
    ("Debug", "debuginfo", "DebugInfo", None),
    ("AmdGcn", "spv-amd-gcn-shader", "SPV_AMD_gcn_shader", None),
    ("AmdBallot", "spv-amd-shader-ballot", "SPV_AMD_shader_ballot", None),
    (
        "AmdVertex",
        "spv-amd-shader-explicit-vertex-parameter",
        "SPV_AMD_shader_explicit_vertex_parameter",
        None,
    ),
    ("AmdMinMax", "spv-amd-shader-trinary-minmax", "SPV_AMD_shader_trinary_minmax", None),
    ("ArmMotion", "arm.motion-engine.100", "Arm.MotionEngine.100", None),
    ("Tosa", "tosa.001000.1", "TOSA.001000.1", None),
)

# Where an opcode stands in a module (2.4). The first pattern that matches decides.
SECTIONS = (
    ("CAPABILITIES", r"Op(Conditional)?Capability(INTEL)?"),
    ("EXTENSIONS", r"Op(Conditional)?Extension(INTEL)?"),
    ("IMPORTS", r"OpExtInstImport"),
    ("MEMORY_MODEL", r"OpMemoryModel"),
    ("ADDRESSING_MODE", r"OpSamplerImageAddressingModeNV"),
    ("ENTRY_POINTS", r"Op(Conditional)?EntryPoint(INTEL)?"),
    ("EXECUTION_MODES", r"OpExecutionMode(Id)?"),
    ("SOURCES", r"OpString|OpSource.*"),
    ("NAMES", r"Op(Member)?Name"),
    ("PROCESSES", r"OpModuleProcessed"),
    ("DECORATIONS", r"Op(Group)?(Member)?Decorat.*"),
    ("GLOBALS", r"OpType.*|Op(Spec|Graph)?Constant.*|Op(Asm(Target)?|Alias.*Decl)INTEL"),
    ("ANYWHERE", r"Op(No)?Line|OpUndef|OpPoisonKHR|OpExtInst.*|Op(Untyped)?Variable(KHR)?"),
    ("FUNCTIONS", r".*"),
)

# The flags of builder/core/grammar.h, and the opcodes or debug instructions that have them.
FLAGS = (
    ("IS_TYPE", r"OpType(?!ForwardPointer|StructContinued).*"),
    ("IS_CONSTANT", r"Op(Spec)?Constant(?!.*Continued).*"),
    (
        # Aggregates and specialization constants are told apart by their decorations.
        "IS_INTERNED",
        r"OpType(?!Struct|Array|RuntimeArray|NodePayloadArray).*|OpConstant(?!.*Continued).*"
        r"|OpCapability|OpExtension|OpExtInstImport|OpString|OpExecutionMode(Id)?"
        r"|Op(Member)?(Name|Decorate.*)",
    ),
    (
        "IS_TERMINATOR",
        r"Op(Branch|BranchConditional|Switch|Return|ReturnValue|Kill|Unreachable|AbortKHR"
        r"|TerminateInvocation|IgnoreIntersectionKHR|TerminateRayKHR|EmitMeshTasksEXT)",
    ),
    (
        "IS_LOCAL_DEBUG",
        r"Debug((No)?Scope|(No)?Line|Declare|Value|FunctionDefinition|Printf|Break)",
    ),
)

RESULT_KINDS = ("IdResultType", "IdResult")


def section_of(entry: Entry) -> str:
    return next(name for name, pattern in SECTIONS if re.fullmatch(pattern, entry.name))


def flags_of(entry: Entry) -> list[str]:
    return [name for name, pattern in FLAGS if re.fullmatch(pattern, entry.name)]


def snake_case(name: str) -> str:
    """`OpFOrdLessThan` gives `op_f_ord_less_than`, and `PackHalf2x16` gives `pack_half2x16`."""
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name)
    return re.sub(r"[^a-z0-9]+", "_", spaced.lower()).strip("_")


def read_entry(item: Json, own_kinds: dict[str, str]) -> Entry:
    listed = item.get("operands") or item.get("parameters", [])
    kinds = [operand["kind"] for operand in listed]
    value = item["opcode" if "opcode" in item else "value"]
    return Entry(
        name=item.get("opname") or item["enumerant"],
        value=int(value, 0) if isinstance(value, str) else value,
        aliases=tuple(item.get("aliases", [])),
        has_type="IdResultType" in kinds,
        has_result="IdResult" in kinds,
        operands=tuple(
            Operand(own_kinds.get(kind, kind), each.get("name", ""), each.get("quantifier", ""))
            for kind, each in zip(kinds, listed)
            if kind not in RESULT_KINDS
        ),
        capabilities=tuple(item.get("capabilities", [])),
        extensions=tuple(item.get("extensions", [])),
        version=item.get("version", "1.0"),
        last_version=item.get("lastVersion", "None"),
        group=item.get("class", ""),
    )


def read_entries(items: list[Json], own_kinds: dict[str, str]) -> tuple[Entry, ...]:
    """Sorted by value. Of several with one value, the first stays."""
    entries = [read_entry(item, own_kinds) for item in items]
    by_value = {entry.value: entry for entry in reversed(entries)}
    return tuple(by_value[value] for value in sorted(by_value))


def read_enumerations(document: Json, prefix: str) -> dict[str, Enumeration]:
    """By the name that the document uses. `prefix` keeps those of two documents apart."""
    return {
        kind["kind"]: Enumeration(
            prefix + kind["kind"],
            kind["category"] == "BitEnum",
            read_entries(kind["enumerants"], {}),
        )
        for kind in document.get("operand_kinds", [])
        if "enumerants" in kind
    }


def read_grammar(folder: Path) -> Grammar:
    core = json.loads((folder / "spirv.core.grammar.json").read_bytes())
    enumerations = read_enumerations(core, "")
    sets = []
    for name, stem, import_name, prefix in EXTENDED_SETS:
        document = json.loads((folder / f"extinst.{stem}.grammar.json").read_bytes())
        # Every operand of a NonSemantic set is an id, whatever enumerations it lists.
        is_semantic = not import_name.startswith("NonSemantic.")
        own = read_enumerations(document, name) if is_semantic else {}
        enumerations |= {kind.name: kind for kind in own.values()}
        own_kinds = {short: kind.name for short, kind in own.items()}
        entries = read_entries(document["instructions"], own_kinds)
        sets.append(ExtendedSet(name, import_name.format_map(document), prefix, entries))
    return Grammar(read_entries(core["instructions"], {}), enumerations, tuple(sets))
