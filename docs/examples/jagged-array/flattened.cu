// Sums each row of a jagged array that is stored flat: all values in one array,
// and the place where each row starts in another.
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#define CHECK(call)                                                            \
  do {                                                                         \
    cudaError_t status = (call);                                               \
    if (status != cudaSuccess) {                                               \
      fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status));  \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

__global__ void sumRows(const int *values, const int *starts, int *sums) {
  int row = threadIdx.x;
  sums[row] = 0;
  for (int at = starts[row]; at < starts[row + 1]; ++at)
    sums[row] += values[at];
}

int *upload(const std::vector<int> &host) {
  int *device;
  size_t bytes = host.size() * sizeof(int);
  CHECK(cudaMalloc(&device, bytes));
  CHECK(cudaMemcpy(device, host.data(), bytes, cudaMemcpyHostToDevice));
  return device;
}

int main() {
  std::vector<std::vector<int>> rows = {{1, 2, 3}, {}, {4}, {5, 6, 7, 8}};

  std::vector<int> values, starts = {0};
  for (const std::vector<int> &row : rows) {
    values.insert(values.end(), row.begin(), row.end());
    starts.push_back(values.size());
  }
  int *deviceValues = upload(values);
  int *deviceStarts = upload(starts);

  std::vector<int> sums(rows.size());
  int *deviceSums = upload(sums);
  sumRows<<<1, rows.size()>>>(deviceValues, deviceStarts, deviceSums);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(sums.data(), deviceSums, sums.size() * sizeof(int),
                   cudaMemcpyDeviceToHost));
  CHECK(cudaFree(deviceValues));
  CHECK(cudaFree(deviceStarts));
  CHECK(cudaFree(deviceSums));

  int wrong = 0;
  for (size_t i = 0; i < rows.size(); ++i)
    wrong += sums[i] != std::accumulate(rows[i].begin(), rows[i].end(), 0);
  printf("%d of %zu sums are wrong\n", wrong, rows.size());
  return wrong != 0;
}
