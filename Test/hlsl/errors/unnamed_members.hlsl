// args: -T cs_6_0
// reject:
struct Padded { uint low : 3; uint : 0; };

