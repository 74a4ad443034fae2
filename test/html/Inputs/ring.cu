struct Node {
  Node *next;
  float weight;
};

__global__ void walk(Node *start) { start->next->weight = 1; }

int main() {
  Node *first = new Node, *second = new Node;
  first->next = second;
  second->next = first;
  first->weight = 2.5f;
  Node *copy;
  cudaMalloc(&copy, sizeof(Node));
  cudaMemcpy(copy, first, sizeof(Node), cudaMemcpyHostToDevice);
  walk<<<1, 1>>>(copy);
  cudaFree(copy);
}
