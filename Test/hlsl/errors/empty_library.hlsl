// args: -T lib_6_3
// reject:
float unmarked() { return 1; }
