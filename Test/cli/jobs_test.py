"""Many inputs in one run: the outputs and the messages do not depend on -j."""

import os
import re
import select
import signal
import subprocess

from support import (
    ASSEMBLY,
    BROKEN_SHADER,
    CRASHING_HLSL,
    HLSL_SHADER,
    SHADER,
    SPVB,
    TOOLS_LIBRARY,
    CommandTest,
    constants_of,
)

COUNT = 24

# A sanitizer's report of a crash differs from run to run.
PLAIN_CRASHES = {"ASAN_OPTIONS": "handle_segv=0:handle_abort=0:intercept_tls_get_addr=0"}


class JobsTest(CommandTest):
    def write_inputs(self, suffix: str, good: str, bad: str) -> list[str]:
        """Every third one is bad. Early ones are longer, so that later ones overtake them."""
        names = [f"{number}.{suffix}" for number in range(COUNT)]
        for number, name in enumerate(names):
            padding = "".join(f"void pad{n}() {{}}\n" for n in range(20 * (COUNT - number)))
            text = bad if number % 3 == 1 else good.replace("12345", str(1000 + number))
            self.write(name, text + padding)
        return names

    def check_any_width(self, names: list[str], *options: str) -> str:
        """Returns the messages."""
        runs = []
        for width in ("1", "2", "7", "0", "99999999999999999999"):
            arguments = ["compile", *names, *options, f"-j{width}", "-o", width]
            done = self.spvb(*arguments, status=1, environment=PLAIN_CRASHES)
            outputs = {path.name: path.read_bytes() for path in (self.folder / width).iterdir()}
            runs.append((done.stderr.decode(), outputs))
            self.assertEqual(runs[-1], runs[0])
        messages, outputs = runs[0]
        self.assertEqual(len(outputs), COUNT - len(names[1::3]))
        for number in range(0, COUNT, 3):
            self.assertIn(1000 + number, constants_of(outputs[f"{names[number]}.spv"]))
        errors = [line for line in messages.splitlines() if ": error: " in line]
        self.assertEqual(list(dict.fromkeys(line.split(":")[0] for line in errors)), names[1::3])
        return messages

    def test_hlsl(self) -> None:
        names = self.write_inputs("hlsl", HLSL_SHADER, HLSL_SHADER.replace("12345", "subtotal"))
        self.check_any_width(names, "-T", "cs_6_0", "-Zi")

    def test_glsl(self) -> None:
        self.check_any_width(self.write_inputs("comp", SHADER, BROKEN_SHADER), "-g")

    def test_each_crash_fails_alone(self) -> None:
        names = self.write_inputs("comp.hlsl", HLSL_SHADER, CRASHING_HLSL)
        messages = self.check_any_width(names, "--frontend", "glslang")
        self.assertEqual(messages.count("glslang crashed on this file"), COUNT // 3)

    def test_crash_without_a_child_process_is_explained(self) -> None:
        """strace gives the signal, as SPIRV-Tools is loaded for the optimizer."""
        self.write("a.hlsl", HLSL_SHADER)
        tracer = ["strace", "-o", "trace", "-e", "trace=openat"]
        words = [SPVB, "compile", "a.hlsl", "-T", "cs_6_0", "-Oconfig=--ccp", "-o"]
        subprocess.run([*tracer, *words, os.devnull], cwd=self.folder, capture_output=True)
        before, _ = re.split(TOOLS_LIBRARY, self.read("trace"), maxsplit=1)
        for name in ("SEGV", "ABRT"):
            inject = f"inject=openat:signal={name}:when={before.count(b'openat(')}"
            line = [*tracer, "-e", inject, *words, "a.spv"]
            done = subprocess.run(line, cwd=self.folder, capture_output=True)
            message = b"a.hlsl: error: SPIRV-Tools' optimizer crashed on this file\n"
            self.assertEqual((done.returncode, done.stderr), (1, message))
        self.assertEqual(self.files(), ["a.hlsl", "trace"])

    def test_on_threads(self) -> None:
        """Without the validator nothing calls for a child process."""
        names = [f"{number}.spvasm" for number in range(COUNT)]
        for number, name in enumerate(names):
            self.write(name, "OpBogus" if number % 3 == 1 else ASSEMBLY.replace("12345", name[:-7]))
        common = ["postprocess", *names, "--no-validate", "--report", "-o", "out"]
        messages = self.spvb(*common, "-j7", status=1).stderr
        for number in range(0, COUNT, 3):
            self.assertEqual(constants_of(self.read(f"out/{number}.spv")), [number])
        self.assertEqual(self.spvb(*common, "-j1", status=1).stderr, messages)

    def start_blocked(self, suffix: str, *command: str) -> subprocess.Popen[bytes]:
        """Starts a run whose two inputs are pipes."""
        names = [f"first.{suffix}", f"second.{suffix}"]
        for name in names:
            os.mkfifo(self.folder / name)
        words = [SPVB, *command, *names, "-j2", "-o", "out"]
        process = subprocess.Popen(words, cwd=self.folder, stdout=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def test_jobs_run_at_once(self) -> None:
        cases = [("comp", SHADER, "compile"), ("spvasm", ASSEMBLY, "postprocess --no-validate")]
        for suffix, text, command in cases:
            with self.subTest(suffix):
                process = self.start_blocked(suffix, *command.split())
                for name in (f"second.{suffix}", f"first.{suffix}"):
                    feed = ["tee", name]
                    subprocess.run(
                        feed, cwd=self.folder, input=text.encode(), capture_output=True, timeout=120
                    )
                self.assertEqual(process.wait(120), 0)

    def test_children_die_with_the_parent(self) -> None:
        process = self.start_blocked("comp", "compile")
        assert process.stdout
        with open(self.folder / "first.comp", "w"), open(self.folder / "second.comp", "w"):
            process.kill()
            # The pipe ends when the last process that has it does.
            self.assertTrue(select.select([process.stdout], [], [], 120)[0])

    def test_a_parent_that_ignores_its_children(self) -> None:
        self.write("a.comp", SHADER)
        self.write("b.comp", SHADER)

        def ignore_children() -> None:
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)

        self.spvb("compile", "a.comp", "b.comp", "-o", "out", before=ignore_children)
        self.spvb("glslang", "-V", "a.comp", "-o", "out/c.spv", before=ignore_children)
        self.assertEqual(len(self.files()), 5)

    def test_messages_for_a_closed_stream_reach_no_worker(self) -> None:
        names = self.write_inputs("comp", SHADER, BROKEN_SHADER)
        self.spvb("compile", *names, "-j1", "-o", "out", status=1, before=lambda: os.close(2))
        self.assertEqual(len(self.files()), 2 * COUNT - len(names[1::3]))

    def test_width_must_be_a_number(self) -> None:
        message = self.refusal("compile", "-j", "a.comp", "-o", "out", status=2)
        self.assertIn("-j takes a number, not 'a.comp'", message)
