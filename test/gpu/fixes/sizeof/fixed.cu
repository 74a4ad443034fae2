#include <cassert>

struct Box {
  double width, height, area;
};

__global__ void measure(Box *box) { box->area = box->width * box->height; }

int main() {
  Box *box = new Box{6, 7, 0}, *onDevice;
  cudaMalloc(&onDevice, sizeof(Box));
  cudaMemcpy(onDevice, box, sizeof(*box), cudaMemcpyHostToDevice);
  measure<<<1, 1>>>(onDevice);
  cudaMemcpy(box, onDevice, sizeof(*onDevice), cudaMemcpyDeviceToHost);
  cudaFree(onDevice);
  assert(box->area == 42);
  delete box;
}
