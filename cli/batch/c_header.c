#include "cli/batch/c_header.h"

#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"

enum {
    BYTES_PER_LINE = 16
};

/* The keywords of C23 and C++20, and "main". */
static const char taken_names[] =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if inline int long main mutable namespace new noexcept not "
    "not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "restrict return short signed sizeof static static_assert static_cast struct switch template "
    "this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned "
    "using virtual void volatile wchar_t while xor xor_eq "
    "_Alignas _Alignof _Atomic _BitInt _Bool _Complex _Decimal32 _Decimal64 _Decimal128 _Generic "
    "_Imaginary _Noreturn _Pragma _Static_assert _Thread_local ";

/* Not alignas, which could not follow a "static" that the user writes before the #include. */
static const char alignment[] = "#if defined(_MSC_VER)\n"
                                "__declspec(align(4))\n"
                                "#elif defined(__GNUC__)\n"
                                "__attribute__((aligned(4)))\n"
                                "#endif\n";

static bool is_taken(const char *name)
{
    size_t length = strlen(name);

    for (const char *list = taken_names; *list; list = strchr(list, ' ') + 1) {
        if (strncmp(list, name, length) == 0 && list[length] == ' ') {
            return true;
        }
    }
    return false;
}

bool is_c_variable_name(const char *name)
{
    return *name && !strchr("0123456789", *name) && !name[strspn(name, NAME_CHARACTERS)] &&
           !is_taken(name);
}

const char *default_array_name(spvb_arena *arena, const char *entry_point)
{
    spvb_text name = {0};

    spvb_text_print(arena, &name, "g_");
    for (const char *next = entry_point; *next; next++) {
        spvb_text_append(arena, &name, strchr(NAME_CHARACTERS, *next) ? next : "_", 1);
    }
    return name.items;
}

void print_c_header(spvb_arena *arena, spvb_text *text, const char *name, spvb_words words)
{
    static const char digits[] = "0123456789abcdef";
    const unsigned char *bytes = (const unsigned char *)words.data;

    spvb_text_print(arena, text, "/* SPIR-V, written by spvb. */\n%sconst unsigned char %s[] = {",
                    alignment, name);
    for (size_t i = 0; i < words.count * sizeof *words.data; i++) {
        const char item[] = {' ', '0', 'x', digits[bytes[i] >> 4], digits[bytes[i] & 0xf], ','};
        if (i % BYTES_PER_LINE == 0) {
            spvb_text_append(arena, text, "\n ", 2);
        }
        spvb_text_append(arena, text, item, sizeof item);
    }
    spvb_text_print(arena, text, "\n};\n");
}
