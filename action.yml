name: cuda-tidy
description: Finds misuse of host and device memory in CUDA code, and annotates the pull request.
inputs:
  paths:
    description: The files and folders to analyse, one a line.
    default: .
  options:
    description: Options for cuda-tidy, with spaces between them.
    default: ""
  sarif-file:
    description: Where to write the findings as SARIF too, for code scanning.
    default: ""
  package:
    description: >-
      The path or URL of cuda-tidy's .tar.gz. Without it, the cuda-tidy on the PATH is used, or else
      the action builds its own source once and caches the result.
    default: ""
runs:
  using: composite
  steps:
    - id: locate
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tool/packaging/action" locate'
      env:
        PACKAGE: ${{ inputs.package }}
    - id: cache
      if: steps.locate.outputs.key != ''
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.locate.outputs.key }}
        path: ${{ runner.temp }}/cuda-tidy-package
    - if: steps.locate.outputs.key != '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tool/packaging/action" build'
    # Saved at once, because findings fail the job.
    - if: steps.locate.outputs.key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.locate.outputs.key }}
        path: ${{ runner.temp }}/cuda-tidy-package
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/tool/packaging/action" analyse'
      env:
        PACKAGE: ${{ inputs.package }}
        PATHS: ${{ inputs.paths }}
        OPTIONS: ${{ inputs.options }}
        SARIF_FILE: ${{ inputs.sarif-file }}
