// args: -T cs_6_0
// reject: 3:23: error: a field cannot be 'string'
struct Label { string text; };

[numthreads(1, 1, 1)]
void main() {}
