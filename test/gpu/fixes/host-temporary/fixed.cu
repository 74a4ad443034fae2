#include <cassert>

struct Row {
  int *cells;
  int sum;
};

__global__ void addUp(Row *rows) {
  Row &row = rows[threadIdx.x];
  row.cells[0] = 40;
  row.cells[1] = threadIdx.x;
  row.sum = row.cells[0] + row.cells[1];
}

int main() {
  Row *rows, results[3];
  cudaMalloc(&rows, sizeof(results));
  for (int i = 0; i < 3; ++i) {
    int *rows_cells_ptr;
    cudaMalloc(&rows_cells_ptr, 2 * sizeof(int));
    cudaMemcpy(&rows[i].cells, &rows_cells_ptr, sizeof(rows_cells_ptr), cudaMemcpyHostToDevice);
  }
  addUp<<<1, 3>>>(rows);
  cudaMemcpy(results, rows, sizeof(results), cudaMemcpyDeviceToHost);
  for (int i = 0; i < 3; ++i) {
    assert(results[i].sum == 40 + i);
    cudaFree(results[i].cells);
  }
  cudaFree(rows);
}
