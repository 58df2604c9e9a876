// What could mean two members, or a member that is not there, is never settled silently.
// args: -T cs_6_0
// reject: 'shared_count' was not declared 'groupshared'
// reject: 'Both' has the base 'Root' more than once
// reject: the name 'y' is ambiguous
// reject: redefinition of 'value'
struct Holder { static uint shared_count; };
groupshared uint Holder::shared_count;

struct Root { int x; };
struct Left : Root { int y; };
struct Right : Root { int y; };
struct Both : Left, Right {};

template <typename T> struct Trait { static const int value; };
template <typename T> const int Trait<T>::value = 7;
static const int early = Trait<int>::value;
template <> const int Trait<int>::value = 8;

[numthreads(1, 1, 1)]
void main() {
    Both both = (Both)0;
    both.Right::x = 1;
    both.y = 1;
}
