// What corrected.cu and half-corrected.cu have in common: reading a graph,
// the kernels, and PageRank on the CPU. They differ in how the graph is
// uploaded.
#pragma once
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

inline void check(cudaError_t status) {
  if (status != cudaSuccess) {
    fprintf(stderr, "%s\n", cudaGetErrorString(status));
    exit(1);
  }
}

constexpr float damping = 0.85f;
constexpr int rounds = 40;

struct vertex {
  float rank;
  float incoming;
  int degree;
  vertex **successors; // each points to an element of the same array
};

struct Graph {
  vertex *vertices;
  int count;
  int edges;
};

// The file holds the numbers of vertices and edges, then each edge's two ends.
inline Graph readGraph(const char *path) {
  Graph graph;
  FILE *file = fopen(path, "r");
  if (!file || fscanf(file, "%d %d", &graph.count, &graph.edges) != 2 ||
      graph.count < 1 || graph.edges < 1) {
    fprintf(stderr, "cannot read a graph from %s\n", path);
    exit(2);
  }
  graph.vertices = (vertex *)calloc(graph.count, sizeof(vertex));
  for (int edge = 0; edge < graph.edges; ++edge) {
    int from, to;
    if (fscanf(file, "%d %d", &from, &to) != 2 || from < 0 || to < 0 ||
        from >= graph.count || to >= graph.count) {
      fprintf(stderr, "%s: edge %d is not valid\n", path, edge);
      exit(2);
    }
    vertex &source = graph.vertices[from];
    source.successors = (vertex **)realloc(
        source.successors, (source.degree + 1) * sizeof(vertex *));
    source.successors[source.degree++] = &graph.vertices[to];
  }
  fclose(file);
  for (int i = 0; i < graph.count; ++i)
    graph.vertices[i].rank = 1.0f / graph.count;
  return graph;
}

inline void freeGraph(Graph graph) {
  for (int i = 0; i < graph.count; ++i)
    free(graph.vertices[i].successors);
  free(graph.vertices);
}

// A vertex with no successors shares its rank among all, through `dangling`.
__global__ void spreadRanks(vertex *vertices, int count, float *dangling) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count)
    return;
  vertex &v = vertices[i];
  if (v.degree == 0)
    atomicAdd(dangling, v.rank);
  for (int j = 0; j < v.degree; ++j)
    atomicAdd(&v.successors[j]->incoming, v.rank / v.degree);
}

__global__ void applyDamping(vertex *vertices, int count,
                             const float *dangling) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count)
    return;
  vertex &v = vertices[i];
  v.rank = (1 - damping + damping * *dangling) / count + damping * v.incoming;
  v.incoming = 0;
}

inline std::vector<double> ranksOnHost(Graph graph) {
  std::vector<double> ranks(graph.count, 1.0 / graph.count);
  for (int round = 0; round < rounds; ++round) {
    std::vector<double> incoming(graph.count);
    double dangling = 0;
    for (int i = 0; i < graph.count; ++i) {
      const vertex &v = graph.vertices[i];
      dangling += v.degree == 0 ? ranks[i] : 0;
      for (int j = 0; j < v.degree; ++j)
        incoming[v.successors[j] - graph.vertices] += ranks[i] / v.degree;
    }
    for (int i = 0; i < graph.count; ++i)
      ranks[i] = (1 - damping + damping * dangling) / graph.count +
                 damping * incoming[i];
  }
  return ranks;
}

// Counts the ranks on the device with which the CPU disagrees.
inline int countWrongRanks(Graph graph, const vertex *deviceVertices) {
  std::vector<vertex> ranked(graph.count);
  check(cudaMemcpy(ranked.data(), deviceVertices, graph.count * sizeof(vertex),
                   cudaMemcpyDeviceToHost));

  std::vector<double> expected = ranksOnHost(graph);
  int wrong = 0;
  for (int i = 0; i < graph.count; ++i)
    wrong += !(std::fabs(ranked[i].rank - expected[i]) < 1e-6);
  printf("%d of %d ranks are wrong\n", wrong, graph.count);
  return wrong;
}
