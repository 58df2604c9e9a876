// args: -T cs_6_0
// reject:
struct Box {
    int x
    int y;
};

int first(int a) {
    int b = a + ;
    if (a > 1 { return 2; }
    return (a * 2;
}

float second(float a, ) { return a; }

[numthreads(1, 1, 1)]
void main() {
    int list[2] = { 1 2 };
    int n = 12abc;
    for (int i = 0; i < 2) {}
    list[0] = first(1)
    undeclared = 1;
    also_undeclared = 1;
}
