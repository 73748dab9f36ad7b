# NOT TRIED: this manifest has never been built.
id: org.gimp.GIMP.Plugin.Refpaint
branch: '3'
runtime: org.gimp.GIMP
runtime-version: stable
sdk: org.gnome.Sdk//48
build-extension: true
separate-locales: false
build-options:
  prefix: /app/extensions/Refpaint
  libdir: /app/extensions/Refpaint/lib
  prepend-pkg-config-path: /app/extensions/Refpaint/lib/pkgconfig:/app/extensions/Refpaint/share/pkgconfig
  cppflags: -isystem /app/extensions/Refpaint/include
  ldflags: -L/app/extensions/Refpaint/lib -Wl,-rpath,/app/extensions/Refpaint/lib
cleanup: [/include, /lib/cmake, /lib/pkgconfig, /share/pkgconfig, '*.a']
modules:
  - name: eigen
    buildsystem: cmake-ninja
    builddir: true
    sources: [{type: git, url: 'https://gitlab.com/libeigen/eigen.git', tag: 3.4.0}]
  - name: json
    buildsystem: cmake-ninja
    config-opts: [-DJSON_BuildTests=OFF]
    sources: [{type: git, url: 'https://github.com/nlohmann/json.git', tag: v3.11.3}]
  - name: cli11
    buildsystem: cmake-ninja
    config-opts: [-DCLI11_BUILD_TESTS=OFF, -DCLI11_BUILD_EXAMPLES=OFF]
    sources: [{type: git, url: 'https://github.com/CLIUtils/CLI11.git', tag: v2.4.1}]
  - name: stb
    buildsystem: simple
    build-commands: ['install -Dt $FLATPAK_DEST/include/stb stb_image.h stb_image_write.h']
    sources: [{type: git, url: 'https://github.com/nothings/stb.git', branch: master}]
  - name: opencv
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DWITH_IPP=OFF, -DWITH_ADE=OFF, '-DBUILD_LIST=imgproc,features2d,calib3d,video']
    sources: [{type: git, url: 'https://github.com/opencv/opencv.git', tag: 4.10.0}]
  - name: vips
    buildsystem: meson
    config-opts: [-Dintrospection=disabled]
    sources: [{type: git, url: 'https://github.com/libvips/libvips.git', tag: v8.16.1}]
  - name: pyyaml-and-typing-extensions  # For LibTorch's code generator.
    buildsystem: simple
    build-commands: ['mkdir -p $FLATPAK_DEST/python', 'cp -r yaml/lib/yaml typing/src/typing_extensions.py $FLATPAK_DEST/python']
    cleanup: ['*']
    sources:
      - {type: git, url: 'https://github.com/yaml/pyyaml.git', tag: 6.0.2, dest: yaml}
      - {type: git, url: 'https://github.com/python/typing_extensions.git', tag: 4.12.2, dest: typing}
  - name: libtorch
    buildsystem: cmake-ninja
    builddir: true
    build-options: {env: {PYTHONPATH: /app/extensions/Refpaint/python}}
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_PYTHON=OFF, -DBUILD_TEST=OFF, -DUSE_CUDA=OFF, -DUSE_DISTRIBUTED=OFF, -DUSE_NNPACK=OFF]
    sources: [{type: git, url: 'https://github.com/pytorch/pytorch.git', tag: v2.6.0}]
  - name: refpaint
    buildsystem: meson
    config-opts:
      - -Dtests=false
      - -Dplugin_dir=plug-ins/refpaint
      - -Dtorch_prefix=/app/extensions/Refpaint
      - -Dopencv_include=/app/extensions/Refpaint/include/opencv4
    sources: [{type: dir, path: .., skip: [build]}]
