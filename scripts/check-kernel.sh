#!/usr/bin/env bash
# Checks the model of docs/file-systems.md against this kernel, in both directions, on loop images in /dev/shm.
# It runs PROGRAMS seeded programs of up to 23 calls on one disk, and a quarter as many on two, with write-back of random
# pages and commits in between. The power loss is a copy of the image at an instant when no write is under way. The model
# must allow what that copy holds, under its file system and under posix. The other direction loses one change in the
# model, and steers the kernel there as --confirm does.
# Usage: check-kernel.sh [PROGRAMS [FILE-SYSTEM...]]. Needs root, e2fsprogs, xfsprogs and btrfs-progs.
# Exits with 1 if a file system left anything that the model does not allow.
source "$(dirname "$0")/common.sh"

[[ $EUID == 0 ]] || die "needs root, to mount loop images"
programs=${1:-3000}
[[ $programs =~ ^[1-9][0-9]*$ ]] || die "the number of programs must be positive, not '$programs'"
file_systems=("${@:2}")
((${#file_systems[@]} > 0)) || file_systems=(ext4 xfs btrfs)
for file_system in "${file_systems[@]}"; do
  [[ $file_system =~ ^(ext4|xfs|btrfs)$ ]] || die "a file system is ext4, xfs or btrfs, not '$file_system'"
done

echo "Linux $(uname -r)"
status=0
for file_system in "${file_systems[@]}"; do
  for disks in 1 2; do
    share=$(((programs + disks * disks - 1) / (disks * disks)))
    tool kernel.ModelAgainstKernel "$file_system" 1 "$share" $disks || status=1
    tool kernel.KernelAgainstModel "$file_system" 1 $(((share + 9) / 10)) $disks
  done
done
exit $status
