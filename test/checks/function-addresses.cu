// The address of a function is of use only on the side that took it.
// RUN: %verify %t

using Step = float (*)(float);
__host__ __device__ float doubled(float x) { return 2 * x; }
__device__ Step doubledOnDevice = doubled;
__global__ void applyStep(Step step, float *out) { *out = step(*out); }
__global__ void chooseStep(Step *chosen) { *chosen = doubled; }
void stepFromHost(float *d) {
  applyStep<<<1, 1>>>(doubled, d); // expect: cuda-host-pointer-on-device {{the address of 'doubled'}}
}
void stepFromSymbol(float *d) {
  Step step;
  cudaMemcpyFromSymbol(&step, doubledOnDevice, sizeof step);
  applyStep<<<1, 1>>>(step, d);
}
void stepFromKernel(float *d) {
  Step *chosen;
  cudaMallocManaged(&chosen, sizeof(Step));
  chooseStep<<<1, 1>>>(chosen);
  cudaDeviceSynchronize();
  applyStep<<<1, 1>>>(*chosen, d);
  cudaFree(chosen);
}
