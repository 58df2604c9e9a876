// An array that is returned needs a length.
// args: -T cs_6_0
// reject: a function cannot be 'float\[\]'
typedef float Numbers[];
Numbers pair() { float two[2] = {1, 2}; return two; }

[numthreads(1, 1, 1)]
void main() { pair(); }
