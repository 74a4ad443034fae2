"""Packs the static program and its data as a .tar.gz, a .deb and a wheel.

The `packages` target runs this. With SOURCE_DATE_EPOCH set, the same input
gives the same bytes.
"""

import argparse
import base64
import csv
import gzip
import hashlib
import io
import os
import platform
import shutil
import subprocess
import tarfile
import tempfile
import time
import zipfile
from pathlib import Path

SUMMARY = "finds misuse of host and device memory in CUDA programs"
DESCRIPTION = (
    "cuda-tidy tracks which pointers hold host memory and which hold device\n"
    "memory. It needs no GPU, no CUDA Toolkit and no build.\n"
)
PROGRAM = "bin/cuda-tidy"
MACHINE = platform.machine()
NOW = int(os.environ.get("SOURCE_DATE_EPOCH", time.time()))

# The libraries inside the program, by the Debian package with their terms.
LIBRARIES = ["llvm-22-dev", "libc6", "libstdc++6", "zlib1g", "libzstd1"]
LICENCES = ["Apache-2.0", "GPL-3", "LGPL-2.1"]

Tree = dict[str, bytes]


def read_tree(program: Path, stage: Path) -> Tree:
    """The files to pack, by their path below the prefix."""
    paths = {str(path.relative_to(stage)): path
             for path in stage.rglob("*") if path.is_file()}
    paths[PROGRAM] = program
    notices = "share/doc/cuda-tidy/third-party"
    for name in LIBRARIES:
        paths[f"{notices}/{name}"] = Path("/usr/share/doc", name, "copyright")
    for name in LICENCES:
        paths[f"{notices}/{name}"] = Path("/usr/share/common-licenses", name)
    return {name: paths[name].read_bytes() for name in sorted(paths)}


def mode_of(name: str) -> int:
    return 0o755 if name == PROGRAM else 0o644


def make_archive(tree: Tree, version: str, output: Path) -> Path:
    top = f"cuda-tidy-{version}-linux-{MACHINE}"
    path = output / f"{top}.tar.gz"
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as archive:
        for name, data in tree.items():
            info = tarfile.TarInfo(f"{top}/{name}")
            info.size, info.mode, info.mtime = len(data), mode_of(name), NOW
            archive.addfile(info, io.BytesIO(data))
    path.write_bytes(gzip.compress(tar.getvalue(), 6, mtime=NOW))
    return path


def make_deb(tree: Tree, version: str, output: Path) -> Path:
    architecture = subprocess.check_output(
        ["dpkg", "--print-architecture"], text=True).strip()
    path = output / f"cuda-tidy_{version}_{architecture}.deb"
    maintainer = os.environ.get("DEBFULLNAME", "cuda-tidy maintainers")
    address = os.environ.get("DEBEMAIL", "maintainers@cuda-tidy.invalid")
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "root")
        sums = ""
        for name, data in tree.items():
            place = name.replace("/site-functions/", "/vendor-completions/")
            if name.startswith("share/man/"):
                place, data = f"{name}.gz", gzip.compress(data, mtime=0)
            file = root / "usr" / place
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
            file.chmod(mode_of(name))
            sums += f"{hashlib.md5(data).hexdigest()}  usr/{place}\n"
        (root / "DEBIAN").mkdir()
        (root / "DEBIAN/md5sums").write_text(sums)
        (root / "DEBIAN/control").write_text(
            f"Package: cuda-tidy\nVersion: {version}\n"
            f"Architecture: {architecture}\n"
            f"Maintainer: {maintainer} <{address}>\n"
            f"Installed-Size: {sum(map(len, tree.values())) // 1024}\n"
            "Recommends: g++\nSection: devel\nPriority: optional\n"
            f"Description: {SUMMARY}\n"
            + "".join(f" {line}\n" for line in DESCRIPTION.splitlines()))
        subprocess.run(["dpkg-deb", "--root-owner-group", "-Zgzip", "-z6",
                        "--build", root, path],
                       check=True, stdout=subprocess.DEVNULL)
    return path


def make_wheel(tree: Tree, version: str, output: Path) -> Path:
    """pip puts the program itself in bin/, so no Python starts before it."""
    stem = f"cuda_tidy-{version}"
    platforms = [f"{libc}_{MACHINE}" for libc in
                 ("manylinux2014", "manylinux_2_17", "musllinux_1_1")]
    path = output / f"{stem}-py3-none-{'.'.join(platforms)}.whl"
    program, info = f"{stem}.data/scripts/cuda-tidy", f"{stem}.dist-info"
    files = {program if name == PROGRAM else f"{stem}.data/data/{name}": data
             for name, data in tree.items()}
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: cuda-tidy\nVersion: {version}\n"
        f"Summary: {SUMMARY}\n\n{DESCRIPTION}").encode()
    files[f"{info}/WHEEL"] = (
        "Wheel-Version: 1.0\nGenerator: cuda-tidy\nRoot-Is-Purelib: false\n"
        + "".join(f"Tag: py3-none-{tag}\n" for tag in platforms)).encode()

    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest())
        checksum = "sha256=" + digest.decode().rstrip("=")
        rows.writerow([name, checksum, len(data)])
    rows.writerow([f"{info}/RECORD", "", ""])
    files[f"{info}/RECORD"] = record.getvalue().encode()

    first_zip_date = (1980, 1, 1, 0, 0, 0)
    with zipfile.ZipFile(path, "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(
                name, max(time.gmtime(NOW)[:6], first_zip_date))
            mode = 0o100755 if name == program else 0o100644
            entry.external_attr = mode << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version")
    for name in "program", "stage", "output":
        parser.add_argument(name, type=Path)
    options = parser.parse_args()
    os.umask(0o022)
    tree = read_tree(options.program, options.stage)
    shutil.rmtree(options.output, ignore_errors=True)
    options.output.mkdir(parents=True)
    for make in make_archive, make_deb, make_wheel:
        print(make(tree, options.version, options.output))


if __name__ == "__main__":
    main()
