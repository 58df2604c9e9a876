// A string only names a literal. Nothing passes, holds or chooses one.
// args: -T cs_6_0
// reject:
void say(string text) {}
string name() { return "a"; }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    string fine = "a";
    string copy = fine;
    string several[2] = {"a", "b"};
    string itself = itself;
    printf(itself);
    printf(id ? fine : copy);
    printf(select(id, fine, copy));
}
