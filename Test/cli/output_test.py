"""Where the output goes, and that it is whole or absent."""

import ctypes
import os
import resource
import signal
import stat
import subprocess

from support import ASSEMBLY, HLSL_SHADER, INVALID_ASSEMBLY, SPVB, CommandTest, constants_of

OUTPUTS = {"-MF": "out/a.d", "-Fo": "out/a.spv", "-Fh": "out/a.h", "-Fc": "out/a.txt"}
OLDER = b"an older file"


def give_up_privilege() -> None:
    """Root may write to any folder, unless CAP_DAC_OVERRIDE is out of its bounding set."""
    drop_from_bounding_set, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0)


class OutputTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.spvasm", ASSEMBLY)
        self.write("old.spv", "an older file")

    def test_standard_streams_are_added_to(self) -> None:
        module = self.module("postprocess", "a.spvasm")
        for path in ("/dev/stdout", "/dev/stderr"):
            with self.subTest(path):
                self.write("log", OLDER)
                with open(self.folder / "log", "ab") as log:
                    words = [SPVB, "postprocess", "a.spvasm", "-o", path]
                    subprocess.run(words, cwd=self.folder, stdout=log, stderr=log, check=True)
                self.assertEqual(self.read("log"), OLDER + module)

    def test_lost_standard_output_is_an_error(self) -> None:
        self.write("a.comp", "#version 450\nvoid main() {}\n")
        for line in ("golden . --update", "glslang -V a.comp --spirv-dis", "glslang -E a.comp"):
            with self.subTest(line), open("/dev/full", "wb") as full:
                words = [SPVB, *line.split()]
                done = subprocess.run(words, cwd=self.folder, stdout=full, stderr=subprocess.PIPE)
                self.assertEqual(done.returncode, 1)
                self.assertIn(b"cannot write to standard output", done.stderr)

    def test_output_replaces_the_older_file_by_rename(self) -> None:
        with open(self.folder / "old.spv", "rb") as reader:
            self.spvb("postprocess", "a.spvasm", "-o", "old.spv")
            self.assertEqual(reader.read(), b"an older file")
        self.assertEqual(constants_of(self.read("old.spv")), [12345])
        self.assertEqual(self.files(), ["a.spvasm", "old.spv"])

    def test_refusal_leaves_the_older_file(self) -> None:
        self.write("a.spvasm", INVALID_ASSEMBLY)
        self.refusal("postprocess", "a.spvasm", "-o", "old.spv")
        self.assertEqual(self.read("old.spv"), b"an older file")

    def test_write_that_fails_midway_leaves_the_older_file(self) -> None:
        def limit_file_size() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))

        done = self.spvb("postprocess", "a.spvasm", "-oold.spv", status=1, before=limit_file_size)
        self.assertIn(b"cannot write 'old.spv'", done.stderr)
        self.assertEqual(self.read("old.spv"), b"an older file")
        self.assertEqual(self.files(), ["a.spvasm", "old.spv"])

    def test_missing_folder(self) -> None:
        self.assertIn("cannot write 'no/a'", self.refusal("postprocess", "a.spvasm", "-o", "no/a"))

    def test_pipe_is_written_in_place(self) -> None:
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.spvb("postprocess", "a.spvasm", "-o", "pipe")
        self.assertTrue(stat.S_ISFIFO(pipe.stat().st_mode))
        self.assertEqual(constants_of(os.read(reader, 4096)), [12345])
        self.assertEqual(self.spvb("postprocess", "a.spvasm", "-o", os.devnull).stdout, b"")

    def test_closed_pipe_is_an_error(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        command = [SPVB, "postprocess", "a.spvasm", "-o", "-"]
        done = subprocess.run(command, cwd=self.folder, stdout=writer, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"cannot write", done.stderr)

    def test_link_is_followed(self) -> None:
        (self.folder / "link.spv").symlink_to("old.spv")
        self.spvb("postprocess", "a.spvasm", "-o", "link.spv")
        self.assertEqual(constants_of(self.read("old.spv")), [12345])

    def test_several_inputs_go_to_a_folder(self) -> None:
        self.write("more/b.spvasm", ASSEMBLY.replace("12345", "6"))
        self.spvb("postprocess", "a.spvasm", "more/b.spvasm", "-o", "new/out")
        self.assertEqual(constants_of(self.read("new/out/a.spv")), [12345])
        self.assertEqual(constants_of(self.read("new/out/b.spv")), [6])

    def test_one_input_goes_to_a_folder_that_is_named_as_one(self) -> None:
        self.spvb("postprocess", "a.spvasm", "-o", "out/")
        self.spvb("postprocess", "a.spvasm", "-o", ".")
        self.assertEqual(self.files(), ["a.spv", "a.spvasm", "old.spv", "out/a.spv"])

    def test_colliding_names_are_refused(self) -> None:
        self.write("more/a.spvasm", ASSEMBLY)
        message = self.refusal("postprocess", "a.spvasm", "more/a.spvasm", "-o", "out", status=2)
        self.assertIn("would both be written to 'out/a.spv'", message)


class SeveralOutputsTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.comp.hlsl", '#include "a.hlsli"\n')
        self.write("a.hlsli", HLSL_SHADER)
        for path in OUTPUTS.values():
            self.write(path, OLDER)

    def arguments(self, changes: dict[str, str] | None = None) -> list[str]:
        pairs = (OUTPUTS | (changes or {})).items()
        return ["compile", "a.comp.hlsl", *(word for pair in pairs for word in pair)]

    def check_all_are_older(self) -> None:
        self.assertEqual({path.read_bytes() for path in (self.folder / "out").iterdir()}, {OLDER})

    def test_one_that_fails_keeps_all_as_they_were(self) -> None:
        for flag in OUTPUTS:
            for path in ("/dev/full", "no/folder"):
                with self.subTest(flag=flag, path=path):
                    message = self.refusal(*self.arguments({flag: path}))
                    self.assertIn(f"cannot write '{path}'", message)
                    self.check_all_are_older()

    def test_disk_that_fills_after_the_module(self) -> None:
        room = len(self.module("compile", "a.comp.hlsl"))

        def limit_file_size() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        done = self.spvb(*self.arguments(), status=1, before=limit_file_size)
        self.assertIn(b"cannot write 'out/a.h'", done.stderr)
        self.check_all_are_older()

    def test_read_only_folder(self) -> None:
        (self.folder / "out").chmod(0o555)
        done = self.spvb(*self.arguments(), status=1, before=give_up_privilege)
        self.assertIn(b"cannot write 'out/a.d': Permission denied", done.stderr)
        self.check_all_are_older()

    def test_closed_pipe(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for flag in OUTPUTS:
            command = [SPVB, *self.arguments({flag: "-"})]
            done = subprocess.run(command, cwd=self.folder, stdout=writer, stderr=subprocess.PIPE)
            self.assertEqual(done.returncode, 1)
            self.assertIn(b"cannot write '-': Broken pipe", done.stderr)
            self.check_all_are_older()

    def test_no_output_replaces_a_source(self) -> None:
        (self.folder / "link").symlink_to("a.comp.hlsl")
        sources = {"./a.comp.hlsl": "its own source|the input", "link": "its own source|the input"}
        for flag in (*OUTPUTS, "-Fe"):
            for path, what in (sources | {"out/../a.hlsli": "one of its includes"}).items():
                with self.subTest(flag=flag, path=path):
                    message = self.refusal(*self.arguments({flag: path}), status=2)
                    self.assertRegex(message, f"would replace ({what})")
                    self.assertEqual(self.read("a.hlsli").decode(), HLSL_SHADER)
                    self.check_all_are_older()

    def test_no_output_replaces_another_input(self) -> None:
        self.write("a.comp.hlsl.spv", HLSL_SHADER)
        message = self.refusal("compile", "a.comp.hlsl", "a.comp.hlsl.spv", "-o", ".", status=2)
        self.assertIn("would replace the input 'a.comp.hlsl.spv'", message)

    def test_no_two_are_one_file(self) -> None:
        for first, second in (("new", "out/../new"), ("out/a.h", "./out/a.h"), ("-", "-")):
            message = self.refusal(*self.arguments({"-Fo": first, "-Fh": second}), status=2)
            self.assertIn(f"two outputs would both be written to '{second}'", message)

    def test_null_device_takes_any_number(self) -> None:
        self.write("b.comp.hlsl", HLSL_SHADER)
        files = self.files()
        self.spvb(*self.arguments(dict.fromkeys(OUTPUTS, os.devnull)))
        self.spvb("compile", "a.comp.hlsl", "b.comp.hlsl", "-o", os.devnull)
        self.assertEqual(self.files(), files)
        self.assertTrue(stat.S_ISCHR(os.stat(os.devnull).st_mode))

    def test_messages_go_to_a_file(self) -> None:
        self.write("a.hlsli", HLSL_SHADER.replace("12345", "subtotal"))
        self.assertEqual(self.spvb(*self.arguments({"-Fe": "log"}), status=1).stderr, b"")
        self.assertIn(b"a.hlsli:3:28: error: ", self.read("log"))
        self.assertIn("a.hlsli:3:28: error: ", self.refusal(*self.arguments({"-Fe": "/dev/full"})))
        self.write("a.hlsli", HLSL_SHADER)
        self.spvb(*self.arguments({"-Fe": "log"}))
        self.assertEqual(self.read("log"), b"")

    def signal_in_mid_write(self, name: str) -> int:
        """Sends a signal as the second temporary file is written. Returns how the run ended."""
        tracer = ["strace", "-o", os.devnull, "-e", f"inject=write:signal={name}:when=2"]
        return subprocess.run([*tracer, SPVB, *self.arguments()], cwd=self.folder).returncode

    def test_kill_in_mid_write_leaves_the_older_files(self) -> None:
        self.assertEqual(self.signal_in_mid_write("KILL"), -signal.SIGKILL)
        self.assertEqual({self.read(path) for path in OUTPUTS.values()}, {OLDER})
        self.assertEqual(len(list(self.folder.glob("out/.spvb-*"))), 2)

    def test_request_to_end_waits_for_the_write(self) -> None:
        files = self.files()
        self.assertEqual(self.signal_in_mid_write("TERM"), -signal.SIGTERM)
        self.assertEqual(self.files(), files)
        self.assertNotIn(OLDER, {self.read(path) for path in OUTPUTS.values()})
