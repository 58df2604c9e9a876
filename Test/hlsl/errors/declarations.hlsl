// One message for each fault, and none for what follows from it.
// args: -T cs_6_0
// reject:
struct Node { Node next; int value = 1; };
int twice(int x);
float twice(int x) { return x; }
int again(int x) { return again(x); }
template <typename T> T broken(T x) { return x.missing; }
template <typename T> T outer(T x) { return broken(x); }

[numthreads(1, 1)]
void main()
{
    int a;
    float a;
    flaot3 b = 1;
    b.x = twice(again(outer(a)));
    int16_t narrow;
    int none[0];
    switch (1) { case 1: case 1: continue; }
}
