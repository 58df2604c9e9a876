/* A library that does nothing but lie in the bundle's folder, for locations.c to find. */
__attribute__((visibility("default"))) const char spvb_bundle_marker = 0;
