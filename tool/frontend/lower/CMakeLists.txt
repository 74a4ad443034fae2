cuda_tidy_library(cudaTidyLower USES_AST LINK cudaTidyIR clangSema)
