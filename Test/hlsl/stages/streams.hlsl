// Each stream has its own outputs, even where one function writes to both.
// args: -T gs_6_0 --target-env vulkan1.1
struct Particle {
    float age : AGE;
};

void keep(inout PointStream<Particle> stream, Particle particle) { stream.Append(particle); }

[maxvertexcount(1)]
void main(point Particle input[1], inout PointStream<Particle> young,
          inout PointStream<Particle> old) {
    if (input[0].age < 1) {
        keep(young, input[0]);
    } else {
        keep(old, input[0]);
    }
}
