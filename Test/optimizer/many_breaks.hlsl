// A loop stays if its unrolled breaks would be too many for one OpPhi.
// args: -T cs_6_0 -O
// require: OpLoopMerge
// golden: none
RWStructuredBuffer<float> B;
[numthreads(1,1,1)] void main(){ float x=B[0]; [unroll] for(int i=0;i<20000;i++){ if(x>B[1])break; x*=x; if (x>B[2]) break; x+=1;} B[0]=x;}
