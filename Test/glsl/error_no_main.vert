// The linker's messages have no line.
// reject:
#version 450

void start() {}
