// An exact match is no better among many overloads than among few.
// args: -T cs_6_0
// reject: 20:5: error: the call of 'pick' with \(float\) is ambiguous
// reject: 21:5: error: the call of 'pick' with \(int\) is ambiguous
void pick(float x, int y = 0) {}
void pick(float x) {}
void pick(inout int x) {}
void pick(int x) {}

#define ONE(n) struct Filler##n { int x; }; void pick(Filler##n f) {}
#define FOUR(n) ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3)
#define SIXTEEN(n) FOUR(n##0) FOUR(n##1) FOUR(n##2) FOUR(n##3)
SIXTEEN(0) SIXTEEN(1) SIXTEEN(2)

[numthreads(1, 1, 1)]
void main()
{
    float real = 0;
    int whole = 0;
    pick(real);
    pick(whole);
}
