#!/usr/bin/env bash
# The verbs of ./run, which starts this where the dependencies are.
set -euo pipefail
top=${BASH_SOURCE[0]%/scripts/*}
build=$top/build
package=$build/package

update() { [[ $(ninja -n -C "$@") == *"no work to do"* ]] || ninja -j "$(nproc)" -C "$@"; }

# Silent when there is nothing to do, and never on standard output, which is the verb's.
build() {
  mkdir -p "$build"
  (
    flock 9
    if [[ ! -e $build/build.ninja ]]; then
      echo "refpaint: building into $build (a few minutes)"
      meson setup --reconfigure "$build" "$top" --prefix /usr -Dwerror="${CI:-false}"
    fi
    update "$build" "$@"
    [[ ! -e $build/cuda/build.ninja ]] || update "$build/cuda" programs
  ) 9>"$build/lock" >&2
}

# A build of its own, since a process holds one LibTorch. Once there, it is kept up to date with the rest.
add_cuda_module() {
  meson setup --reconfigure "$build/cuda" "$top" -Dnetwork_only=true -Dcuda=enabled -Dtorch_prefix="$REFPAINT_CUDA_TORCH"
  build programs
  ln -sf "$build"/cuda/package/{librefpaint-network-cuda.so,refpaint-torch-cuda} "$package"
}

in_profile() {
  exec "$top/scripts/with-plugin" "$package" "$build/profile" "$@"
}

demo() {
  mkdir -p "$build/demo"
  rm -f "$build"/demo/result.{xcf,png}
  (
    cd "$build/demo"
    cp "$top"/data/examples/walk-{photo,reference}.jpg .
    # GIMP has much to say even when all is well.
    in_profile gimp-console-3.0 -n -i -d -f --batch-interpreter=plug-in-script-fu-eval \
      -b "$(<"$top/data/examples/demo.scm")" --quit &>gimp.log
  ) || {
    cat "$build/demo/gimp.log" >&2
    exit 1
  }
  echo "Compare $build/demo/result.png with walk-photo.jpg beside it. result.xcf has the layers."
}

extract_texts() {
  find core plugin tools ui -name '*.cpp' -o -name '*.h' | sort |
    xgettext --files-from - --output "$1" --c++ --from-code UTF-8 --no-location --no-wrap --package-name refpaint \
      --keyword={translatable,translated,phrase,counted_phrase:1\,2,Error} --flag={phrase,counted_phrase,Error}:1:c++-format
}

update_translations() {
  cd "$top"
  extract_texts po/refpaint.pot
  for file in po/*.po; do msgmerge --update --backup none --no-wrap "$file" po/refpaint.pot; done
}

# The template holds every text of the code, and each language all of the template.
check_translations() {
  local template=$build/refpaint.pot file
  mkdir -p "$build"
  extract_texts "$template"
  msgcmp --use-untranslated po/refpaint.pot "$template"
  for file in po/*.po; do
    msgfmt --check-format --output-file /dev/null "$file"
    msgcmp "$file" "$template"
  done
}

lint() {
  cd "$top"
  local sources
  mapfile -t sources < <(find core model_loader plugin tests tools ui -name '*.cpp' -o -name '*.h' -o -name '*.cu')
  clang-format --dry-run --Werror "${sources[@]}"
  shellcheck --external-sources run .ci/run scripts/*.sh scripts/with-plugin scripts/tidy scripts/gpu-check tests/gimp/as-user.sh package/make-deb
  appstreamcli validate --no-net --override url-homepage-missing=info data/*.metainfo.xml
  check_translations
  # clang-tidy spends its time in the libraries' headers, so it gets each target's sources as one file.
  meson setup --reconfigure "$build/lint" -Dunity=on -Dunity_size=1000 >/dev/null
  find "$build/lint" -name '*-unity*.cpp' -print0 | xargs -0 -P "$(nproc)" -n 1 scripts/tidy "$build/lint"
  clang-tidy --quiet tests/fuzz/parsers.cpp -- -std=c++20 -I.
}

# A sanitizer cannot share a process with a deep-bound library, so this build loads the network plainly.
check_sanitizers() {
  build programs
  meson setup --reconfigure "$build/sanitized" "$top" -Db_sanitize=address,undefined -Doptimization=1 -Db_ndebug=false >/dev/null
  ninja -j "$(nproc)" -C "$build/sanitized" tests/tests
  ln -sf "$package"/{librefpaint-network.so,compact.safetensors} "$build/sanitized/tests"
  ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=halt_on_error=1 meson test -C "$build/sanitized" --no-rebuild --verbose core
}

# The trainer stops with an error at a loss that is not finite.
check_paper() {
  build programs
  local folder=$build/paper
  rm -rf "$folder"
  mkdir -p "$folder/scenes/street"
  cp "$top"/tests/pictures/leuven-*.jpg "$folder/scenes/street"
  "$package/refpaint-command" pairs "$folder/scenes" -o "$folder/pack" --samples-per-scene 0 --pairs-per-scene 2
  "$package/refpaint-command" train "$folder/pack" -o "$folder/model.safetensors" --published --recipe paper --steps 3 \
    --backbone "$build/vgg16.tv_in1k.safetensors"
  cat "$folder/model.csv"
}

check() {
  case ${1:-} in
    sanitizers) check_sanitizers ;;
    paper) check_paper ;;
    *) echo "refpaint: name a check: sanitizers or paper." >&2; exit 1 ;;
  esac
}

plugin_folder() {
  local version
  version=$(pkg-config --modversion gimp-3.0)
  echo "${XDG_CONFIG_HOME:-$HOME/.config}/GIMP/${version%.*}/plug-ins/refpaint"
}

install_for_user() {
  if [[ -v REFPAINT_OWN_ROOT ]]; then
    echo "refpaint: this system has no GIMP 3 to install into: use './run gimp', which has the plug-in." >&2
    exit 1
  fi
  build programs
  local folder
  folder=$(plugin_folder)
  mkdir -p "$folder" "$HOME/.local/bin"
  find "$package" -maxdepth 1 -xtype f -exec install -p -t "$folder" {} +
  cp -rLT "$package/locale" "$folder/locale"
  ln -sf "$folder/refpaint-command" "$HOME/.local/bin/refpaint"
  echo "Installed $folder and $HOME/.local/bin/refpaint. './run uninstall' removes them."
}

verb=$1
shift
case $verb in
  demo) build programs; demo ;;
  test) build; exec meson test -C "$build" --no-rebuild --verbose "$@" ;;
  lint) lint ;;
  benchmark) build; exec "$build/tests/speed-benchmark" "$@" ;;
  check) check "$@" ;;
  install) install_for_user ;;
  uninstall) rm -rf "$(plugin_folder)" "$HOME/.local/bin/refpaint" ;;
  deb) build programs; exec "$top/package/make-deb" "$build" ;;
  texts) update_translations ;;
  gimp | gimp-console) build programs; in_profile "$verb-3.0" "$@" ;;
  refpaint) build programs; exec "$package/refpaint-command" "$@" ;;
  cuda) add_cuda_module ;;
  gpu-kit) mkdir -p "$build/gpu-kit"; cp -r /usr/include/{nlohmann,CLI,stb} "$build/gpu-kit" ;;
  exec) exec "$@" ;;
esac
