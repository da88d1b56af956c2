#!/usr/bin/env bash
# Runs the recorder's tests on x86-64, with Debian's kernel under emulation, from any processor. It takes about five
# minutes. Needs the packages qemu-system-x86, mmdebstrap and cpio.
# Usage: scripts/check-x86.sh [TEST_CLASS_OR_PACKAGE...]
# Set X86_SYSTEM to a directory, to keep the downloaded system there for the next run.
source "$(dirname "$0")/common.sh"

for program in qemu-system-x86_64 mmdebstrap cpio; do
  command -v $program >/dev/null || die "needs $program"
done
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
system=${X86_SYSTEM:-$scratch/system}

# The packages are only unpacked, so nothing of the other processor runs here.
if [[ ! -d $system/boot ]]; then
  mmdebstrap --quiet --variant=extract --architectures=amd64 --hook-dir=/usr/share/mmdebstrap/hooks/merged-usr \
    --include=linux-image-amd64,openjdk-21-jdk-headless,python3,gcc,libc6-dev,fio,acl,attr,dash,bash,coreutils,grep,sed \
    --include=findutils,diffutils,mawk,util-linux,mount,iproute2,base-files,libc-bin trixie "$system" ||
    die "cannot download Debian"
fi

guest=$scratch/guest
mkdir -p "$guest"/{project/runner/target,project/lib,usr/bin,etc,proc,sys,dev,tmp}
cp "$jar" "$guest/project/runner/target/runner.jar"
test_class_path | tr : '\n' | while read -r entry; do
  if [[ $entry == */test-classes ]]; then
    cp -r "$entry" "$guest/project/runner/target/test-classes"
  elif [[ $entry =~ /(junit|opentest4j|apiguardian|assertj|byte-buddy)[^/]*\.jar$ ]]; then
    cp "$entry" "$guest/project/lib"
  fi
done
ln -s gcc "$guest/usr/bin/cc"
ln -s mawk "$guest/usr/bin/awk"
printf 'root:x:0:0::/tmp:/bin/sh\nuser:x:1000:1000::/tmp/user:/bin/sh\n' >"$guest/etc/passwd"

cat >"$guest/init" <<INIT
#!/bin/sh
export PATH=/usr/lib/jvm/java-21-openjdk-amd64/bin:/usr/bin:/usr/sbin HOME=/tmp/user LANG=C.UTF-8
mount -t proc proc /proc && mount -t sysfs sys /sys && mount -t devtmpfs dev /dev && mkdir /dev/shm &&
  mount -t tmpfs shm /dev/shm && mount -t tmpfs tmp /tmp && ip link set lo up && ldconfig
ln -s /proc/self/fd /dev/fd
install -d -o 1000 /tmp/user
uname -srm
cd /project/runner
setpriv --reuid 1000 --regid 1000 --clear-groups sh -c '
  java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "target/test-classes:target/runner.jar:../lib/*" \
    dev.powercut.runner.testing.RunTests ${*:-dev.powercut.runner.record} && cd && {
    java -jar /project/runner/target/runner.jar torture program --timeout 120 --quiet --setup "echo old > config" \
      --step "echo new > tmp && mv tmp config"
    [ \$? = 1 ]
  }'
echo "x86-64: status \$?"
echo o >/proc/sysrq-trigger
sleep 60
INIT
chmod +x "$guest/init"
chmod -R a+rX "$guest"

# The kernel unpacks one archive over the other, and runs from memory, so it needs no module for a disk.
pack() { (cd "$1" && find . \( -path ./usr/lib/modules -o -path ./boot -o -name doc -o -name jmods \) -prune -o -print | cpio --quiet -o -H newc -R 0:0); }
{ pack "$system" && pack "$guest"; } >"$scratch/initramfs"
qemu-system-x86_64 -cpu Nehalem -smp 2 -m 6G -nic none -nographic -no-reboot -kernel "$system"/boot/vmlinuz-* \
  -initrd "$scratch/initramfs" -append 'console=ttyS0 quiet panic=-1 mitigations=off' </dev/null | tee "$scratch/console"
grep -q '^x86-64: status 0' "$scratch/console"
