int main() {
  int host[4] = {1}, *data;
  cudaMalloc(&data, sizeof(host));
  cudaMemcpy(data, host, sizeof(host), cudaMemcpyDeviceToHost);
  cudaFree(data);
}
