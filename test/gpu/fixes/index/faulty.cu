#include <cassert>

const int count = 4;
int source[count][3] = {{1, 2}, {3}, {4, 5, 6}, {7}};
int lengths[count] = {2, 1, 3, 1};
int *rows[count];

int length(int row) { return lengths[row]; }

int main() {
  for (int i = 0; i < count; ++i) {
    size_t bytes = length(i) * sizeof(int);
    cudaMalloc(&rows[length(i)], bytes);
    cudaMemcpy(rows[length(i)], source[length(i)], bytes, cudaMemcpyHostToDevice);
  }
  for (int i = 0; i < count; ++i) {
    int first = 0;
    cudaMemcpy(&first, rows[i], sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(rows[i]);
    assert(first == source[i][0]);
  }
}
