// PageRank with the vertices in device memory, as they must be. But each one
// was copied as it stood, so its `successors` still points into the host's
// memory.
#include "pagerank.cuh"

int main(int argc, char **argv) {
  Graph graph = readGraph(argc > 1 ? argv[1] : "graph.txt");

  size_t vertexBytes = graph.count * sizeof(vertex);
  vertex *deviceVertices;
  check(cudaMalloc(&deviceVertices, vertexBytes));
  // expect-next: cuda-shallow-copy
  check(cudaMemcpy(deviceVertices, graph.vertices, vertexBytes,
                   cudaMemcpyHostToDevice));

  float *dangling;
  check(cudaMalloc(&dangling, sizeof(float)));
  int threads = 32, blocks = (graph.count + threads - 1) / threads;
  for (int round = 0; round < rounds; ++round) {
    check(cudaMemset(dangling, 0, sizeof(float)));
    spreadRanks<<<blocks, threads>>>(deviceVertices, graph.count, dangling);
    applyDamping<<<blocks, threads>>>(deviceVertices, graph.count, dangling);
    check(cudaGetLastError());
  }

  int wrong = countWrongRanks(graph, deviceVertices);
  check(cudaFree(dangling));
  check(cudaFree(deviceVertices));
  freeGraph(graph);
  return wrong != 0;
}
