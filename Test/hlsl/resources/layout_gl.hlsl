// Each word of the input is its own index, so a member reads as its offset in words.
// args: -T cs_6_0 --target-env vulkan1.1 -fvk-use-gl-layout
// input: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
// input: 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47
// expect: 0 4 8 12 13 14
#include "layout.hlsli"
