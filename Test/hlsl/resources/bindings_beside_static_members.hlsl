// Static members that are defined late change neither the order of bindings nor their own.
// args: -T cs_6_0
// require: OpDecorate %first Binding 0
// require: OpDecorate %Second Binding 1
// require: OpDecorate %third Binding 2
struct Counts {
    static int late;
    static int early;
};

RWStructuredBuffer<int> first;
cbuffer Second { int given; };
RWStructuredBuffer<int> third;

int Counts::early = first[0];
int Counts::late = Counts::early + given;

[numthreads(1, 1, 1)]
void main() {
    third[0] = Counts::late;
}
