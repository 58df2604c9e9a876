// A struct's resource gets a binding of its own, and its data stays in the buffer.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 3 4 5
// expect: 3 4 12
struct Job {
    uint before;
    RWStructuredBuffer<uint> results;
    uint after[2];
};
tbuffer Jobs { Job job; };

void total(Job copy) { copy.results[2] = copy.before + copy.after[0] + copy.after[1]; }

[numthreads(1, 1, 1)]
void main() {
    job.results[0] = job.before;
    job.results[1] = job.after[0];
    total(job);
}
