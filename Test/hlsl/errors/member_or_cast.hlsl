// A member that is declared after a method hides a type there too, so this is no cast of -1.
// args: -T cs_6_0
// reject: 'Size' is both a type and a member
typedef float Size;

struct Grid {
    float last() { return (Size) - 1; }
    float none() { return (::Size) - 1; }
    float Size;
};

[numthreads(1, 1, 1)]
void main()
{
}
