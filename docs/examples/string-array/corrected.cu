// Measures some strings on the GPU. The host collects the device address of
// each string in a staging table of its own, and copies that table over last.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define CHECK(call)                                                            \
  do {                                                                         \
    cudaError_t status = (call);                                               \
    if (status != cudaSuccess) {                                               \
      fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status));  \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

__global__ void measure(char **table, int *lengths) {
  const char *word = table[threadIdx.x];
  int length = 0;
  while (word[length] != '\0')
    ++length;
  lengths[threadIdx.x] = length;
}

int main() {
  constexpr int count = 4;
  const char *words[count] = {"host", "device", "kernel", "warp"};

  char *staging[count];
  for (int i = 0; i < count; ++i) {
    size_t bytes = strlen(words[i]) + 1;
    CHECK(cudaMalloc(&staging[i], bytes));
    CHECK(cudaMemcpy(staging[i], words[i], bytes, cudaMemcpyHostToDevice));
  }
  char **table;
  CHECK(cudaMalloc(&table, count * sizeof(char *)));
  CHECK(cudaMemcpy(table, staging, sizeof(staging), cudaMemcpyHostToDevice));

  int lengths[count], *deviceLengths;
  CHECK(cudaMalloc(&deviceLengths, sizeof(lengths)));
  measure<<<1, count>>>(table, deviceLengths);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(lengths, deviceLengths, sizeof(lengths),
                   cudaMemcpyDeviceToHost));
  CHECK(cudaFree(deviceLengths));
  for (int i = 0; i < count; ++i)
    CHECK(cudaFree(staging[i]));
  CHECK(cudaFree(table));

  int wrong = 0;
  for (int i = 0; i < count; ++i)
    wrong += lengths[i] != (int)strlen(words[i]);
  printf("%d of %d lengths are wrong\n", wrong, count);
  return wrong != 0;
}
