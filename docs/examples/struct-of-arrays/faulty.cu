// Moves particles that are kept as a struct of device arrays. The struct is
// copied by the size of a pointer, one array is lost in a helper, the download
// has nowhere to go, and the launch has its two numbers the wrong way round.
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

constexpr int count = 64;

struct Particles {
  float *position;
  float *velocity;
  int steps;
};

__global__ void advance(Particles *particles, float *energy) {
  int i = threadIdx.x;
  float velocity = particles->velocity[i];
  particles->position[i] += velocity;
  energy[i] = velocity * velocity / 2;
  if (i == 0)
    ++particles->steps;
}

float *uploadRamp(float step) {
  float values[count], *array;
  for (int i = 0; i < count; ++i)
    values[i] = step * i;
  CHECK(cudaMalloc(&array, sizeof(values)));
  CHECK(cudaMemcpy(array, values, sizeof(values), cudaMemcpyHostToDevice));
  return array;
}

void allocateArray(float *array) {
  // expect-next: cuda-lost-allocation
  CHECK(cudaMalloc(&array, count * sizeof(float)));
}

float lastOf(const float *array) {
  float last;
  CHECK(cudaMemcpy(&last, array + count - 1, sizeof(last),
                   cudaMemcpyDeviceToHost));
  return last;
}

int main() {
  Particles *host = (Particles *)malloc(sizeof(Particles));
  host->position = uploadRamp(1);
  host->velocity = uploadRamp(2);
  host->steps = 0;

  Particles *device;
  CHECK(cudaMalloc(&device, sizeof(Particles)));
  // expect-next: cuda-sizeof-pointer
  CHECK(cudaMemcpy(device, host, sizeof(host), cudaMemcpyHostToDevice));

  float *energy = nullptr;
  allocateArray(energy);
  // expect-next: cuda-launch-shape
  advance<<<count, 1>>>(device, energy);
  CHECK(cudaGetLastError());

  Particles *result;
  // expect-next: cuda-sizeof-pointer, cuda-unallocated-pointer
  CHECK(cudaMemcpy(result, device, sizeof(result), cudaMemcpyDeviceToHost));

  bool right = result->steps == 1 && lastOf(host->position) == 3 * 63 &&
               lastOf(energy) == 2 * 63 * 63;
  CHECK(cudaFree(energy));
  CHECK(cudaFree(device));
  CHECK(cudaFree(host->position));
  CHECK(cudaFree(host->velocity));
  free(host);
  puts(right ? "the particles moved" : "the particles are wrong");
  return !right;
}
