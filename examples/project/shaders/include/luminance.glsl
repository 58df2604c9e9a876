float luminance(vec3 colour) {
    return dot(colour, vec3(0.25, 0.6875, 0.0625));
}
