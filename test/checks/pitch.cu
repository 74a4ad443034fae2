// RUN: %verify %t | FileCheck %s

constexpr int W = 100, H = 50;
constexpr auto Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;

static size_t pitched(float *&d) {
  size_t pitch;
  cudaMallocPitch(&d, &pitch, W * sizeof(float), H);
  return pitch;
}

void tableAsElements(float *d, float **rows) {
  // expect-next: cuda-pitch {{'rows' is a table of pointers to rows, but cudaMemcpy takes it for the elements themselves}}
  cudaMemcpy(d, rows, W * H * sizeof(float), Up);
}

void tableAsRows(float *d, size_t pitch, float **rows) {
  cudaMemcpy2D(rows, W * sizeof(float), d, pitch, W * sizeof(float), H, Down); // expect: cuda-pitch {{table of pointers}}
}

void flatCopy(float *&d, const float *h) {
  pitched(d);
  cudaMemcpy(d, h, W * H * sizeof(float), Up); // expect: cuda-pitch {{takes the rows of 'd' to be contiguous}}
  // CHECK: note: use cudaMemcpy2D, with the pitch
}

void flatFill(float *&d) {
  pitched(d);
  cudaMemset(d, 0, W * H * sizeof(float)); // expect: cuda-pitch
  // CHECK: note: use cudaMemset2D, with the pitch
}

void widthAsPitch(float *&d, const float *h) {
  pitched(d);
  cudaMemcpy2D(d, W * sizeof(float), h, W * sizeof(float), W * sizeof(float), H, Up); // expect: cuda-pitch {{is not the pitch that 'd' was allocated with}}
}

void devicePitchOnTheHost(float *&d) {
  static float h[H][W];
  size_t pitch = pitched(d);
  cudaMemcpy2D(h, pitch, d, pitch, W * sizeof(float), H, Down); // expect: cuda-pitch {{'pitch' is the pitch of another allocation; the rows of 'h' are contiguous}}
}

void pitchesSwapped(float *&d) {
  static float h[H][W];
  size_t pitch = pitched(d);
  cudaMemcpy2D(d, W * sizeof(float), h, pitch, W * sizeof(float), H, Up); // expect: cuda-pitch
}

void pitchInElements(float *&d, const float *h) {
  size_t pitch = pitched(d);
  cudaMemcpy2D(d, pitch, h, W, W * sizeof(float), H, Up); // expect: cuda-pitch {{the pitch 'W' is less than the width of a row}}
}

void widthInElements(float *&d, const float *h) {
  size_t pitch = pitched(d);
  cudaMemcpy2D(d, pitch, h, W * sizeof(float), W, H, Up); // expect: cuda-pitch {{the width is a number of elements}}
}

void allocatedInElements(float *&d, const float *h, int w) {
  size_t pitch;
  cudaMallocPitch(&d, &pitch, w, H);
  cudaMemcpy2D(d, pitch, h, w * sizeof(float), w * sizeof(float), H, Up); // expect: cuda-pitch {{allocated narrower than this}}
}

__global__ void addsBytes(float *d, size_t pitch) {
  d[blockIdx.x * pitch + threadIdx.x] = 0; // expect: cuda-pitch {{is in bytes, but the pointer counts in elements of 4 bytes}}
}
void pitchAsAnIndex(float *&d) {
  size_t pitch = pitched(d);
  addsBytes<<<H, W>>>(d, pitch);
  // CHECK: :[[@LINE-1]]:{{.*}} note: in kernel 'addsBytes', launched here
}

__global__ void byStride(float *d, int stride) { d[blockIdx.x * stride + threadIdx.x] = 0; }
void kernelIgnoresIt(float *&d) {
  pitched(d);
  byStride<<<H, W>>>(d, W); // expect: cuda-pitch {{kernel 'byStride' steps through the rows of 'd' by their width}}
}

__global__ void byBytes(float *d, size_t pitch) {
  float *row = (float *)((char *)d + blockIdx.x * pitch);
  row[threadIdx.x] = 0;
}
void usedRightly(float *&d, float **rows) {
  static float h[H][W];
  size_t pitch = pitched(d);
  cudaMemcpy2D(d, pitch, h, sizeof h[0], sizeof h[0], H, Up);
  byBytes<<<H, W>>>(d, pitch);
  // The pitch is kept in elements throughout.
  int stride = pitch / sizeof(float);
  byStride<<<H, W>>>(d, stride);
  cudaMemcpy2D(h, sizeof h[0], d, stride * sizeof(float), sizeof h[0], H, Down);
  // The padding is cleared too.
  cudaMemset(d, 0, pitch * H);
  // One row is contiguous.
  cudaMemcpy(rows[0], d, W * sizeof(float), Down);
  cudaMemcpy(rows[7], (char *)d + 7 * pitch, W * sizeof(float), Down);
  // A column, and every other row.
  cudaMemcpy2D(h, sizeof(float), d + 3, pitch, sizeof(float), H, Down);
  cudaMemcpy2D(h, sizeof h[0], d, 2 * pitch, sizeof h[0], H / 2, Down);
}

// The first row of a table may be the start of all of them.
void contiguousRows(float *d, float **rows) { cudaMemcpy(d, rows[0], W * H * sizeof(float), Up); }

// Rows this wide get no padding.
void alignedRows(float *&d, size_t &pitch, const float *h) {
  cudaMallocPitch(&d, &pitch, 512 * sizeof(float), H);
  cudaMemcpy(d, h, 512 * H * sizeof(float), Up);
}

// Code that never looks at the pitch uses the memory as flat throughout.
void pitchNeverRead(float *&d, const float *h) {
  size_t unused;
  cudaMallocPitch(&d, &unused, W * sizeof(float), H);
  cudaMemcpy(d, h, W * H * sizeof(float), Up);
  byStride<<<H, W>>>(d, W);
}

// A host buffer may be laid out with the device's pitch.
void paddedOnTheHost(float *&d) {
  size_t pitch = pitched(d);
  char *h = (char *)malloc(pitch * H);
  cudaMemcpy2D(h, pitch, d, pitch, W * sizeof(float), H, Down);
  free(h);
}

// Four slices of floats have as many bytes as one would if its width were a count.
void fourSlices(cudaPitchedPtr &volume) {
  float h[4 * 4 * 4];
  cudaExtent extent = make_cudaExtent(16, 4, 4);
  cudaMalloc3D(&volume, extent);
  cudaMemcpy3DParms job = {};
  job.srcPtr = make_cudaPitchedPtr(h, 16, 4, 4);
  job.dstPtr = volume;
  job.extent = extent;
  job.kind = Up;
  cudaMemcpy3D(&job);
  job.kind = Down; // expect: cuda-copy-direction {{the destination 'dstPtr'}}
  cudaMemcpy3D(&job);
}
