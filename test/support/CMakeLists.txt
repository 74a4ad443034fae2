# The lit suite of test/lit.cfg.py.
find_program(LIT_PROGRAM lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
add_test(NAME lit COMMAND ${LIT_PROGRAM} --succinct --verbose --no-progress-bar
  --show-unsupported --param build=${PROJECT_BINARY_DIR}
  --param llvm_tools=${LLVM_TOOLS_BINARY_DIR} ${PROJECT_SOURCE_DIR}/test)
