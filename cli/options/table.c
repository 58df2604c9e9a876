#include "cli/options/table.h"

#include "cli/options/options.h"

static const option_choice frontends[] = {
    {"glslang", SPVB_FRONTEND_GLSLANG}, {"native", SPVB_FRONTEND_NATIVE}, {NULL, 0}};
static const option_choice hlsl_versions[] = {{"2016", 2016}, {"2017", 2017}, {"2018", 2018},
                                              {"2021", 2021}, {"202x", 2029}, {NULL, 0}};

#define FIELD(member) .field = offsetof(command_options, member)
#define SETS(member, number) .kind = OPTION_SWITCH, .constant = (number), FIELD(member)
#define NAMES(member) .kind = OPTION_TEXT, FIELD(member)
#define NAMES_FILE(member) NAMES(member), .value_is = VALUE_FILE
#define NAMES_PATH(member) NAMES(member), .value_is = VALUE_FILE | VALUE_FOLDER
#define MAY_NAME(member) .kind = OPTION_OPTIONAL_TEXT, FIELD(member)
#define MAY_NAME_FILE(member) MAY_NAME(member), .value_is = VALUE_FILE
#define MAY_NAME_PATH(member) MAY_NAME(member), .value_is = VALUE_FILE | VALUE_FOLDER
#define ADDS_TO(member) .kind = OPTION_LIST, FIELD(member)
#define ADDS_FOLDER_TO(member) ADDS_TO(member), .value_is = VALUE_FOLDER
#define COUNTS(member) .kind = OPTION_NUMBER, FIELD(member)
#define PICKS(member, list) .kind = OPTION_CHOICE, FIELD(member), .choices = (list)

enum {
    COMPILE = COMMAND_COMPILE,
    TRANSLATE = COMMAND_COMPILE | COMMAND_POSTPROCESS,
    WRITE = TRANSLATE | COMMAND_GLSLANG,
    EVERY = WRITE | COMMAND_GOLDEN
};

/* clang-format off */
const option_row option_table[] = {
    {"-o", "OUT", TRANSLATE,
     "the output file or folder; - is standard output", NAMES_PATH(output)},
    {"-S", "STAGE", COMPILE,
     "vert, frag, comp, ...; by default the file's suffix", NAMES(stage)},
    {"-T", "PROFILE", COMPILE,
     "the source is HLSL, for vs_6_0, ps_6_0, cs_6_0, lib_6_3, ...", NAMES(profile)},
    {"-E", "NAME", COMPILE,
     "the entry point; by default main", MAY_NAME(entry_point)},
    {"-I", "DIR", COMPILE,
     "look for includes in this folder too", ADDS_FOLDER_TO(include_folders)},
    {"-D", "NAME[=VALUE]", COMPILE,
     "define a macro; by default as 1", ADDS_TO(defines)},
    {"-g", NULL, COMPILE,
     "keep the source text and line numbers", SETS(debug_info, true)},
    {"-O", NULL, COMPILE,
     "optimize for speed", SETS(optimizer_goals, SPVB_OPTIMIZE_SPEED)},
    {"-Os", NULL, COMPILE,
     "optimize for size", SETS(optimizer_goals, SPVB_OPTIMIZE_SIZE)},
    {"--frontend", "NAME", COMPILE,
     "native, as by default for HLSL, or glslang", PICKS(frontend, frontends)},
    {"-HV", "YEAR", COMPILE,
     "the version of HLSL: 2016 to 2018, 2021 or 202x", PICKS(hlsl_version, hlsl_versions)},
    {"--target-env", "ENV", TRANSLATE,
     "vulkan1.3, vulkan1.1spv1.4, spv1.5, opengl4.5, ...", NAMES(target_env)},
    {"--allow-extension", "NAME", TRANSLATE,
     "keep an opt-in extension where the code uses it", ADDS_TO(allowed_extensions)},
    {"--deny-extension", "NAME", TRANSLATE,
     "do without an extension, or refuse the input", ADDS_TO(denied_extensions)},
    {"--passes", "LIST", COMMAND_POSTPROCESS,
     "run only these passes, with commas between them", NAMES(passes)},
    {"--report", NULL, WRITE,
     "say on standard error what each pass changed", SETS(report, true)},
    {"--no-validate", NULL, WRITE,
     "write the module without validating it", SETS(skips_validation, true)},
    {"--no-cap", NULL, WRITE,
     "let glslang and SPIRV-Tools take any time and memory", SETS(lifts_cap, true)},
    {"-j", "N", TRANSLATE | COMMAND_GOLDEN,
     "work on N inputs at once; by default, or for 0, one per processor", COUNTS(jobs)},
    {"--depfile", "FILE", COMPILE,
     "write what the outputs depend on, for Make or Ninja", NAMES_FILE(depfile)},
    {"-MP", NULL, COMPILE,
     "add an empty rule for each include, as Make needs", SETS(adds_empty_rules, true)},
    {"-ffile-prefix-map=", "OLD=NEW", COMPILE,
     "in debug info, start paths with NEW in place of OLD", ADDS_TO(prefix_maps)},
    {"-Fo", "OUT", COMPILE,
     "DXC's spelling of -o", MAY_NAME_PATH(output)},
    {"-Fc", "FILE", COMPILE,
     "write the module as assembly, beside OUT or in its place", MAY_NAME_FILE(listing)},
    {"-Fh", "FILE", COMPILE,
     "write the module as a C header, beside OUT or in its place", MAY_NAME_FILE(header)},
    {"-Vn", "NAME", COMPILE,
     "the array in that header; by default g_ and the entry point", MAY_NAME(array_name)},
    {"-Fe", "FILE", COMPILE,
     "write warnings and errors there, not to standard error", MAY_NAME_FILE(message_file)},
    {"-MF", "FILE", COMPILE,
     "DXC's spelling of --depfile", MAY_NAME_FILE(depfile)},
    {"-MD", NULL, COMPILE,
     "write a depfile; without -MF, beside the input as NAME.d", SETS(writes_depfile, true)},
    {"-M", NULL, COMPILE,
     "write only the depfile; by default to standard output", SETS(only_lists_sources, true)},
    {"-P", NULL, COMPILE,
     "only preprocess HLSL; by default to standard output", SETS(only_preprocesses, true)},
    {"-Fi", "OUT", COMPILE,
     "DXC's spelling of -o with -P, and ignored without it", MAY_NAME_PATH(text_output)},
    {"-Po", "OUT", COMPILE, NULL, NAMES_PATH(legacy_text_output)},
    {"-H", NULL, COMPILE,
     "list the includes on standard output; also -Vi", SETS(lists_includes, true)},
    {"-Vi", NULL, COMPILE, NULL, SETS(lists_includes, true)},
    {"-Od", NULL, COMPILE,
     "do not optimize, as by default; also -O0", SETS(optimizer_goals, SPVB_OPTIMIZE_NOTHING)},
    {"-O0", NULL, COMPILE, NULL, SETS(optimizer_goals, SPVB_OPTIMIZE_NOTHING)},
    {"-O1", NULL, COMPILE, NULL, SETS(optimizer_goals, SPVB_OPTIMIZE_SPEED)},
    {"-O2", NULL, COMPILE, NULL, SETS(optimizer_goals, SPVB_OPTIMIZE_SPEED)},
    {"-O3", NULL, COMPILE,
     "DXC's spelling of -O; also -O1 and -O2", SETS(optimizer_goals, SPVB_OPTIMIZE_SPEED)},
    {"-Vd", NULL, COMPILE,
     "DXC's spelling of --no-validate", SETS(skips_validation, true)},
    {"-fspv-target-env=", "ENV", COMPILE,
     "DXC's spelling of --target-env", NAMES(target_env)},
    {"-spirv", NULL, COMPILE,
     "DXC's flag for SPIR-V, which is all that spvb writes", SETS(asks_for_spirv, true)},
    {"--update", NULL, COMMAND_GOLDEN,
     "store the new results, and remove those without an input", SETS(update, true)},
    {"--filter", "PATTERN", COMMAND_GOLDEN,
     "run only the inputs whose names match; may be repeated", ADDS_TO(filters)},
    {"--junit", "FILE", COMMAND_GOLDEN,
     "write a JUnit report", NAMES_FILE(junit)},
    {"--help", NULL, EVERY,
     "print this text", SETS(help, true)},
    {0},
};
/* clang-format on */
