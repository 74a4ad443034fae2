#include <stdlib.h>
int main() {
  float *values;
  cudaMalloc(&values, 64);
  /* é */ free(values);
}
