#pragma once

static const float AMBIENT = 0.125;

float diffuse(float3 normal, float3 to_light)
{
    return AMBIENT + saturate(dot(normal, to_light));
}
