"""FetchContent and add_subdirectory give the targets and functions, and leave the parent alone."""

import shutil
import unittest
from pathlib import Path

from support import (
    CMAKE,
    CTEST,
    ROOT,
    cheap_build_options,
    class_folder,
    copy_checkout,
    edit,
    files_in,
    run,
)

FETCH = """include(FetchContent)
FetchContent_Declare(spvb GIT_REPOSITORY "{url}" GIT_TAG main)
FetchContent_MakeAvailable(spvb)
"""

# The folders are FetchContent's, so that spvb is compiled once for both.
ADD = """add_subdirectory("${CMAKE_BINARY_DIR}/_deps/spvb-src" _deps/spvb-build EXCLUDE_FROM_ALL)
"""

PARENT = f"""
add_executable(user "{Path(__file__).with_name("user.c")}")
target_link_libraries(user PRIVATE spvb::glue)
install(TARGETS user)
"""


class Subproject(unittest.TestCase):
    def test_fetch_content_and_add_subdirectory(self) -> None:
        folder = class_folder(type(self))
        repository, project, build = folder / "spvb", folder / "my project", folder / "my build"
        copy_checkout(repository)
        git = [
            "git",
            "-C",
            str(repository),
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@invalid",
        ]
        run(*git, "init", "--initial-branch=main")
        run(*git, "add", ".")
        run(*git, "commit", "--no-gpg-sign", "--message=All")

        shutil.copytree(ROOT / "examples/project", project)
        fetch = FETCH.format(url=repository.as_uri())
        edit(project / "CMakeLists.txt", "find_package(spvb 0.2 REQUIRED)\n", fetch + PARENT)
        parent_options = ["-DBUILD_TESTING=ON", "-DBUILD_SHARED_LIBS=ON"]
        run(CMAKE, "-S", project, "-B", build, *parent_options, *cheap_build_options(folder))
        self.check(folder, build)

        edit(project / "CMakeLists.txt", fetch, ADD)
        run(CMAKE, build)
        (build / "_deps/spvb-build/spvb").unlink()
        self.check(folder, build)

    def check(self, folder: Path, build: Path) -> None:
        run(CMAKE, "--build", build)
        self.assertEqual(run(build / "user", environment={}), "a.comp: valid\nb.hlsl: valid\n")
        self.assertIn("SPIR-V 1.0", run(build / "viewer"))
        self.assertIn("0 tests failed out of 1\n", run(CTEST, cwd=build))

        self.assertEqual(
            (folder / "requests").read_text(),
            "spirv-headers\nspirv-tools glslang libvulkan-headers\n",
        )
        made = {path.name for path in (build / "_deps/spvb-build").iterdir()}
        self.assertEqual(made & {"Test", "examples", "bench", "staged"}, set())
        self.assertEqual(run("git", "-C", build / "_deps/spvb-src", "status", "--porcelain"), "")
        self.assertIn("\nCMAKE_BUILD_TYPE:STRING=\n", (build / "CMakeCache.txt").read_text())
        self.assertEqual(list(build.glob("CPack*")) + list(build.glob("compile_commands*")), [])

        run(CMAKE, "--install", build, "--prefix", folder / "installed")
        self.assertEqual(files_in(folder / "installed"), ["bin/user"])
