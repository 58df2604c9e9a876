"""An installation and a CPack archive work after they are moved and the checkout is deleted."""

import os
import re
import shlex
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from support import (
    CMAKE,
    CPACK,
    CTEST,
    ENVIRONMENT,
    HEADERS,
    PACKAGES,
    ROOT,
    cheap_build_options,
    class_folder,
    compiled,
    copy_checkout,
    edit,
    files_in,
    run,
    write,
)

SHADERS = ROOT / "examples/project/shaders"
USER = Path(__file__).with_name("user.c")
ALL_VALID = "a.comp: valid\nb.hlsl: valid\n"
CC = os.environ["CC"]
CLIENT = Path(os.environ["SPVB"]).parent / "Test/dxcompiler/dxcompiler_client"

SIBLINGS_PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES C)
enable_testing()
add_subdirectory(external)
add_subdirectory(shaders)
"""

SIBLING_FUNCTIONS = """
spvb_add_shaders(shaders SOURCES screen.vert)
spvb_add_golden_tests(goldens TARGET shaders RESULTS goldens)
"""

USER_PROJECT = f"""
cmake_minimum_required(VERSION 3.10)
project(user LANGUAGES C)
find_package(spvb ${{VERSION}} REQUIRED COMPONENTS glue)
find_package(spvb REQUIRED)
add_executable(user "{USER}")
target_link_libraries(user PRIVATE spvb::glue)

# The same code as a shared library, which a program starts.
add_library(plugin SHARED "{USER}")
target_compile_definitions(plugin PRIVATE main=plugin_main)
target_link_libraries(plugin PRIVATE spvb::spvb spvb::hlsl spvb::glue)
file(WRITE host.c "int plugin_main(void); int main(void) {{ return plugin_main(); }}")
add_executable(host host.c)
target_link_libraries(host PRIVATE plugin)
"""


def exports_of(library: Path) -> set[str]:
    """What a shared library exports, or what an archive would give one to export."""
    listing = run(
        "readelf", "--wide", "--syms" if library.suffix == ".a" else "--dyn-syms", library
    )
    return set(re.findall(r" (?:GLOBAL|WEAK) +DEFAULT +\d+ (\S+)", listing))


def prose_of(page: Path) -> str:
    """A page without its blocks of code, and without the quotes around code in a line."""
    return re.sub(r"^```.*?^```|`", "", page.read_text(), flags=re.M | re.S)


def anchors_of(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Installation(unittest.TestCase):
    builder: Path
    tree: Path
    archived: Path
    unbundled: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.builder, home = class_folder(cls), class_folder(cls)
        cls.tree, cls.unbundled = home / "moved here", home / "unbundled"
        checkout = cls.builder / "the checkout"
        build = checkout / "build"

        copy_checkout(checkout)
        options = ["-DBUILD_TESTING=OFF", *cheap_build_options(cls.builder)]
        run(CMAKE, "-S", checkout, "-B", build, *options)
        run(CMAKE, "--build", build)
        run(CMAKE, "--install", build, "--prefix", cls.builder / "installed")
        shutil.move(cls.builder / "installed", cls.tree)

        run(CPACK, cwd=build)
        (archive,) = build.glob("spvb-*.tar.gz")
        run(CMAKE, "-E", "tar", "xf", archive, cwd=home)
        (cls.archived,) = home.glob("spvb-*")

        # As a distribution does it, with packages that stay.
        options = ["-U*_DIR", "-DSPVB_BUNDLE=OFF", f"-DCMAKE_PREFIX_PATH={PACKAGES};{HEADERS}"]
        run(CMAKE, build, *options, "-DCMAKE_INSTALL_PREFIX=/unbundled")
        run(CMAKE, "--build", build)
        run(CMAKE, "--install", build, environment={"DESTDIR": str(home)})
        shutil.rmtree(checkout)

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def assert_works(self, spvb: str | Path, **environment: str) -> None:
        hlsl, glsl = SHADERS / "scene/sky.frag.hlsl", SHADERS / "post/screen.vert"
        jobs: list[list[str | Path]] = [
            ["compile", hlsl],
            ["compile", "-O", hlsl],
            ["compile", "-O", glsl],
            ["glslang", "-V", glsl],
        ]
        for job in jobs:
            run(spvb, *job, "-o", "out.spv", cwd=self.folder, environment=environment)
            self.assertEqual((self.folder / "out.spv").read_bytes()[:4], b"\x03\x02\x23\x07")
            (self.folder / "out.spv").unlink()
        goldens = ["golden", str(SHADERS), "--results", str(self.folder / "goldens")]
        run(spvb, *goldens, "--filter", "screen.vert", "--update", environment=environment)

    def test_the_program_works(self) -> None:
        for tree in (self.tree, self.archived, self.unbundled):
            with self.subTest(tree.name):
                self.assert_works(tree / "bin/spvb")

    def test_it_starts_through_a_link_on_the_path(self) -> None:
        (self.folder / "spvb").symlink_to(self.tree / "bin/spvb")
        self.assert_works("spvb", PATH=str(self.folder))

    def test_it_stands_in_for_other_tools(self) -> None:
        path = {"PATH": str(self.archived / "libexec/spvb")}
        hlsl = ["-spirv", "-T", "ps_6_0", str(SHADERS / "scene/sky.frag.hlsl")]
        run("dxc", *hlsl, "-Fo", "dxc.spv", cwd=self.folder, environment=path)
        for name in ("glslang", "glslangValidator"):
            glsl = SHADERS / "post/screen.vert"
            run(name, "-V", glsl, "-o", f"{name}.spv", cwd=self.folder, environment=path)
        self.assertEqual(files_in(self.folder), ["dxc.spv", "glslang.spv", "glslangValidator.spv"])
        self.assertEqual(files_in(self.archived / "bin"), ["spvb"])

    def test_other_libraries_on_the_search_path_are_not_taken(self) -> None:
        for name in files_in(self.tree / "lib/spvb/lib"):
            run(CC, "-shared", "-x", "c", "/dev/null", "-o", self.folder / name)
        self.assert_works(self.tree / "bin/spvb", LD_LIBRARY_PATH=str(self.folder))

    def test_only_the_c_library_comes_from_the_system(self) -> None:
        found = re.findall(r"=> (.*) \(0x", run("ldd", self.tree / "lib/spvb/bin/glslang"))
        outside = {Path(path).name.split(".")[0] for path in found if str(self.tree) not in path}
        self.assertLessEqual(outside, {"libc", "libm", "libdl", "librt", "libpthread"})
        self.assertNotRegex(run("readelf", "--dynamic", self.tree / "bin/spvb"), "RPATH|RUNPATH")

    def test_a_program_without_its_bundle_says_so(self) -> None:
        spvb = shutil.copy(self.tree / "bin/spvb", self.folder)
        job = ["compile", str(SHADERS / "scene/sky.frag.hlsl"), "-o", "/dev/null"]
        self.assertIn("lib/spvb", run(spvb, *job, fails=True))
        self.assertIn("lib/spvb", run(spvb, "glslang", "--version", fails=True))
        run(spvb, *job, "--no-validate")

    def test_libdxcompiler_works_in_place_through_a_link_and_alone(self) -> None:
        installed = self.archived / "lib/spvb/libdxcompiler.so"
        link, copy = self.folder / "link.so", shutil.copy(installed, self.folder)
        link.symlink_to(installed)
        for library, validates in ((installed, True), (link, True), (copy, False)):
            loaded = run(CLIENT, library, "check", environment={"LD_DEBUG": "files"})
            self.assertEqual("libspvb-tools.so" in loaded, validates)

    def test_the_functions_work_after_find_package_in_a_sibling_folder(self) -> None:
        shader = SHADERS / "post/screen.vert"
        write(self.folder / "CMakeLists.txt", SIBLINGS_PROJECT)
        write(self.folder / "external/CMakeLists.txt", "find_package(spvb REQUIRED)")
        write(self.folder / "shaders/CMakeLists.txt", SIBLING_FUNCTIONS)
        shutil.copy(shader, self.folder / "shaders")
        run(CMAKE, "-B", "build", f"-DCMAKE_PREFIX_PATH={self.tree}", cwd=self.folder)
        self.assertEqual(compiled(self.folder / "build"), ["screen.vert"])
        run(CMAKE, "--build", self.folder / "build", "--target", "goldens_update")
        run(CTEST, "--no-tests=error", cwd=self.folder / "build")

    def test_no_file_names_the_build_machine(self) -> None:
        self.assertEqual(files_in(self.tree), files_in(self.archived))
        for name in files_in(self.tree):
            for folder in (self.builder, PACKAGES):
                self.assertFalse(bytes(folder) in (self.tree / name).read_bytes(), name)

    def test_what_is_bundled_has_its_licence(self) -> None:
        licenses = {
            "dxcompiler": ("LICENSE", (ROOT / "LICENSE").read_text()),
            "glsl": ("glslang/LICENSE.txt", "3-Clause BSD"),
            "limits": ("glslang/LICENSE.txt", "3-Clause BSD"),
            "tools": ("spirv-tools/LICENSE", "Apache License"),
            "stdc++": ("gcc/COPYING3", "GENERAL PUBLIC LICENSE"),
            "gcc_s": ("gcc/COPYING.RUNTIME", "RUNTIME LIBRARY EXCEPTION"),
            "khronos": ("spirv-headers/LICENSE", "Permission is hereby granted"),
        }
        for name in [*files_in(self.archived / "lib/spvb"), "include/spvb/khronos"]:
            ((file, words),) = (license for part, license in licenses.items() if part in name)
            self.assertIn(words, (self.archived / "share/licenses/spvb" / file).read_text())

    def test_a_distribution_gets_no_file_of_another_project(self) -> None:
        foreign = re.compile("^lib/spvb/.*/|khronos|licenses/spvb/.*/")
        self.assertEqual(list(filter(foreign.search, files_in(self.unbundled))), [])

    def test_the_libraries_export_the_public_api_and_nothing_else(self) -> None:
        declared: dict[str, set[str]] = {"spvb": set(), "spvb_hlsl": set(), "spvb_glue": set()}
        for header in (self.tree / "include/spvb").glob("*.h"):
            names = re.findall(r"^SPVB_API[^(]*?(\w+)\(", header.read_text(), re.M)
            library = "glue" if header.stem == "compile" else header.stem
            declared.get(f"spvb_{library}", declared["spvb"]).update(names)
        emitters = (self.tree / "include/spvb/ops.h").read_text()
        only_shared = {"spvb": set(re.findall(r"^SPVB_EMITTER \w+ (\w+)\(", emitters, re.M))}
        self.assertIn("spvb_op_glsl_sqrt", only_shared["spvb"])
        for library, public in declared.items():
            with self.subTest(library):
                shared = public | only_shared.get(library, set())
                self.assertEqual(exports_of(self.tree / f"lib/lib{library}.a"), public)
                self.assertEqual(exports_of(self.tree / f"lib/lib{library}.so"), shared)
                dynamic = run("readelf", "--dynamic", self.tree / f"lib/lib{library}.so")
                self.assertIn(f"soname: [lib{library}.so.0]", dynamic)

    def test_there_is_one_copy_of_the_builder(self) -> None:
        for library in ("libspvb_hlsl.so", "libspvb_glue.so"):
            listing = run("nm", "--defined-only", self.tree / "lib" / library)
            names = {name for name in listing.split() if not name.startswith("spvb_op_")}  # Inline.
            self.assertEqual(names & exports_of(self.tree / "lib/libspvb.so"), set())

    def configure_user(self, *options: str, fails: bool = False) -> str:
        write(self.folder / "CMakeLists.txt", USER_PROJECT)
        return run(CMAKE, "-B", "build", *options, cwd=self.folder, fails=fails)

    def test_find_package(self) -> None:
        for prefixes in (str(self.tree), f"{self.unbundled};{PACKAGES};{HEADERS}"):
            for is_shared in (False, True):
                with self.subTest(prefixes, is_shared=is_shared):
                    self.configure_user(
                        f"-DCMAKE_PREFIX_PATH={prefixes}", f"-DSPVB_SHARED_LIBS={is_shared}"
                    )
                    build = self.folder / "build"
                    run(CMAKE, "--build", build)
                    self.assertEqual(run(build / "user", environment={}), ALL_VALID)
                    self.assertEqual(run(build / "host", environment={}), ALL_VALID)
                    self.assertEqual("libspvb.so" in run("ldd", build / "user"), is_shared)
                    shutil.rmtree(build)

    def test_find_package_minds_the_version(self) -> None:
        output = self.configure_user(f"-DCMAKE_PREFIX_PATH={self.tree}", "-DVERSION=99", fails=True)
        self.assertIn("considered but not accepted", output)

    def test_pkg_config(self) -> None:
        search = {**ENVIRONMENT, "PKG_CONFIG_LIBDIR": str(self.tree / "lib/pkgconfig")}
        for kind, options in (("static", ["--static"]), ("dynamic", [])):
            with self.subTest(kind):
                query = ["pkg-config", "--cflags", "--libs", *options, "spvb-glue"]
                flags = shlex.split(run(*query, environment=search))
                program = self.folder / kind
                run(CC, USER, f"-Wl,-B{kind}", *flags, "-Wl,-Bdynamic", "-o", program)
                self.assertEqual(run(program, environment={}), ALL_VALID)
                self.assertEqual("libspvb.so" in run("ldd", program), kind == "dynamic")

    def test_the_manual_and_completion_are_where_they_are_looked_for(self) -> None:
        path = {"PATH": f"{self.tree}/bin:{os.defpath}"}
        self.assertIn("--target-env", run("man", "spvb", environment=path))
        for shell, name in {
            "bash": "bash-completion/completions/spvb",
            "zsh": "zsh/site-functions/_spvb",
            "fish": "fish/vendor_completions.d/spvb.fish",
        }.items():
            script = run(self.tree / "bin/spvb", "--completion", shell)
            self.assertEqual((self.tree / "share" / name).read_text(), script)

    def test_no_link_in_the_docs_is_dead(self) -> None:
        pages = list((self.tree / "share/doc/spvb").rglob("*.md"))
        self.assertIn("builder.md", [page.name for page in pages])
        for page in pages:
            for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose_of(page)):
                with self.subTest(page.name, file=file, anchor=anchor):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_examples_of_the_builder(self) -> None:
        examples, build = self.tree / "share/doc/spvb/examples", self.folder / "build"
        run(CMAKE, "-S", examples, "-B", build, f"-DCMAKE_PREFIX_PATH={self.tree}")
        run(CMAKE, "--build", build)
        jobs: list[list[str | Path]] = [
            [build / "textured"],
            [build / "tiny", examples / "primes.tiny"],
            [sys.executable, examples / "roots.py", self.tree / "lib/libspvb.so"],
        ]
        for job in jobs:
            run(*job, self.folder / "out.spv")
            run(self.tree / "bin/spvb", "postprocess", self.folder / "out.spv", "-o", "/dev/null")
            (self.folder / "out.spv").unlink()

    def test_the_example_project(self) -> None:
        project, build = self.folder / "my project", self.folder / "my build"
        shutil.copytree(self.archived / "share/doc/spvb/examples/project", project)
        run(CMAKE, "-S", project, "-B", build, f"-DCMAKE_PREFIX_PATH={self.archived}")
        self.assertEqual(len(compiled(build)), 9)
        self.assertRegex(run(build / "viewer"), r"^histogram.comp: SPIR-V 1.0, \d+ bytes")
        run(CTEST, "--no-tests=error", cwd=build)

        edit(project / "shaders/include/luminance.glsl", "0.6875", "0.75")
        self.assertEqual(
            compiled(build), ["shaders/post/histogram.comp", "shaders/post/tonemap.frag"]
        )
        failure = run(CTEST, "--output-on-failure", cwd=build, fails=True)
        self.assertRegex(failure, r"\n-.*OpConstant %float 0.6875\n")
        self.assertRegex(failure, r"\n\+.*OpConstant %float 0.75\n")
        run(CMAKE, "--build", build, "--target", "goldens_update")
        run(CTEST, cwd=build)
