// Memory whose allocator is chosen at run time needs cudaFree, and may be within the host's reach.
// RUN: %verify %t

struct Buffer { float *data; bool unified; };
void reserve(Buffer &b) {
  if (b.unified)
    cudaMallocManaged(&b.data, 64);
  else
    cudaMalloc(&b.data, 64);
}
void release(Buffer &b) { cudaFree(b.data); }
void releaseWrongly(Buffer &b) { free(b.data); } // expect: cuda-mismatched-free {{device or managed memory that needs cudaFree}}
void unpin(Buffer &b) { cudaFreeHost(b.data); } // expect: cuda-mismatched-free
float first(Buffer &b) { return b.unified ? b.data[0] : 0; }
void upload(Buffer &b, float *to) { cudaMemcpy(to, b.data, 64, cudaMemcpyHostToDevice); }

// Either answer is possible, so both arms are run.
void ask(Buffer &b) {
  cudaPointerAttributes about;
  cudaPointerGetAttributes(&about, b.data);
  if (about.type == cudaMemoryTypeManaged)
    delete[] b.data; // expect: cuda-mismatched-free
}
