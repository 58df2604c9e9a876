// args: -T lib_6_3
float unmarked() { return 1; }
