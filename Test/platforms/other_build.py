"""What every build without the glue must do: give the full build's bytes, or refuse by name."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from support import ASSEMBLY, SHADER, CommandTest

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SPVB_OTHER_BUILD"])

HLSL = """RWStructuredBuffer<float> results;
[numthreads(1, 1, 1)]
void main() { results[0] = 1.5; }
"""

LOOPED_OFFSET = """Texture2D image;
SamplerState state;
float4 main(float2 uv : UV) : SV_Target
{
    float4 sum = 0;
    [unroll] for (int i = 0; i < 2; i++) { sum += image.Sample(state, uv, int2(i, 0)); }
    return sum;
}
"""

# Where C libraries round differently, and where a 32-bit long ends.
NUMBERS = """0.1 1e23 8.5e-320 4.9e-324 2.4703282292062328e-324 1.7976931348623157e308
9007199254740993.0 9007199254740993.000000000000000000001 2.2250738585072011e-308 1.#INF-1.#INF
1e39f 1.00000005960464478f 1e-45f 65519.9h 1.0/3 16777217u 18446744073709551615ull 4294967296l"""

REFUSAL = re.compile(
    r"^(.*): error: (.*) needs [\w' -]+, and this spvb is built without it.*\n", re.M
)


# For a build that takes the glue's packages from where the full build has them.
PACKAGE_OPTIONS = [
    f"-DSPVB_EXTERNAL_PREFIX={os.environ['SPVB_EXTERNAL_PREFIX']}",
    f"-DCMAKE_PREFIX_PATH={os.environ['SPVB_PREFIX_PATH'].replace(':', ';')}",
]


def build(*options: str, targets: Sequence[str] = ("all",), folder: Path = BUILD) -> None:
    cmake = os.environ["CMAKE"]
    headers = f"-DSPIRV-Headers_DIR={os.environ['SPVB_HEADERS_PACKAGE']}"
    configure = [cmake, "-S", str(CHECKOUT), "-B", str(folder), "-DSPVB_WERROR=ON", headers]
    subprocess.run([*configure, *options], check=True)
    jobs = str(os.cpu_count() or 1)
    subprocess.run([cmake, "--build", folder, "--parallel", jobs, "--target", *targets], check=True)


def modules_in(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.glob("*.spv")}


class OtherBuildTest(CommandTest):
    """`spvb` runs the full build, and `other` the one under test."""

    command: list[str]
    environment: dict[str, str]

    def other(self, *arguments: str, status: int | None = 0) -> subprocess.CompletedProcess[bytes]:
        done = subprocess.run(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=300,
        )
        if status is not None:
            self.assertEqual(done.returncode, status, done.stderr.decode(errors="replace"))
        return done

    def other_refusal(self, *arguments: str, status: int = 1) -> str:
        files = self.files()
        done = self.other(*arguments, status=status)
        self.assertEqual(self.files(), files)
        return done.stderr.decode()

    def assert_refused(self, work: str, *arguments: str) -> None:
        refusal = REFUSAL.search(self.other_refusal(*arguments))
        assert refusal, f"no library is named for {arguments}"
        self.assertIn(work, refusal[2])

    def compare_batch(self, *arguments: str) -> tuple[int, int]:
        """Compares modules and messages. Returns how many were compiled, and how many refused."""
        done = self.other("compile", *arguments, "-j3", "-o", "other/", status=None)
        refused = [path for path, _ in REFUSAL.findall(done.stderr.decode())]
        rest = [argument for argument in arguments if argument not in refused]
        compiled = modules_in(self.folder / "other")
        shutil.rmtree(self.folder / "other", ignore_errors=True)
        if any(argument.endswith(".hlsl") for argument in rest):
            done = self.other("compile", *rest, "-o", "other/", status=None) if refused else done
            full = self.spvb("compile", *rest, "-o", "full/", status=done.returncode)
            self.assertEqual(done.stderr.decode(), full.stderr.decode())
        self.assertEqual(compiled, modules_in(self.folder / "full"), arguments)
        for name in ("other", "full"):
            shutil.rmtree(self.folder / name, ignore_errors=True)
        return len(compiled), len(refused)

    def test_the_version_says_what_is_lacking(self) -> None:
        version = self.other("--version").stdout.decode()
        self.assertIn("built without glslang", version)
        self.assertIn("does not validate", version)

    def test_the_hlsl_tests_give_the_same_modules_and_messages(self) -> None:
        shutil.copytree(CHECKOUT / "Test" / "hlsl", self.folder / "hlsl")
        batches = defaultdict(list)
        for path in sorted((self.folder / "hlsl").rglob("*.hlsl")):
            for line in re.findall(r"^// args:(.*)", path.read_text(errors="replace"), re.M):
                batches[line, path.parent].append(path.relative_to(self.folder).as_posix())
        counts = [self.compare_batch(*line.split(), *paths) for (line, _), paths in batches.items()]
        compiled, refused = map(sum, zip(*counts))
        self.assertGreater(compiled, 80)
        self.assertLess(refused, compiled / 4)

    def test_the_renderer_gives_the_same_modules(self) -> None:
        shutil.copytree(CHECKOUT / "examples" / "renderer", self.folder, dirs_exist_ok=True)
        for shader in json.loads(self.read("shaders.json")):
            flags = ["-T", shader["profile"], "-E", shader["entry"], "--target-env=vulkan1.2"]
            flags += [f"-D{name}={values[-1]}" for name, values in shader["macros"].items()]
            debug = "-fspv-debug=vulkan-with-source"
            for more in ([], [debug], ["-O3"], ["-O3", debug], ["-Os"]):
                self.assertEqual(self.compare_batch(shader["file"], *flags, *more), (1, 0))

    def test_numbers_are_read_and_folded_alike(self) -> None:
        stores = "".join(f"results[{at}] = {text};\n" for at, text in enumerate(NUMBERS.split()))
        self.write(
            "a.hlsl",
            "#if 4294967296 > 4294967295\nRWStructuredBuffer<double> results;\n#endif\n"
            f"void main(float a : A4294967296) {{\n{stores}}}\n",
        )
        self.assertEqual(self.compare_batch("a.hlsl", "-Tps_6_0", "-fspv-reflect"), (1, 0))

    def test_a_binary_is_postprocessed(self) -> None:
        relaxed = CHECKOUT / "Test" / "aggregate-select" / "constant-structs.spvasm"
        self.spvb("postprocess", str(relaxed), "--passes=freeze", "--no-validate", "-o", "a.spv")
        arguments = ["postprocess", "a.spv", "--target-env", "vulkan1.1"]
        self.assertNotEqual(self.module(*arguments), self.read("a.spv"))
        for words in arguments, [*arguments, "-O"]:
            self.assertEqual(self.other(*words, "-o", "-").stdout, self.module(*words))

    def test_a_damaged_binary_is_refused(self) -> None:
        self.write("a.comp", SHADER)
        self.write("a.spv", self.module("compile", "a.comp")[:50])
        self.assertIn("a.spv: error:", self.other_refusal("postprocess", "a.spv", "-o", "b.spv"))

    def test_other_inputs_are_refused_by_name(self) -> None:
        self.write("a.comp", SHADER)
        self.write("a.spvasm", ASSEMBLY)
        self.assert_refused("GLSL", "compile", "a.comp", "-o", "a.spv")
        self.assert_refused(".spvasm", "postprocess", "a.spvasm", "-o", "a.spv")

    def test_commands_are_refused_by_name(self) -> None:
        self.write("a.comp", SHADER)
        self.assert_refused("spvb glslang", "glslang", "-V", "a.comp")
        self.assert_refused("spvb golden", "golden", ".", "--update")

    def test_flags_are_refused_by_name(self) -> None:
        self.write("a.hlsl", HLSL)
        for work, flags in {
            "-Fc": ["-Fc", "a.txt"],
            "--frontend glslang": ["--frontend", "glslang"],
            "-Oconfig": ["-Oconfig=--merge-blocks"],
        }.items():
            with self.subTest(work):
                self.assert_refused(work, "compile", "a.hlsl", "-Tcs_6_0", "-o", "a.spv", *flags)

    def test_a_shader_that_needs_legalization_gets_it(self) -> None:
        self.write("a.hlsl", LOOPED_OFFSET)
        for profile in ("-Tps_6_0", "-Tps_6_7"):
            self.assertEqual(self.compare_batch("a.hlsl", profile), (1, 0))
