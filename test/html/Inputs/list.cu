struct List {
  int *items;
  int sum;
};

__global__ void addUp(List *given) { given->sum = given->items[0]; }

int main() {
  int *unrelated;
  cudaMalloc(&unrelated, 64);
  List list = {nullptr, 7};
  list.items = (int *)malloc(2 * sizeof(int));
  List *copy;
  cudaMalloc(&copy, sizeof(List));
  cudaMemcpy(copy, &list, sizeof(List), cudaMemcpyHostToDevice);
  addUp<<<1, 1>>>(copy);
  cudaFree(copy);
  cudaFree(unrelated);
}
