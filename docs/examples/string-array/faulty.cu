// Measures some strings on the GPU. The table of strings is in device memory,
// yet the host fills it in as if it were its own.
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

  char **table;
  CHECK(cudaMalloc(&table, count * sizeof(char *)));
  for (int i = 0; i < count; ++i) {
    size_t bytes = strlen(words[i]) + 1;
    // expect-next: cuda-device-pointer-on-host
    CHECK(cudaMalloc(&table[i], bytes));
    // expect-next: cuda-device-pointer-on-host
    CHECK(cudaMemcpy(table[i], words[i], bytes, cudaMemcpyHostToDevice));
  }

  int lengths[count], *deviceLengths;
  CHECK(cudaMalloc(&deviceLengths, sizeof(lengths)));
  measure<<<1, count>>>(table, deviceLengths);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(lengths, deviceLengths, sizeof(lengths),
                   cudaMemcpyDeviceToHost));
  CHECK(cudaFree(deviceLengths));
  CHECK(cudaFree(table));

  int wrong = 0;
  for (int i = 0; i < count; ++i)
    wrong += lengths[i] != (int)strlen(words[i]);
  printf("%d of %d lengths are wrong\n", wrong, count);
  return wrong != 0;
}
