// glslang would make an empty shader of this.
// args: --frontend glslang -T cs_6_0 -E clear
// reject:
[numthreads(1, 1, 1)]
void main()
{
}
