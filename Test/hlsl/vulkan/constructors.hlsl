// `RayQuery<FLAGS>()` is a new query, and `S(pointer)` fills a struct whose one field is a pointer.
// args: -T cs_6_5 --target-env vulkan1.2
// count: 2 OpVariable \S+ Private
// count: 2 OpRayQueryGetIntersectionTypeKHR
// require: OpLoad %uint \S+ Aligned 4
RWStructuredBuffer<uint> Out;
uint64_t address;

typedef RayQuery<RAY_FLAG_NONE> Query;
struct Accessor {
    vk::BufferPointer<uint> pointer;
};

uint statusOf(Query query) { return query.CommittedStatus(); }

[numthreads(1, 1, 1)]
void main() {
    Query query = RayQuery<RAY_FLAG_NONE>();
    Accessor accessor = Accessor(vk::BufferPointer<uint>(address));
    Out[0] = statusOf(query) + statusOf(Query()) + accessor.pointer.Get();
}
