// args: -T cs_6_0 --target-env vulkan1.1
// reject: default arguments expand the shader past the limit

int f0(int a = 1) { return a; }
int f1(int a = f0() + f0()) { return a; }
int f2(int a = f1() + f1()) { return a; }
int f3(int a = f2() + f2()) { return a; }
int f4(int a = f3() + f3()) { return a; }
int f5(int a = f4() + f4()) { return a; }
int f6(int a = f5() + f5()) { return a; }
int f7(int a = f6() + f6()) { return a; }
int f8(int a = f7() + f7()) { return a; }
int f9(int a = f8() + f8()) { return a; }
int f10(int a = f9() + f9()) { return a; }
int f11(int a = f10() + f10()) { return a; }
int f12(int a = f11() + f11()) { return a; }
int f13(int a = f12() + f12()) { return a; }
int f14(int a = f13() + f13()) { return a; }
int f15(int a = f14() + f14()) { return a; }
int f16(int a = f15() + f15()) { return a; }
int f17(int a = f16() + f16()) { return a; }
int f18(int a = f17() + f17()) { return a; }
int f19(int a = f18() + f18()) { return a; }
int f20(int a = f19() + f19()) { return a; }

[numthreads(1, 1, 1)]
void main() {
    f20();
}
