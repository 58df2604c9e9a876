"""The output depends on the arguments and on the files' contents, and on nothing else."""

import os
from functools import partial

from support import HLSL_SHADER, SHADER, CommandTest

GLSL = SHADER.replace("void", '#include "near.h"\nvoid').replace("12345", "twice(result)")
HLSL = '#include "near.h"\n' + HLSL_SHADER.replace("12345", "twice(3)")
CHECKOUTS = ("one", "another checkout/déjà")
CASES = [
    ("a.comp", "-g"),
    ("a.comp", "-g -O"),
    ("a.comp.hlsl", "-g --frontend glslang"),
    ("a.comp.hlsl", "-Zi"),
    ("a.comp.hlsl", "-Zi -O3 -fspv-debug=tool -fspv-debug=line -fspv-target-env=vulkan1.2"),
    ("a.comp.hlsl", "-fspv-debug=vulkan-with-source"),
]


class PurityTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        for checkout in CHECKOUTS:
            for stem in "ab":
                self.write(f"{checkout}/src/{stem}.comp", GLSL)
                self.write(f"{checkout}/src/{stem}.comp.hlsl", HLSL)
            self.write(f"{checkout}/src/near.h", "#include <far.h>\n")
            self.write(
                f"{checkout}/lib/far.h", "#pragma once\nint twice(int x) { return x * 2; }\n"
            )

    def compile_in(self, checkout: str, *arguments: str) -> None:
        environment = {"HOME": checkout, "TZ": checkout, "LC_ALL": "C.UTF-8"}
        enter = partial(os.chdir, self.folder / checkout)
        self.spvb("compile", *arguments, environment=environment, before=enter)

    def test_same_bytes_from_any_folder_at_any_width(self) -> None:
        for name, flags in CASES:
            with self.subTest(name=name, flags=flags):
                common = [f"src/{name}", "-Ilib", *flags.split(), "-o", "out/"]
                self.compile_in(CHECKOUTS[0], *common)
                expected = self.read(f"{CHECKOUTS[0]}/out/{name}.spv")
                self.assertIn(b"lib/far.h", expected)
                for width in ("-j1", "-j2"):
                    self.compile_in(CHECKOUTS[1], f"src/b{name[1:]}", *common, width)
                    self.assertEqual(self.read(f"{CHECKOUTS[1]}/out/{name}.spv"), expected)

    def test_prefix_map_makes_absolute_paths_as_good_as_relative_ones(self) -> None:
        for name, flags in CASES:
            with self.subTest(name=name, flags=flags):
                self.compile_in(CHECKOUTS[0], f"src/{name}", "-Ilib", *flags.split(), "-o", "a.spv")
                root = self.folder / CHECKOUTS[1]
                maps = ["-ffile-prefix-map=/=overruled", f"-ffile-prefix-map={root}/="]
                paths = [f"{root}/src/{name}", f"-I{root}/lib"]
                module = self.module("compile", *paths, *flags.split(), *maps)
                self.assertEqual(module, self.read(f"{CHECKOUTS[0]}/a.spv"))

    def test_without_debug_info_no_path_counts(self) -> None:
        for name in ("a.comp", "a.comp.hlsl"):
            roots = [self.folder / checkout for checkout in CHECKOUTS]
            modules = {self.module("compile", f"{at}/src/{name}", f"-I{at}/lib") for at in roots}
            self.assertEqual(len(modules), 1)

    def test_prefix_map_changes_only_paths(self) -> None:
        self.write("twice.comp.hlsl", HLSL)
        flags = ["-Ione/src", "-Ione/lib", "-fspv-debug=vulkan", "-ffile-prefix-map=tw=/spl"]
        module = self.module("compile", "twice.comp.hlsl", *flags)
        self.assertIn(b"/splice.comp.hlsl\0", module)
        self.assertEqual(module.count(b"splice"), 1)

    def test_prefix_map_needs_both_halves(self) -> None:
        message = self.refusal("compile", "a.comp", "-ffile-prefix-map=src", status=2)
        self.assertIn("takes OLD=NEW", message)
