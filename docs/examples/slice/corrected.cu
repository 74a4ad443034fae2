// Uploads a slice of a 4-D array by packing it on the host, copying it once and
// scattering it in a kernel.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#define CHECK(call)                                                            \
  do {                                                                         \
    cudaError_t status = (call);                                               \
    if (status != cudaSuccess) {                                               \
      fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status));  \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

// The array is side x side x side rows of `width` floats. The slice starts at
// `first` on every axis, and is span x span x span rows of `run` floats.
constexpr int side = 48, width = 128;
constexpr int first = 4, span = 40, run = 100;
constexpr size_t total = (size_t)side * side * side * width;

__host__ __device__ size_t rowStart(int x, int y, int z) {
  return (((size_t)(first + x) * side + first + y) * side + first + z) * width +
         first;
}

__global__ void scatter(float *array, const float *packed) {
  int x = blockIdx.z, y = blockIdx.y, z = blockIdx.x;
  size_t row = (x * span + y) * span + z;
  array[rowStart(x, y, z) + threadIdx.x] = packed[row * run + threadIdx.x];
}

void uploadSlice(float *device, const float *host) {
  std::vector<float> packed;
  packed.reserve(span * span * span * run);
  for (int x = 0; x < span; ++x)
    for (int y = 0; y < span; ++y)
      for (int z = 0; z < span; ++z) {
        size_t at = rowStart(x, y, z);
        packed.insert(packed.end(), host + at, host + at + run);
      }

  float *staging;
  size_t bytes = packed.size() * sizeof(float);
  CHECK(cudaMalloc(&staging, bytes));
  CHECK(cudaMemcpy(staging, packed.data(), bytes, cudaMemcpyHostToDevice));
  scatter<<<dim3(span, span, span), run>>>(device, staging);
  CHECK(cudaGetLastError());
  CHECK(cudaFree(staging));
}

int main() {
  std::vector<float> host(total), expected(total), actual(total);
  for (size_t i = 0; i < total; ++i)
    host[i] = 1 + i % 1021;
  for (int row = 0; row < span * span * span; ++row) {
    size_t at = rowStart(row / (span * span), row / span % span, row % span);
    memcpy(&expected[at], &host[at], run * sizeof(float));
  }

  float *device;
  CHECK(cudaMalloc(&device, total * sizeof(float)));
  CHECK(cudaMemset(device, 0, total * sizeof(float)));
  CHECK(cudaDeviceSynchronize());

  auto start = std::chrono::steady_clock::now();
  uploadSlice(device, host.data());
  CHECK(cudaDeviceSynchronize());
  std::chrono::duration<double, std::milli> time =
      std::chrono::steady_clock::now() - start;
  printf("the upload took %.2f ms\n", time.count());

  CHECK(cudaMemcpy(actual.data(), device, total * sizeof(float),
                   cudaMemcpyDeviceToHost));
  CHECK(cudaFree(device));
  return actual != expected;
}
