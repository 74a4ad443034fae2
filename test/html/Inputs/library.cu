struct Buffers {
  int count;
  float *input;
};
struct Model {
  Buffers *buffers;
};

void refill(Model *model, const float *values) {
  cudaFree(model->buffers->input);
  cudaMemcpy(model->buffers->input, values, 64, cudaMemcpyHostToDevice);
}
