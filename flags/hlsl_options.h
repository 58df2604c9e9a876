/* The options of the HLSL frontend: what flags set, and what follows from that. */
#ifndef SPVB_FLAGS_HLSL_OPTIONS_H
#define SPVB_FLAGS_HLSL_OPTIONS_H

#include "support/array.h"

#include <spvb/debug.h>

typedef enum hlsl_stage {
    HLSL_STAGE_VERTEX,
    HLSL_STAGE_HULL,
    HLSL_STAGE_DOMAIN,
    HLSL_STAGE_GEOMETRY,
    HLSL_STAGE_PIXEL,
    HLSL_STAGE_COMPUTE,
    HLSL_STAGE_AMPLIFICATION,
    HLSL_STAGE_MESH,
    HLSL_STAGE_RAY_GENERATION,
    HLSL_STAGE_INTERSECTION,
    HLSL_STAGE_ANY_HIT,
    HLSL_STAGE_CLOSEST_HIT,
    HLSL_STAGE_MISS,
    HLSL_STAGE_CALLABLE,
    HLSL_STAGE_LIBRARY, /* Each [shader("...")] function is an entry point. */
} hlsl_stage;

enum {
    HLSL_VERSION_202X = 2029,
};

/* SPIR-V versions, as in the header of a module. */
enum {
    HLSL_SPIRV_1_1 = 0x10100,
    HLSL_SPIRV_1_3 = 0x10300,
    HLSL_SPIRV_1_4 = 0x10400,
    HLSL_SPIRV_1_5 = 0x10500,
    HLSL_SPIRV_1_6 = 0x10600,
};

typedef enum hlsl_layout_rules {
    HLSL_LAYOUT_DEFAULT,
    HLSL_LAYOUT_DIRECTX,
    HLSL_LAYOUT_OPENGL,
    HLSL_LAYOUT_SCALAR,
} hlsl_layout_rules;

/* In place of a register space: every one. */
#define HLSL_ALL_SPACES UINT32_MAX

/* -fvk-b-shift, -fvk-s-shift, -fvk-t-shift or -fvk-u-shift. */
typedef struct hlsl_register_shift {
    char letter;
    int32_t amount;
    uint32_t space;
} hlsl_register_shift;

typedef struct hlsl_binding {
    bool is_given;
    uint32_t binding;
    uint32_t set;
} hlsl_binding;

/* -fvk-bind-register. */
typedef struct hlsl_register_binding {
    char letter;
    uint32_t number;
    uint32_t space;
    hlsl_binding to;
} hlsl_register_binding;

typedef enum hlsl_denormals {
    HLSL_DENORMALS_ANY,
    HLSL_DENORMALS_PRESERVED,
    HLSL_DENORMALS_FLUSHED,
} hlsl_denormals;

/* -fdiagnostics-format. */
typedef enum hlsl_message_format {
    HLSL_FORMAT_CLANG,
    HLSL_FORMAT_MSVC,
    HLSL_FORMAT_VI,
} hlsl_message_format;

/* -fspv-debug. */
enum {
    HLSL_DEBUG_LINES = 1 << 0,
    HLSL_DEBUG_SOURCE = 1 << 1,
    HLSL_DEBUG_FULL = 1 << 2,
    HLSL_DEBUG_TOOL = 1 << 3,
};

/* The effects that a rule can have on its group of warnings, as bits. */
enum {
    HLSL_RULE_ENABLES = 1 << 0, /* -WGROUP */
    HLSL_RULE_HIDES = 1 << 1,   /* -Wno-GROUP */
    HLSL_RULE_FAILS = 1 << 2,   /* -Werror=GROUP */
    HLSL_RULE_DEMOTES = 1 << 3, /* -Wno-error=GROUP: undoes an earlier HLSL_RULE_FAILS. */
    HLSL_RULE_EXEMPTS = 1 << 4, /* -WX leaves the group a warning, until the group's next rule. */
};

/* One -W flag or `#pragma dxc diagnostic`. Rules form an immutable list, newest first, so one
 * pointer captures the whole state at a position. */
typedef struct hlsl_warning_rule {
    const char *group;
    uint32_t effects;
    const struct hlsl_warning_rule *before;
} hlsl_warning_rule;

typedef struct hlsl_options {
    /* No flag sets these. frontend-hlsl/options.c derives them from the rest of the request. */
    hlsl_stage stage;
    bool lacks_stage;      /* Only preprocessing can do without. */
    uint32_t shader_model; /* 60 + the minor version: 62 for 6.2, and 70 for 6.10. */
    uint32_t version;      /* Of HLSL: 2016, 2017, 2018, 2021 or HLSL_VERSION_202X. */
    const char *entry_point;
    const char *target_env; /* As spirv-val spells it. */
    uint32_t spirv_version; /* Such as HLSL_SPIRV_1_3. */
    spvb_debug_level debug_level;
    bool embeds_source;
    hlsl_message_format message_format;
    bool has_colour;

    const char *profile;
    spvb_string_array defines;
    spvb_string_array include_folders;
    const char *entry_point_rename; /* -fspv-entrypoint-name, or NULL. */
    spvb_string_array extensions;   /* -fspv-extension. If there are none, any may be used. */
    uint32_t debug_parts;           /* Bits such as HLSL_DEBUG_LINES. */

    bool has_16bit_types;
    bool is_row_major;   /* -Zpr */
    bool is_ieee_strict; /* -Gis */
    bool has_finite_math;
    uint32_t denormals;          /* An hlsl_denormals. */
    bool expands_before_pasting; /* -flegacy-macro-expansion */
    bool ignores_line_directives;
    bool lacks_spirv_macros;

    bool has_wx;
    bool has_werror; /* It acts as -WX does, but -Wno-error undoes it. */
    bool hides_warnings;
    uint32_t glslang_error_limit; /* -ferror-limit, or 0. */
    const hlsl_warning_rule *warning_rules;
    const char *message_format_name; /* -fdiagnostics-format, or NULL. */

    hlsl_layout_rules layout_rules;
    bool has_legacy_buffer_matrix_order;
    bool has_unknown_image_format;
    SPVB_ARRAY(hlsl_register_shift) shifts;
    bool shifts_automatic_bindings;
    SPVB_ARRAY(hlsl_register_binding) register_bindings; /* From the last flag to the first. */
    hlsl_binding globals;
    hlsl_binding resource_heap;
    hlsl_binding sampler_heap;
    hlsl_binding counter_heap;
    bool has_descriptor_heap; /* -fspv-use-descriptor-heap */
    uint32_t default_space;   /* -auto-binding-space */
    bool flattens_resource_arrays;
    bool preserves_bindings;

    bool preserves_interface;
    bool orders_stage_io_by_name; /* -fvk-stage-io-order=alpha */
    bool packs_signatures;        /* -pack-optimized */
    bool inverts_y;
    bool has_directx_position_w;
    bool has_nonzero_base_vertex;
    bool has_nonzero_base_instance;
    bool has_maximal_reconvergence;
    bool reflects;

    const char *optimizer_passes; /* -Oconfig, or NULL. */
    bool reduces_loads;
} hlsl_options;

#endif
