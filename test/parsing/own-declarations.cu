// nvcc's implicit declarations yield to the user's own.
// RUN: %verify %s
unsigned texture;
float norm, *any;
struct surface { float *heights; };
inline int min(int a, int b) { return a < b ? a : b; }
static float rsqrtf(float x) { return 1 / sqrtf(x); }
template <class T> T max(T a, T b) { return a < b ? b : a; }

#if __CUDA_ARCH__ < 600
static __device__ double atomicAdd(double *address, double value) { return *address += value; }
#endif

// This one waits for nothing, and frees instead.
void cudaThreadSynchronize(float *data) { cudaFree(data); }

__global__ void sum(double *total, float *part) {
  atomicAdd(total, min(1, 2) + max('a', 'b') + rsqrtf(2));
  atomicAdd(part, 1.0f);
}

int main() {
  surface ground;
  cudaMalloc(&ground.heights, texture * sizeof(float));
  cudaThreadSynchronize(ground.heights);
  cudaFree(ground.heights); // expect: cuda-use-after-free
}
