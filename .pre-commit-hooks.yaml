- id: cuda-tidy
  name: cuda-tidy
  description: Finds misuse of host and device memory in CUDA code. Runs the cuda-tidy on the PATH.
  entry: cuda-tidy
  language: system
  types_or: [cuda, c, c++, jupyter]
  # One process sees whole programs, and uses every core by itself.
  require_serial: true
