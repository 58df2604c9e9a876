// args: -T lib_6_3
// reject:
export float half_of(float x) { return x / 2; }
