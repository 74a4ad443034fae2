// PageRank on a deep copy of the graph. Each pointer in the copy is rebased: it
// keeps its offset, but counts it from the start of the device's array.
#include "pagerank.cuh"

int main(int argc, char **argv) {
  Graph graph = readGraph(argc > 1 ? argv[1] : "graph.txt");

  size_t vertexBytes = graph.count * sizeof(vertex);
  vertex *deviceVertices;
  check(cudaMalloc(&deviceVertices, vertexBytes));
  size_t edgeBytes = graph.edges * sizeof(vertex *);
  vertex **deviceEdges;
  check(cudaMalloc(&deviceEdges, edgeBytes));

  std::vector<vertex> staged(graph.vertices, graph.vertices + graph.count);
  std::vector<vertex *> edges;
  for (int i = 0; i < graph.count; ++i) {
    staged[i].successors = deviceEdges + edges.size();
    for (int j = 0; j < graph.vertices[i].degree; ++j) {
      ptrdiff_t offset = graph.vertices[i].successors[j] - graph.vertices;
      edges.push_back(deviceVertices + offset);
    }
  }
  check(
      cudaMemcpy(deviceEdges, edges.data(), edgeBytes, cudaMemcpyHostToDevice));
  check(cudaMemcpy(deviceVertices, staged.data(), vertexBytes,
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
  check(cudaFree(deviceEdges));
  check(cudaFree(deviceVertices));
  freeGraph(graph);
  return wrong != 0;
}
