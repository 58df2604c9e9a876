// args: -T cs_6_0
// reject: a bit-field of 'uint' has from 1 to 32 bits
struct Padded { uint : 0; uint named : 0; };
