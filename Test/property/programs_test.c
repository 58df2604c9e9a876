/* The builder's upper layer: nested control flow, functions, locals, places and every layout. */
#include "property/property.h"

int main(int argument_count, char **arguments)
{
    static const test_profile programs = {.targets = {"vulkan1.2"},
                                          .default_count = 120,
                                          .statements = 12,
                                          .control_chance = 45,
                                          .aggregate_chance = 25,
                                          .other_width_chance = 10};

    return check_programs(&programs, argument_count, arguments);
}
