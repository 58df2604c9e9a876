/* Writes the module of docs/builder.md to standard output, for compilers_test.py. */
#include "tutorial.inc"

int main(void)
{
    return !write_shader(stdout);
}
