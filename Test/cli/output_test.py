"""Where the output goes, and that it is whole or absent."""

import os
import resource
import stat
import subprocess

from support import ASSEMBLY, INVALID_ASSEMBLY, SPVB, CommandTest, constants_of


class OutputTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.spvasm", ASSEMBLY)
        self.write("old.spv", "an older file")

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
