# shellcheck shell=bash
# Finds or makes a place that has every dependency, for ./run. That is the system itself where it
# offers GIMP 3, and otherwise a Debian 13 root in the user's cache folder.

: "${top:?the folder of the checkout}"
cache=${XDG_CACHE_HOME:-$HOME/.cache}/refpaint
mapfile -t packages <"$top/scripts/packages.txt"
read -r packages_id _ < <(cksum "$top/scripts/packages.txt")
root=$cache/debian13-$packages_id
system_ready=$cache/system-$packages_id

say() { printf 'refpaint: %s\n' "$*" >&2; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_install() {
  local missing=() package
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "installing these system packages: ${missing[*]}"
  as_root dpkg --configure -a # Finishes an interrupted installation.
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

system_offers_gimp3() {
  # A new machine has no package lists to look in.
  apt-cache show meson &>/dev/null || as_root apt-get update -qq
  apt-cache show libgimp-3.0-dev &>/dev/null
}

make_root() {
  say "this system has no GIMP 3, so a Debian 13 root goes into $root (3 GB, a few minutes), with: ${packages[*]}"
  apt_install mmdebstrap bubblewrap uidmap debian-archive-keyring
  # The root gets its name last, so an interrupted one is never used. Going through tar leaves its
  # files owned by the user.
  rm -rf "$cache/debian13.partial"
  mkdir "$cache/debian13.partial"
  mmdebstrap --variant=apt --format=tar --include="${packages[*]}" trixie - |
    tar -x -C "$cache/debian13.partial" --exclude=./dev --no-same-owner
  touch "$cache/debian13.partial/etc/machine-id"
  mv "$cache/debian13.partial" "$root"
}

is_set_up() { [[ -d $root || -e $system_ready ]]; }

set_up() {
  is_set_up && return
  mkdir -p "$cache"
  (
    flock 9
    is_set_up && exit
    if command -v apt-get >/dev/null; then
      if system_offers_gimp3; then
        apt_install "${packages[@]}"
        touch "$system_ready"
      else
        make_root
      fi
    elif pkg-config --exists gimp-3.0; then
      say "using this system's libraries; Meson names any that is missing"
      touch "$system_ready"
    else
      say "install GIMP 3's development files and your system's equivalents of: ${packages[*]}"
      exit 1
    fi
  ) 9>"$cache/lock" >&2
}

# PyTorch's own wheel holds a CUDA build of LibTorch, and pip brings NVIDIA's libraries with it.
fetch_cuda_libtorch() {
  local wheel=$cache/pytorch-2.11.0
  export REFPAINT_CUDA_TORCH=$wheel/torch
  [[ -d $wheel ]] && return
  say "fetching PyTorch 2.11.0 with CUDA 13 into $wheel (5 GB)"
  python3 -m pip --version &>/dev/null || apt_install python3-pip
  rm -rf "$wheel.partial"
  python3 -m pip install --quiet --no-compile --target "$wheel.partial" torch==2.11.0
  mv "$wheel.partial" "$wheel"
}

# Replaces this shell by a command that sees the root's programs and the user's files.
enter() {
  [[ -d $root ]] || exec "$@"
  local mounts=(--ro-bind "$root/usr" /usr --ro-bind "$root/etc" /etc --dev-bind /dev /dev) path
  for path in bin sbin lib lib64; do mounts+=(--symlink "usr/$path" "/$path"); done
  for path in passwd group machine-id; do mounts+=(--ro-bind-try "/etc/$path" "/etc/$path"); done
  for path in /*; do
    case $path in
      /usr | /etc | /dev | /bin | /sbin | /lib | /lib32 | /lib64 | /libx32 | /lost+found) ;;
      *) [[ -d $path ]] && mounts+=(--bind "$path" "$path") ;;
    esac
  done
  mounts+=(--ro-bind "$root/var/lib/dpkg" /var/lib/dpkg) # For the dependencies of a package.
  local programs=/usr/bin nvcc
  if nvcc=$(command -v nvcc) && nvcc=$(readlink -f "$nvcc") && [[ $nvcc != /usr/bin/* ]]; then
    mounts+=(--ro-bind "${nvcc%/bin/nvcc}" /cuda --setenv CUDA_PATH /cuda)
    programs+=:/cuda/bin
  fi
  exec bwrap "${mounts[@]}" --die-with-parent --setenv PATH "$programs" --setenv REFPAINT_OWN_ROOT 1 "$@"
}
