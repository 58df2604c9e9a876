// An array of structs with a system value's semantic is that system value, field by field.
// args: -T vs_6_0
// require: BuiltIn ClipDistance
// forbid: Location
struct Plane { float distance; };

void main(out Plane planes[2] : SV_ClipDistance) { planes = (Plane[2])1; }
