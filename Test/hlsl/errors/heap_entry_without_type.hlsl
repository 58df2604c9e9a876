// args: -T cs_6_6
// reject:
[numthreads(1, 1, 1)]
void main() {
    ResourceDescriptorHeap[1];
}
