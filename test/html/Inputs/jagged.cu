__global__ void clear(float **rows) { rows[threadIdx.x][0] = 0; }

int main() {
  float *rows[500];
  for (int i = 0; i < 500; ++i)
    rows[i] = (float *)malloc((i + 1) * sizeof(float));
  float **table;
  cudaMalloc(&table, sizeof(rows));
  cudaMemcpy(table, rows, sizeof(rows), cudaMemcpyHostToDevice);
  clear<<<1, 500>>>(table);
  cudaFree(table);
}
