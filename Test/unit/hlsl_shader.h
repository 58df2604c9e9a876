/* What the tests of the HLSL library share: a shader made of strings, and files in memory. */
#ifndef SPVB_TEST_UNIT_HLSL_SHADER_H
#define SPVB_TEST_UNIT_HLSL_SHADER_H

#include <spvb/hlsl.h>

/* A list of these ends in one with no path. */
typedef struct memory_file {
    const char *path;
    const char *text;
    unsigned read_count;
} memory_file;

/* The compute shader "main.hlsl". `files` may be NULL. */
spvb_shader hlsl_shader(const char *text, memory_file *files);

/* `count` copies of `text`, in the test's arena. */
const char *repeated(const char *text, size_t count);

#endif
