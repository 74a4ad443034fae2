// Sums each row of a jagged array. The upload loop picks its slot by the row's
// length instead of by the row's number.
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

constexpr int rowCount = 8;
int lengths[rowCount];
int *hostRows[rowCount];
int *deviceRows[rowCount];

int rowLength(int row) { return lengths[row]; }

void fillRows() {
  for (int i = 0; i < rowCount; ++i) {
    lengths[i] = 1 + i * 3 % 5;
    hostRows[i] = (int *)malloc(rowLength(i) * sizeof(int));
    for (int j = 0; j < rowLength(i); ++j)
      hostRows[i][j] = 10 * i + j;
  }
}

__global__ void sumRows(int **rows, const int *counts, int *sums) {
  int row = threadIdx.x;
  sums[row] = 0;
  for (int j = 0; j < counts[row]; ++j)
    sums[row] += rows[row][j];
}

int main() {
  fillRows();
  for (int i = 0; i < rowCount; ++i) {
    size_t bytes = rowLength(i) * sizeof(int);
    // expect-next: cuda-loop-index
    CHECK(cudaMalloc(&deviceRows[rowLength(i)], bytes));
    // expect-next: cuda-loop-index, cuda-loop-index
    CHECK(cudaMemcpy(deviceRows[rowLength(i)], hostRows[rowLength(i)], bytes,
                     cudaMemcpyHostToDevice));
  }

  int sums[rowCount];
  int **table, *deviceLengths, *deviceSums;
  CHECK(cudaMalloc(&table, sizeof(deviceRows)));
  CHECK(cudaMalloc(&deviceLengths, sizeof(lengths)));
  CHECK(cudaMalloc(&deviceSums, sizeof(sums)));
  CHECK(cudaMemcpy(table, deviceRows, sizeof(deviceRows),
                   cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(deviceLengths, lengths, sizeof(lengths),
                   cudaMemcpyHostToDevice));
  sumRows<<<1, rowCount>>>(table, deviceLengths, deviceSums);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(sums, deviceSums, sizeof(sums), cudaMemcpyDeviceToHost));

  int wrong = 0;
  for (int i = 0; i < rowCount; ++i) {
    int expected = 0;
    for (int j = 0; j < rowLength(i); ++j)
      expected += hostRows[i][j];
    wrong += sums[i] != expected;
    CHECK(cudaFree(deviceRows[i]));
    free(hostRows[i]);
  }
  CHECK(cudaFree(table));
  CHECK(cudaFree(deviceLengths));
  CHECK(cudaFree(deviceSums));
  printf("%d of %d sums are wrong\n", wrong, rowCount);
  return wrong != 0;
}
