cmake_minimum_required(VERSION 3.21)
project(spvb VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
add_compile_options(-Wall -Wextra)

find_package(SPIRV-Headers REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_subdirectory(builder)
