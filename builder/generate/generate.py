"""Usage: generate.py GRAMMAR_FOLDER OUTPUT_FOLDER"""

from __future__ import annotations

import sys
from pathlib import Path

from effects import effects_source
from emitters import emitters_header
from grammar import read_grammar
from tables import extension_names, kinds_header, tables_source

NOTICE = "/* Generated from SPIRV-Headers' grammar by builder/generate. Do not edit. */\n"
OUTPUTS = {
    "include/spvb/ops.h": emitters_header,
    "builder/grammar_kinds.h": kinds_header,
    "builder/grammar_tables.inc": tables_source,
    "analysis/effects.inc": effects_source,
    "support/extension_names.inc": extension_names,
}


def main(grammar_folder: str, output_folder: str) -> None:
    grammar = read_grammar(Path(grammar_folder))
    for name, make in OUTPUTS.items():
        path = Path(output_folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(NOTICE + make(grammar), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
