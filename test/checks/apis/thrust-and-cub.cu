// REQUIRES: toolkit
// RUN: %verify-toolkit %t | FileCheck %s

#include <cub/device/device_reduce.cuh>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>

constexpr auto Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;
__global__ void fill(float *out) { out[threadIdx.x] = 1; }

static float *onDevice(float *&p) {
  cudaMalloc(&p, 16 * sizeof(float));
  return p;
}

void rawPointer(float *&d) {
  onDevice(d);
  thrust::fill(d, d + 16, 1); // expect: cuda-device-pointer-on-host
  // CHECK: note: Thrust takes a raw pointer for host memory; pass thrust::device first
}

void devicePolicy() { float h[16]; thrust::fill(thrust::device, h, h + 16, 1); } // expect: cuda-host-pointer-on-device
void hostPolicy(float *&d) { onDevice(d); thrust::fill(thrust::host, d, d + 16, 1); } // expect: cuda-device-pointer-on-host
void wrapsHostMemory() { float h[16]; thrust::fill_n(thrust::device_pointer_cast(h), 16, 1); } // expect: cuda-host-pointer-on-device
void hostVector() { thrust::host_vector<float> v(16); fill<<<1, 16>>>(v.data()); } // expect: cuda-host-pointer-on-device

float resultIsOnTheDevice(float *&d) {
  onDevice(d);
  return *thrust::max_element(thrust::device, d, d + 16); // expect: cuda-device-pointer-on-host
}

// No call of CUDA is in sight, only the container.
float unwrapped() {
  thrust::device_vector<float> v(16);
  return thrust::raw_pointer_cast(v.data())[0]; // expect: cuda-device-pointer-on-host
}

void vectorOwnsIt() {
  thrust::device_vector<float> v(16);
  cudaFree(v.data().get()); // expect: cuda-mismatched-free {{a container owns}}
}

static float *dangling() {
  thrust::device_vector<float> v(16);
  return thrust::raw_pointer_cast(&v[0]);
}
void outlivesTheVector() { fill<<<1, 16>>>(dangling()); } // expect: cuda-use-after-free

void copiesTooMuch(float *h) {
  thrust::device_vector<float> v(16);
  cudaMemcpy(h, v.data().get(), 32 * sizeof(float), Down); // expect: cuda-size-mismatch
}

struct Gather {
  const float *table;
  __device__ void operator()(float &x) const { x = table[int(x)]; }
};
void functorHoldsAHostPointer(thrust::device_vector<float> &v) {
  float h[16] = {};
  thrust::for_each(v.begin(), v.end(), Gather{h}); // expect: cuda-shallow-copy
}

// Thrust's own classes make the copies.
float usedRightly(float *&d, cudaStream_t s) {
  float h[16] = {};
  thrust::device_ptr<float> p(onDevice(d));
  p[0] = 1;
  thrust::fill(p, p + 16, *p);
  thrust::fill(thrust::cuda::par.on(s), d, d + 16, 1);
  thrust::fill(h, h + 16, 1);
  thrust::device_vector<float> v(h, h + 16), w(p, p + 16);
  thrust::copy(v.begin(), v.end(), h);
  thrust::copy(h, h + 16, p);
  thrust::for_each(v.begin(), v.end(), Gather{d});
  thrust::host_vector<float> back = v;
  v.resize(32);
  cudaMemset(v.data().get(), 0, 32 * sizeof(float));
  fill<<<1, 16>>>(thrust::raw_pointer_cast(w.data()));
  auto q = thrust::device_malloc<float>(16);
  fill<<<1, 16>>>(q.get());
  thrust::device_free(q);
  return v[0] + back[0] + *thrust::max_element(p, p + 16);
}

// The first call only asks for a size, so its pointers may be anything.
void sum(float *in) {
  void *scratch = nullptr;
  size_t bytes = 0;
  float *out = nullptr, result;
  cub::DeviceReduce::Sum(scratch, bytes, in, out, 16);
  cudaMalloc(&scratch, bytes);
  cub::DeviceReduce::Sum(scratch, bytes, in, onDevice(out), 16);
  cub::DeviceReduce::Sum(scratch, bytes, in, &result, 16); // expect: cuda-host-pointer-on-device {{'&result'}}
  cudaFree(scratch);
  cudaFree(out);
}
