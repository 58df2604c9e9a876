// The linker's messages have no line.
#version 450

void start() {}
