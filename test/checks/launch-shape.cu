// RUN: %verify %t | FileCheck %s

__global__ void byThread(int *out) { out[threadIdx.x] = 1; }

void manyBlocks(int *d) {
  byThread<<<4, 64>>>(d); // expect: cuda-launch-shape {{kernel 'byThread' never reads blockIdx}}
  // CHECK: note: only threadIdx chooses 'out[threadIdx.x]' here
  // CHECK: note: index by 'blockIdx.x * blockDim.x + threadIdx.x', or launch one block
}

void numbersSwapped(int *d) {
  byThread<<<256, 1>>>(d); // expect: cuda-launch-shape
  // CHECK: note: the first number is how many blocks there are
}

void secondAxis(int *d) { byThread<<<dim3(1, 8), 64>>>(d); } // expect: cuda-launch-shape
void computed(int *d, int n) { byThread<<<(n + 63) / 64, 64>>>(d); } // expect: cuda-launch-shape

__device__ int lane() { return threadIdx.y * blockDim.x + threadIdx.x; }
__global__ void inAHelper(int *out, int n) {
  for (int i = lane(); i < n; i += blockDim.x * blockDim.y)
    out[i] += 1;
}
void throughAHelper(int *d, int n) { inAHelper<<<8, dim3(8, 8)>>>(d, n); } // expect: cuda-launch-shape

void oneBlock(int *d) {
  dim3 grid;
  byThread<<<grid, 64>>>(d);
  int n = 64;
  byThread<<<(n + 63) / 64, 64>>>(d);
}

// The caller may well pass 1.
void callerDecides(int *d, int blocks) { byThread<<<blocks, 64>>>(d); }

__device__ int block() { return blockIdx.x; }
__global__ void asksInAHelper(int *out) { out[block() * 64 + threadIdx.x] = 1; }
__global__ void firstBlockOnly(int *out) {
  if (blockIdx.x == 0)
    out[threadIdx.x] = 1;
}
__global__ void accumulates(int *bins) { atomicAdd(&bins[threadIdx.x], 1); }
__global__ void drawsTickets(int *out, int *next) {
  __shared__ int ticket;
  if (threadIdx.x == 0)
    ticket = atomicAdd(next, 1);
  __syncthreads();
  if (ticket == 0)
    out[threadIdx.x] = 1;
}
__global__ void ownTile() {
  __shared__ int tile[64];
  tile[threadIdx.x] = 1;
}
__global__ void raisesFlag(int *flag) { *flag = 1; }
__global__ void inAssembly(int *out) {
  unsigned id;
  asm("mov.u32 %0, %%ctaid.x;" : "=r"(id));
  if (id == 0)
    out[threadIdx.x] = 1;
}
__device__ int elsewhere();
__global__ void notInSight(int *out) {
  if (elsewhere())
    out[threadIdx.x] = 1;
}

// These tell their blocks apart, or have no need to.
void shareOutWork(int *d, int *next) {
  asksInAHelper<<<4, 64>>>(d);
  firstBlockOnly<<<4, 64>>>(d);
  accumulates<<<4, 64>>>(d);
  drawsTickets<<<4, 64>>>(d, next);
  ownTile<<<4, 64>>>();
  raisesFlag<<<4, 64>>>(d);
  inAssembly<<<4, 64>>>(d);
  notInSight<<<4, 64>>>(d);
}
