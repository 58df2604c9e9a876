/* The passes, in combination: any vector and matrix, selects of aggregates, freeze and poison. */
#include "property/property.h"

int main(int argument_count, char **arguments)
{
    /* SPIR-V 1.0, 1.3 and 1.6. */
    static const test_profile relaxed = {.targets = {"vulkan1.0", "vulkan1.1", "vulkan1.3"},
                                         .default_count = 220,
                                         .statements = 3,
                                         .control_chance = 25,
                                         .aggregate_chance = 25,
                                         .other_width_chance = 20,
                                         .is_relaxed = true};

    return check_programs(&relaxed, argument_count, arguments);
}
