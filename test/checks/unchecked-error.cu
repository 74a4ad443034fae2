// RUN: %verify %t --checks=cuda-unchecked-error | FileCheck %s

// It is off by default.
// RUN: cuda-tidy %t

#define CHECKED(call) do { if ((call) != cudaSuccess) abort(); } while (0)
__global__ void work() {}
void report(cudaError_t);

void call(float *d) {
  cudaMemset(d, 0, 64); // expect: cuda-unchecked-error {{the error that cudaMemset returns is never looked at}}
}

int main() {
  work<<<1, 1>>>(); // expect: cuda-unchecked-error {{nothing asks whether this launch failed}}
  // CHECK: note: check cudaGetLastError() after it
  // A wait whose own status is dropped tells nobody.
  cudaDeviceSynchronize(); // expect: cuda-unchecked-error {{cudaDeviceSynchronize}}
}

// A caller that is not in sight may ask.
void launchInALibrary() { work<<<1, 1>>>(); }

cudaError_t lookedAt(float *d) {
  CHECKED(cudaMemset(d, 0, 64));
  report(cudaMemset(d, 0, 64));
  cudaError_t status = cudaMemset(d, 0, 64);
  return status ? status : cudaMemset(d, 0, 64);
}

static void checkLaunch() { CHECKED(cudaPeekAtLastError()); }
void launchesAreChecked() {
  work<<<1, 1>>>();
  CHECKED(cudaGetLastError());
  work<<<1, 1>>>();
  checkLaunch();
  work<<<1, 1>>>();
  CHECKED(cudaDeviceSynchronize());
}

// These drop the error on purpose.
void deliberate(float *d) {
  (void)cudaFree(d);
  cudaGetLastError();
}
