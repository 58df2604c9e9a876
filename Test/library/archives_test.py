"""The core libraries can go into any program: they bring no state, no names and no dependency."""

import os
import re
import subprocess
import tempfile
import unittest

ARCHIVES = os.environ["SPVB_ARCHIVES"].split(":")

# The loader writes .data.rel.ro, which holds constant pointers, and then protects it.
WRITABLE_SECTION = re.compile(r"\.t?(data|bss)(?!\.rel\.ro)|\*COM\*")
PRINTS_OR_STOPS = re.compile(
    r"_*(v?f?printf(_chk)?|f?puts|putchar|perror|std(out|err)|[eE]xit|abort|assert_fail)"
)
FOLLOWS_LOCALE = re.compile(r"__ctype_\w+|to(lower|upper)|strn?casecmp|strcoll")


def symbols(*options: str) -> list[tuple[str, str]]:
    """The name and the section of each symbol that nm lists."""
    listing = subprocess.check_output(["nm", "--format=sysv", *options, *ARCHIVES], text=True)
    rows = [line.split("|") for line in listing.splitlines() if "|" in line]
    assert rows, "nm listed no symbols"
    return [(row[0].strip(), row[-1].strip()) for row in rows]


class Archives(unittest.TestCase):
    def test_global_symbols_have_the_prefix(self) -> None:
        names = [name for name, _ in symbols("--defined-only", "--extern-only")]
        self.assertEqual([name for name in names if not name.startswith("spvb")], [])

    def test_no_variable_is_writable(self) -> None:
        defined = symbols("--defined-only")
        self.assertEqual([name for name, section in defined if WRITABLE_SECTION.match(section)], [])

    def test_nothing_prints_or_stops_the_program(self) -> None:
        names = [name for name, _ in symbols("--undefined-only")]
        self.assertEqual([name for name in names if PRINTS_OR_STOPS.fullmatch(name)], [])

    def test_no_character_is_classed_by_the_locale(self) -> None:
        names = [name for name, _ in symbols("--undefined-only")]
        self.assertEqual([name for name in names if FOLLOWS_LOCALE.fullmatch(name)], [])

    def test_the_optimizer_is_linked_only_if_it_is_called(self) -> None:
        for call, is_linked in ("spvb_postprocess", False), ("spvb_optimize", True):
            with tempfile.NamedTemporaryFile() as program:
                subprocess.run(
                    [os.environ["CC"], "-x", "c", "-", "-x", "none", *ARCHIVES, "-o", program.name],
                    input=f"int {call}(void);\nint main(void) {{ return {call}(); }}\n",
                    text=True,
                    check=True,
                )
                listing = subprocess.check_output(["nm", program.name], text=True)
            self.assertEqual("spvb_optimize_functions" in listing, is_linked)

    def test_libc_is_all_that_is_needed(self) -> None:
        whole = ["-Wl,--whole-archive", *ARCHIVES, "-Wl,--no-whole-archive"]
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(
                [os.environ["CC"], "-x", "c", "-", "-x", "none", *whole, "-o", f"{folder}/program"],
                input="int main(void) { return 0; }\n",
                capture_output=True,
                text=True,
            )
        self.assertEqual(done.returncode, 0, done.stderr)
