# Cross-builds for 64-bit Windows: cmake -S . -B build-windows --toolchain cmake/mingw-w64.cmake

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)

# So that a program needs none of the compiler's DLLs.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)

# No root confines the search for packages: SPIRV-Headers is only text, so the host's will do.
