# shellcheck shell=bash
# The steps that quickstart, run-tests and .ci/run share. Source this file from
# the top of the repository.

# install_packages PACKAGE...: installs those that Debian lacks.
install_packages() {
  local package missing=() as_root=()
  for package; do
    if [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>&1) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "error: no apt-get; install the equivalents of: ${missing[*]}" >&2
    return 2
  fi
  echo "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq ||
    echo "Going on with the package lists that could be read" >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

install_build_packages() {
  install_packages ccache clang-22 clang-tidy-22 cmake g++ git libclang-22-dev \
    libgmock-dev libgtest-dev libzstd-dev lld-22 llvm-22-dev llvm-22-tools \
    ninja-build python3 zlib1g-dev
}

# Node.js often comes from elsewhere, and Debian's would then conflict with it.
install_node() {
  command -v npm >/dev/null || install_packages npm
}

install_test_packages() {
  install_packages chromium clang-tools-22 curl jq pre-commit
  install_node
}

# build [TARGET...]
build() {
  cmake --preset default --log-level=WARNING >/dev/null
  ninja -C build -j "$(nproc)" "$@"
}
