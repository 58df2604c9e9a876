// args: -T cs_6_6
// reject:
template <typename Heap>
void clear(Heap heap) {
    RWBuffer<uint> target = heap[0];
    target[0] = 0;
}

[numthreads(1, 1, 1)]
void main() {
    clear(ResourceDescriptorHeap);
}
