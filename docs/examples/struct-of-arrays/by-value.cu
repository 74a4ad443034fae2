// Hands a struct of device arrays to a kernel by value. The launch copies the
// struct, so it needs no device allocation of its own.
#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                            \
  do {                                                                         \
    cudaError_t status = (call);                                               \
    if (status != cudaSuccess) {                                               \
      fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status));  \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

struct Particles {
  float *position;
  float *velocity;
};

__global__ void advance(Particles particles) {
  particles.position[threadIdx.x] += particles.velocity[threadIdx.x];
}

int main() {
  float position[3] = {0, 10, 20}, velocity[3] = {1, 2, 3};
  size_t bytes = sizeof(position);

  Particles particles;
  CHECK(cudaMalloc(&particles.position, bytes));
  CHECK(cudaMalloc(&particles.velocity, bytes));
  CHECK(
      cudaMemcpy(particles.position, position, bytes, cudaMemcpyHostToDevice));
  CHECK(
      cudaMemcpy(particles.velocity, velocity, bytes, cudaMemcpyHostToDevice));
  advance<<<1, 3>>>(particles);
  CHECK(cudaGetLastError());

  CHECK(
      cudaMemcpy(position, particles.position, bytes, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(particles.position));
  CHECK(cudaFree(particles.velocity));
  printf("%g %g %g\n", position[0], position[1], position[2]);
  return position[0] != 1 || position[1] != 12 || position[2] != 23;
}
