int main(int argc, char **) {
  int host[4], *data;
  cudaMalloc(&data, sizeof(host));
  if (argc > 2) {
    cudaMemset(data, 0, sizeof(host));
    cudaFree(data);
    return 1;
  }
  cudaFree(data);
  cudaMemcpy(host, data, sizeof(host), cudaMemcpyDeviceToHost);
}
