set -e
# The kubelet writes these settings of the whole machine, so it gets private copies.
for setting in vm/overcommit_memory vm/panic_on_oom kernel/panic kernel/panic_on_oops \
  kernel/keys/root_maxkeys kernel/keys/root_maxbytes; do
  copy=$(mktemp -p /run)
  cat "/proc/sys/$setting" >"$copy"
  mount --bind "$copy" "/proc/sys/$setting"
done
for private in /var/log /var/lib/cni /var/lib/kubelet; do
  mkdir -p "$private"
  mount -t tmpfs tmpfs "$private"
done
mount --make-rshared /
