// RUN: %verify %t

constexpr auto Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;
__global__ void fill(float *out) { out[threadIdx.x] = 1; }

// A download is under way in stream a.
struct Busy {
  cudaStream_t a, b;
  cudaEvent_t before, after;
  float *h;
  Busy(const float *d, unsigned flags = cudaStreamDefault) {
    cudaStreamCreateWithFlags(&a, flags);
    cudaStreamCreate(&b);
    cudaEventCreate(&before);
    cudaEventCreateWithFlags(&after, cudaEventDisableTiming);
    cudaMallocHost(&h, 64);
    cudaEventRecord(before, a);
    cudaMemcpyAsync(h, d, 64, Down, a);
    cudaEventRecord(after, a);
  }
  ~Busy() { cudaFreeHost(h); }
};

// Each has a download of its own, since uses that share one are one finding.
#define DOWNLOAD(w) cudaMemcpyAsync(w.h, d, 64, Down, w.a)

float otherStream(float *d) {
  Busy w(d);
  DOWNLOAD(w);
  cudaStreamSynchronize(w.b);
  return w.h[0]; // expect: cuda-missing-sync
}

float earlierEvent(float *d) {
  Busy w(d);
  cudaEventSynchronize(w.before);
  return w.h[0]; // expect: cuda-missing-sync
}

float onlyTheStreamWaits(float *d) {
  Busy w(d);
  DOWNLOAD(w);
  cudaEventRecord(w.after, w.a);
  cudaStreamWaitEvent(w.b, w.after, 0);
  return w.h[0]; // expect: cuda-missing-sync
}

float nonBlockingStream(float *d, float *out) {
  Busy w(d, cudaStreamNonBlocking);
  DOWNLOAD(w);
  cudaMemcpy(out, d, 4, Down);
  return w.h[0]; // expect: cuda-missing-sync
}

float sameStream(float *d) { Busy w(d); cudaStreamSynchronize(w.a); return w.h[0]; }
float laterEvent(float *d) { Busy w(d); cudaEventSynchronize(w.after); return w.h[0]; }
float defaultStream(float *d, float *out) { Busy w(d); cudaMemcpy(out, d, 4, Down); return w.h[0]; }
float streamNotKnown(float *d, cudaStream_t s) { Busy w(d); cudaStreamSynchronize(s); return w.h[0]; }

float throughAnotherStream(float *d) {
  Busy w(d);
  cudaStreamWaitEvent(w.b, w.after, 0);
  cudaStreamSynchronize(w.b);
  return w.h[0];
}

float polled(float *d) {
  Busy w(d);
  while (cudaEventQuery(w.after) == cudaErrorNotReady) {}
  return w.h[0];
}

// The stream runs the function once the download is done.
static void consume(void *h) { *(float *)h += 1; }
void hostFunction(float *d) { Busy w(d); cudaLaunchHostFunc(w.a, consume, w.h); }

void pipeline(float *d, int chunks) {
  cudaStream_t streams[2];
  float *stages[2];
  for (int i = 0; i < 2; ++i) {
    cudaStreamCreate(&streams[i]);
    cudaMallocHost(&stages[i], 1 << 20);
  }
  for (int i = 0; i < chunks; ++i) {
    cudaStreamSynchronize(streams[i % 2]);
    stages[i % 2][0] = i;
    cudaMemcpyAsync(d, stages[i % 2], 1 << 20, Up, streams[i % 2]);
    fill<<<1, 16, 0, streams[i % 2]>>>(d);
  }
  for (float *stage : stages)
    cudaFreeHost(stage);
}

// The host reads each part once its own stream is done.
void partsInTurn(float *&m) {
  cudaStream_t streams[4];
  cudaMallocManaged(&m, 16 * sizeof(float));
  for (cudaStream_t &s : streams)
    cudaStreamCreate(&s);
  for (int i = 0; i < 4; ++i)
    fill<<<1, 4, 0, streams[i]>>>(m + 4 * i);
  for (int i = 0; i < 4; ++i) {
    cudaStreamSynchronize(streams[i]);
    m[4 * i] += 1;
  }
}

void twoHalvesAndEvents(float *d, float *&h, int n) {
  cudaEvent_t sent[2];
  cudaEventCreate(sent);
  cudaEventCreate(sent + 1);
  cudaMallocHost(&h, 128 * sizeof(float));
  for (int i = 0; i < n; ++i) {
    if (i >= 2)
      cudaEventSynchronize(sent[i & 1]);
    h[(i & 1) * 64] = i;
    cudaMemcpyAsync(d, h + (i & 1) * 64, 256, Up);
    cudaEventRecord(sent[i & 1]);
  }
}

// Graphs.

// Captured work has not started.
float captured(float *d, float *&h, cudaStream_t s, cudaGraphExec_t &exec) {
  cudaGraph_t graph;
  cudaMallocHost(&h, 64);
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  cudaMemcpyAsync(d, h, 64, Up, s);
  cudaStreamEndCapture(s, &graph);
  h[0] = 1;
  cudaGraphInstantiate(&exec, graph, nullptr, nullptr, 0);
  cudaGraphLaunch(exec, s);
  cudaStreamSynchronize(s);
  return h[0];
}

// It is checked all the same.
void capturedFault(cudaStream_t s, cudaGraph_t &graph) {
  float h[16];
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  fill<<<1, 16, 0, s>>>(h); // expect: cuda-host-pointer-on-device
  cudaStreamEndCapture(s, &graph);
}

// Each launch of the graph allocates anew.
void allocatesInAGraph(cudaStream_t s, cudaGraph_t &graph, cudaGraphExec_t exec, float *h) {
  float *d;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  cudaMallocAsync(&d, 64, s);
  cudaStreamEndCapture(s, &graph);
  for (int i = 0; i < 3; ++i) {
    cudaGraphLaunch(exec, s);
    cudaMemcpyAsync(h, d, 64, Down, s);
    cudaFreeAsync(d, s);
  }
}

// The free has yet to happen.
void freesInAGraph(cudaStream_t s, cudaGraph_t &graph) {
  float *d;
  cudaMallocAsync(&d, 64, s);
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  cudaFreeAsync(d, s);
  cudaStreamEndCapture(s, &graph);
  fill<<<1, 16, 0, s>>>(d);
}

// The graph owns what it allocates.
void graphKeepsIt(cudaStream_t s, cudaGraph_t &graph) {
  float *d;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  cudaMallocAsync(&d, 64, s);
  fill<<<1, 16, 0, s>>>(d);
  cudaStreamEndCapture(s, &graph);
}
