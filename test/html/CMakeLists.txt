add_test(NAME html-packages COMMAND npm install --no-audit --no-fund --no-save
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME html COMMAND npm test --silent
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(html-packages PROPERTIES FIXTURES_SETUP html)
set_tests_properties(html PROPERTIES FIXTURES_REQUIRED html
  ENVIRONMENT CUDA_TIDY=$<TARGET_FILE:cuda-tidy>)
