#include "buffers.glsl"

int scaled(int index) {
    return values[index] * SCALE;
}
