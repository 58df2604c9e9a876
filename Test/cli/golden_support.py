"""What the tests of spvb golden share."""

from support import CommandTest

PIXEL_SHADER = """#ifndef GAIN
#define GAIN 2
#endif
float4 main(float4 color : COLOR) : SV_Target
{
    return color * GAIN;
}
"""

PROFILE = "// args: -T ps_6_0\n"


class GoldenTest(CommandTest):
    """Runs on the folder `t`."""

    def golden(self, *arguments: str, status: int = 0) -> str:
        return self.spvb("golden", "t", *arguments, status=status).stdout.decode(errors="replace")

    def goldens(self) -> list[str]:
        prefix = "t/baseResults/"
        return [name.removeprefix(prefix) for name in self.files() if name.startswith(prefix)]

    def edit(self, name: str, old: str, new: str) -> None:
        text = self.read(name).decode()
        self.assertIn(old, text)
        self.write(name, text.replace(old, new, 1))

    def failed_update(self, *arguments: str) -> str:
        """The output of an update that must fail and leave every file as it was."""
        before = {name: self.read(name) for name in self.files()}
        text = self.golden("--update", *arguments, status=1)
        self.assertEqual({name: self.read(name) for name in self.files()}, before)
        return text
