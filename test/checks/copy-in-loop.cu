// RUN: %verify %t | FileCheck %s

__global__ void step(float *all) { all[threadIdx.x] += 1; }

void elementByElement(const float *host) {
  float *device;
  cudaMalloc(&device, 1000 * sizeof(float));
  for (int i = 0; i < 1000; ++i)
    // expect-next: cuda-copy-in-loop {{1000 small copies fill 'device' piece by piece}}
    cudaMemcpy(device + i, host + i, sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-3]]:{{.*}} note: pack the pieces on the host and copy once
  cudaFree(device);
}

void rowByRowBack(float **rows) {
  float *device;
  cudaMalloc(&device, 500 * 16 * sizeof(float));
  int r = 0;
  while (r < 500) {
    cudaMemcpy(rows[r], &device[r * 16], 16 * sizeof(float), cudaMemcpyDeviceToHost); // expect: cuda-copy-in-loop {{500 small copies read 'device'}}
    r++;
  }
  cudaFree(device);
}

// Neither loop is long, but together they are.
void nested(float (*host)[20][8]) {
  float *device;
  cudaMalloc(&device, 20 * 20 * 8 * sizeof(float));
  for (int i = 0; i < 20; ++i)
    for (int j = 0; j < 20; ++j)
      cudaMemcpy(device + (i * 20 + j) * 8, host[i][j], 8 * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-copy-in-loop {{400 small}}
  cudaFree(device);
}

void countNotKnown(const int *host, int n) {
  int *device;
  cudaMalloc(&device, n * sizeof(int));
  for (int i = 0; i < n; ++i)
    cudaMemcpy(&device[i], &host[i], sizeof(int), cudaMemcpyHostToDevice); // expect: cuda-copy-in-loop {{many small}}
  cudaFree(device);
}

static float peek(const float *at) {
  float value;
  cudaMemcpy(&value, at, sizeof value, cudaMemcpyDeviceToHost); // expect: cuda-copy-in-loop
  return value;
}
float throughAHelper() {
  float *device, sum = 0;
  cudaMalloc(&device, 256 * sizeof(float));
  for (float *p = device; p != device + 256; ++p)
    sum += peek(p);
  // CHECK: :[[@LINE-1]]:{{.*}} note: in 'peek', called here
  cudaFree(device);
  return sum;
}

void fewCopies(const float *host) {
  float *device;
  cudaMalloc(&device, 99 * sizeof(float));
  for (int i = 0; i < 99; ++i)
    cudaMemcpy(device + i, host + i, sizeof(float), cudaMemcpyHostToDevice);
  cudaFree(device);
}

// The overhead is small beside the transfer.
void largeCopies(char **images) {
  char *device;
  cudaMalloc(&device, 200 << 20);
  for (int i = 0; i < 200; ++i)
    cudaMemcpy(device + (i << 20), images[i], 1 << 20, cudaMemcpyHostToDevice);
  cudaFree(device);
}

// One copy cannot fill several allocations.
void ownAllocations(float **rows, float **table) {
  for (int i = 0; i < 1000; ++i) {
    cudaMalloc(&table[i], 64);
    cudaMemcpy(table[i], rows[i], 64, cudaMemcpyHostToDevice);
  }
}

// Each copy depends on the launch before it.
void readAfterEachLaunch(float *history) {
  float *device;
  cudaMalloc(&device, 1000 * sizeof(float));
  for (int i = 0; i < 1000; ++i) {
    step<<<1, 1000>>>(device);
    cudaMemcpy(history + i, device + i, sizeof(float), cudaMemcpyDeviceToHost);
  }
  cudaFree(device);
}

// A measurement of latency copies the same piece each time.
void samePiece(const float *host) {
  float *device;
  cudaMalloc(&device, 64);
  for (int i = 0; i < 1000; ++i)
    cudaMemcpy(device, host, 64, cudaMemcpyHostToDevice);
  cudaFree(device);
}

// There are never many streams.
void pipeline(const float *host, cudaStream_t *streams, int n) {
  float *device;
  cudaMalloc(&device, n * 1024 * sizeof(float));
  for (int i = 0; i < n; ++i)
    cudaMemcpyAsync(device + i * 1024, host + i * 1024, 1024 * sizeof(float), cudaMemcpyHostToDevice, streams[i]);
  cudaFree(device);
}
