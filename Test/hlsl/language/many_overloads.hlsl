// A long list of overloads is searched through an index, with the same outcome.
// args: -T cs_6_0
// expect: 1 2 3 4 5 6 7 100 8 100 1 9 10 11 12 13
[[vk::binding(0)]] RWStructuredBuffer<int> Out;

struct Base { int x; };
struct Derived : Base {};
struct Shared { int x; };
struct Plain { int x; };
struct Stranger { int x; };

template <typename T> int pick(T t, float x) { return 100; }
int pick(Base b, float x) { return 1; }
int pick(Shared s, Base b, float x) { return 2; }
int pick(Shared s, Plain p, float x) { return 3; }
int pick(Plain p, float x, int y = 0) { return 4; }
int pick(float x, inout Plain p) { return 5; }
int pick(float x, float y, float z, Base b) { return 6; }
int pick(float x, float y, out Base b) { b.x = 0; return 7; }

enum Colour { RED };
enum Side { LEFT };
int pick(Colour c) { return 9; }
int pick(float x) { return 10; }
int pick(int a[2], float x, float y) { return 11; }
int pick(int a[2][2], float x, float y) { return 12; }
int pick(RWStructuredBuffer<int> b, float x, float y) { return 13; }
int pick(Base b, bool2 x, bool y, bool z, bool w) { return 1; }

#define ONE(n) struct Filler##n { int x; }; int pick(Filler##n f, float x) { return -1; }
#define FOUR(n) ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3)
#define SIXTEEN(n) FOUR(n##0) FOUR(n##1) FOUR(n##2) FOUR(n##3)
SIXTEEN(0) SIXTEEN(1) SIXTEEN(2)

struct Late { int x; };
int before() { return pick((Late)0, 1); }
int pick(Late l, float x) { return 8; }
SIXTEEN(3) SIXTEEN(4) SIXTEEN(5)

[numthreads(1, 1, 1)]
void main()
{
    Base base = { 0 };
    Plain plain = { 0 };
    Out[0] = pick(base, 1);
    Out[1] = pick((Shared)0, base, 1);
    Out[2] = pick((Shared)0, plain, 1);
    Out[3] = pick(plain, 1);
    Out[4] = pick(1, plain);
    Out[5] = pick(1, 1, 1, (Derived)0);
    Out[6] = pick(1, 1, base);
    Out[7] = pick((Stranger)0, 1);
    Out[8] = pick((Late)0, 1);
    Out[9] = before();
    Out[10] = pick((Derived)0, 1, 1, 1, 1);
    Out[11] = pick(RED);
    Out[12] = pick(LEFT);
    Out[13] = pick((int[2])0, 1, 1);
    Out[14] = pick((int[4])0, 1, 1);
    Out[15] = pick(Out, 1, 1);
}
