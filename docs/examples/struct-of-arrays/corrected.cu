// Moves particles that are kept as a struct of device arrays. The struct itself
// is copied to the device and back, since the kernel counts its steps in it.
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

void allocateArray(float *&array) {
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
  CHECK(cudaMemcpy(device, host, sizeof(*host), cudaMemcpyHostToDevice));

  float *energy = nullptr;
  allocateArray(energy);
  advance<<<1, count>>>(device, energy);
  CHECK(cudaGetLastError());

  Particles *result = (Particles *)malloc(sizeof(Particles));
  CHECK(cudaMemcpy(result, device, sizeof(*result), cudaMemcpyDeviceToHost));

  bool right = result->steps == 1 && lastOf(host->position) == 3 * 63 &&
               lastOf(energy) == 2 * 63 * 63;
  CHECK(cudaFree(energy));
  CHECK(cudaFree(device));
  CHECK(cudaFree(host->position));
  CHECK(cudaFree(host->velocity));
  free(result);
  free(host);
  puts(right ? "the particles moved" : "the particles are wrong");
  return !right;
}
