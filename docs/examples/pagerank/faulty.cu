// PageRank as one long main. It fills in device memory from the host, gives the
// kernels the host's array, launches blocks that all do the same work, and frees
// memory after resetting the device.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define DAMPING 0.85f
#define THREADS 32
#define TOP 5

typedef struct vertex {
  int id;
  float rank;
  float share;
  float incoming;
  int degree;
  struct vertex **successors;
} vertex;

__global__ void initializeRanks(vertex *vertices, int count) {
  int i = threadIdx.x;
  if (i < count) {
    vertices[i].rank = 1.0f / count;
    vertices[i].incoming = 0;
  }
}

__global__ void computeShares(vertex *vertices, int count, float *totals) {
  int i = threadIdx.x;
  if (i < count) {
    if (vertices[i].degree > 0)
      vertices[i].share = vertices[i].rank / vertices[i].degree;
    else
      atomicAdd(&totals[0], vertices[i].rank);
  }
}

__global__ void spreadShares(vertex *vertices, int count) {
  int i = threadIdx.x;
  if (i < count) {
    for (int j = 0; j < vertices[i].degree; j++)
      atomicAdd(&vertices[i].successors[j]->incoming, vertices[i].share);
    vertices[i].share = 0;
  }
}

__global__ void applyDamping(vertex *vertices, int count, float *totals) {
  int i = threadIdx.x;
  if (i < count) {
    float next = (1 - DAMPING + DAMPING * totals[0]) / count +
                 DAMPING * vertices[i].incoming;
    atomicAdd(&totals[1], fabsf(next - vertices[i].rank));
    vertices[i].rank = next;
    vertices[i].incoming = 0;
  }
}

__global__ void collectRanks(vertex *vertices, int count, float *ranks) {
  int i = threadIdx.x;
  if (i < count)
    ranks[i] = vertices[i].rank;
}

int main(int argc, char **argv) {
  const char *inputPath = "graph.txt";
  const char *outputPath = NULL;
  int maxRounds = 100;
  float tolerance = 1e-6f;
  int verbose = 0;
  int i, j;
  cudaError_t err;

  // Read the command line.
  for (i = 1; i < argc; i++) {
    if (strcmp(argv[i], "-v") == 0) {
      verbose = 1;
    } else if (strcmp(argv[i], "-o") == 0 && i + 1 < argc) {
      outputPath = argv[++i];
    } else if (strcmp(argv[i], "-n") == 0 && i + 1 < argc) {
      maxRounds = atoi(argv[++i]);
    } else if (strcmp(argv[i], "-t") == 0 && i + 1 < argc) {
      tolerance = (float)atof(argv[++i]);
    } else if (argv[i][0] == '-') {
      fprintf(stderr, "usage: %s [-v] [-o FILE] [-n ROUNDS] [-t TOL] [GRAPH]\n",
              argv[0]);
      return 2;
    } else {
      inputPath = argv[i];
    }
  }
  if (maxRounds < 1 || tolerance <= 0) {
    fprintf(stderr, "the rounds and the tolerance must be positive\n");
    return 2;
  }

  int devices = 0;
  err = cudaGetDeviceCount(&devices);
  if (err != cudaSuccess || devices == 0) {
    fprintf(stderr, "no CUDA device was found\n");
    return 1;
  }

  // First pass over the file: count the successors of each vertex.
  FILE *input = fopen(inputPath, "r");
  if (input == NULL) {
    fprintf(stderr, "cannot open %s\n", inputPath);
    return 2;
  }
  int count, edges;
  if (fscanf(input, "%d %d", &count, &edges) != 2 || count < 1 || edges < 0) {
    fprintf(stderr, "%s does not start with two counts\n", inputPath);
    fclose(input);
    return 2;
  }
  long firstEdge = ftell(input);

  vertex *vertices = (vertex *)malloc(count * sizeof(vertex));
  if (vertices == NULL) {
    fprintf(stderr, "out of memory for %d vertices\n", count);
    exit(1);
  }
  for (i = 0; i < count; i++) {
    vertices[i].id = i;
    vertices[i].rank = 0;
    vertices[i].share = 0;
    vertices[i].incoming = 0;
    vertices[i].degree = 0;
    vertices[i].successors = NULL;
  }

  int from, to;
  for (i = 0; i < edges; i++) {
    if (fscanf(input, "%d %d", &from, &to) != 2) {
      fprintf(stderr, "%s ends after %d edges\n", inputPath, i);
      exit(2);
    }
    if (from < 0 || from >= count || to < 0 || to >= count) {
      fprintf(stderr, "edge %d leaves the graph\n", i);
      exit(2);
    }
    vertices[from].degree++;
  }

  // Second pass: link each vertex to its successors.
  int *filled = (int *)calloc(count, sizeof(int));
  if (filled == NULL) {
    fprintf(stderr, "out of memory for the counters\n");
    exit(1);
  }
  for (i = 0; i < count; i++) {
    if (vertices[i].degree == 0)
      continue;
    vertices[i].successors =
        (vertex **)malloc(vertices[i].degree * sizeof(vertex *));
    if (vertices[i].successors == NULL) {
      fprintf(stderr, "out of memory for the successors of %d\n", i);
      exit(1);
    }
  }
  if (fseek(input, firstEdge, SEEK_SET) != 0) {
    fprintf(stderr, "cannot read %s a second time\n", inputPath);
    exit(2);
  }
  while (fscanf(input, "%d %d", &from, &to) == 2 && edges-- > 0) {
    vertices[from].successors[filled[from]] = &vertices[to];
    filled[from]++;
  }
  fclose(input);
  free(filled);

  int sinks = 0, widest = 0;
  for (i = 0; i < count; i++) {
    if (vertices[i].degree == 0)
      sinks++;
    if (vertices[i].degree > widest)
      widest = vertices[i].degree;
  }
  printf("%d vertices, %d without successors, at most %d successors\n", count,
         sinks, widest);
  if (verbose) {
    for (i = 0; i < count; i++) {
      printf("%d:", vertices[i].id);
      for (j = 0; j < vertices[i].degree; j++)
        printf(" %d", vertices[i].successors[j]->id);
      printf("\n");
    }
  }

  // Move the graph to the device.
  clock_t start = clock();
  vertex *d_vertices;
  err = cudaMalloc((void **)&d_vertices, count * sizeof(vertex));
  if (err != cudaSuccess) {
    fprintf(stderr, "allocating the vertices: %s\n", cudaGetErrorString(err));
    exit(1);
  }
  err = cudaMemcpy(d_vertices, vertices, count * sizeof(vertex),
                   cudaMemcpyHostToDevice);
  if (err != cudaSuccess) {
    fprintf(stderr, "copying the vertices: %s\n", cudaGetErrorString(err));
    exit(1);
  }
  for (i = 0; i < count; i++) {
    size_t bytes = vertices[i].degree * sizeof(vertex *);
    if (bytes == 0)
      continue;
    // expect-next: cuda-device-pointer-on-host
    err = cudaMalloc((void **)&d_vertices[i].successors, bytes);
    if (err != cudaSuccess) {
      fprintf(stderr, "allocating successors: %s\n", cudaGetErrorString(err));
      exit(1);
    }
    // expect-next: cuda-device-pointer-on-host
    err = cudaMemcpy(d_vertices[i].successors, vertices[i].successors, bytes,
                     cudaMemcpyHostToDevice);
    if (err != cudaSuccess) {
      fprintf(stderr, "copying successors: %s\n", cudaGetErrorString(err));
      exit(1);
    }
  }

  float totals[2]; // the rank of the sinks, and the change in this round
  float *d_totals;
  err = cudaMalloc((void **)&d_totals, sizeof(totals));
  if (err != cudaSuccess) {
    fprintf(stderr, "allocating the totals: %s\n", cudaGetErrorString(err));
    exit(1);
  }
  float *d_ranks;
  err = cudaMalloc((void **)&d_ranks, count * sizeof(float));
  if (err != cudaSuccess) {
    fprintf(stderr, "allocating the ranks: %s\n", cudaGetErrorString(err));
    exit(1);
  }

  // Iterate until the ranks settle.
  int blocks = (count + THREADS - 1) / THREADS;
  // expect-next: cuda-host-pointer-on-device, cuda-launch-shape
  initializeRanks << <blocks, THREADS >> >(vertices, count);
  err = cudaDeviceSynchronize();
  if (err != cudaSuccess) {
    fprintf(stderr, "initializeRanks: %s\n", cudaGetErrorString(err));
    exit(1);
  }

  int round = 0;
  do {
    err = cudaMemset(d_totals, 0, sizeof(totals));
    if (err != cudaSuccess) {
      fprintf(stderr, "clearing the totals: %s\n", cudaGetErrorString(err));
      exit(1);
    }
    // expect-next: cuda-host-pointer-on-device, cuda-launch-shape
    computeShares << <blocks, THREADS >> >(vertices, count, d_totals);
    // expect-next: cuda-host-pointer-on-device, cuda-launch-shape
    spreadShares << <blocks, THREADS >> >(vertices, count);
    // expect-next: cuda-host-pointer-on-device, cuda-launch-shape
    applyDamping << <blocks, THREADS >> >(vertices, count, d_totals);
    err = cudaGetLastError();
    if (err != cudaSuccess) {
      fprintf(stderr, "round %d: %s\n", round, cudaGetErrorString(err));
      exit(1);
    }
    err = cudaMemcpy(totals, d_totals, sizeof(totals), cudaMemcpyDeviceToHost);
    if (err != cudaSuccess) {
      fprintf(stderr, "reading the totals: %s\n", cudaGetErrorString(err));
      exit(1);
    }
    round++;
    if (verbose)
      printf("round %d changed the ranks by %g\n", round, totals[1]);
  } while (totals[1] > tolerance && round < maxRounds);

  // Bring the ranks back.
  float *ranks = (float *)malloc(count * sizeof(float));
  if (ranks == NULL) {
    fprintf(stderr, "out of memory for the ranks\n");
    exit(1);
  }
  // expect-next: cuda-host-pointer-on-device, cuda-launch-shape
  collectRanks << <blocks, THREADS >> >(vertices, count, d_ranks);
  err = cudaMemcpy(ranks, d_ranks, count * sizeof(float),
                   cudaMemcpyDeviceToHost);
  if (err != cudaSuccess) {
    fprintf(stderr, "reading the ranks: %s\n", cudaGetErrorString(err));
    exit(1);
  }
  printf("%d rounds in %.3f s\n", round,
         (double)(clock() - start) / CLOCKS_PER_SEC);

  double sum = 0;
  for (i = 0; i < count; i++)
    sum += ranks[i];
  if (fabs(sum - 1) > 1e-3) {
    fprintf(stderr, "the ranks add up to %g, not 1\n", sum);
    exit(1);
  }

  // Show the best vertices.
  int *order = (int *)malloc(count * sizeof(int));
  if (order == NULL) {
    fprintf(stderr, "out of memory for the order\n");
    exit(1);
  }
  for (i = 0; i < count; i++)
    order[i] = i;
  for (i = 0; i < TOP && i < count; i++) {
    int best = i;
    for (j = i + 1; j < count; j++) {
      if (ranks[order[j]] > ranks[order[best]])
        best = j;
    }
    int swapped = order[i];
    order[i] = order[best];
    order[best] = swapped;
    printf("%d. vertex %d has rank %f\n", i + 1, order[i], ranks[order[i]]);
  }
  free(order);

  if (outputPath != NULL) {
    FILE *output = fopen(outputPath, "w");
    if (output == NULL) {
      fprintf(stderr, "cannot write %s\n", outputPath);
      exit(2);
    }
    for (i = 0; i < count; i++)
      fprintf(output, "%d %f\n", vertices[i].id, ranks[i]);
    if (fclose(output) != 0) {
      fprintf(stderr, "cannot finish writing %s\n", outputPath);
      exit(2);
    }
  }

  // Tidy up.
  err = cudaDeviceReset();
  if (err != cudaSuccess) {
    fprintf(stderr, "resetting the device: %s\n", cudaGetErrorString(err));
    exit(1);
  }
  // expect-next: cuda-use-after-free
  cudaFree(d_vertices);
  // expect-next: cuda-use-after-free
  cudaFree(d_totals);
  // expect-next: cuda-use-after-free
  cudaFree(d_ranks);
  for (i = 0; i < count; i++)
    free(vertices[i].successors);
  free(vertices);
  free(ranks);
  return 0;
}
