# shellcheck shell=bash
# shellcheck disable=SC2154,SC2164 # the caller sets those variables, and stops at an error
# Compiles the baker's libraries from Debian's source packages, for a target that Debian has no
# builds for. Their own build systems would spend minutes finding out what the flags below say.
# The caller sets `work`, where the sources go; `folder`, where the results go; `archiver`; and the
# array `compiler`. Arguments of a build_ function or of stage_headers are flags for that target.

# apt keeps its mirrors and keys, but gets an index of its own, of sources.
fetch_sources() {
    local package release
    mkdir -p apt/lists/partial apt/parts
    local apt_get=(apt-get -o "Dir::Etc::SourceList=$PWD/apt/sources.list"
        -o "Dir::Etc::SourceParts=$PWD/apt/parts" -o "Dir::State::Lists=$PWD/apt/lists"
        -o "Dir::Cache=$PWD/apt")
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
        'Identifier: Packages' 'Component: main' | sort -u |
        grep -E " ($(codename)|stable|oldstable)(-security|-updates)? main$" >apt/sources.list
    quietly "${apt_get[@]}" update --error-on=any
    for package; do
        if ! "${apt_get[@]}" source "$package" >/dev/null 2>&1; then
            release=$(codename)
            echo "The mirror lacks the newest source of $package; taking that of $release itself"
            quietly "${apt_get[@]}" source "$package/$release"
        fi
    done
}

codename() {
    sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

# describe MODULE [LINK_FLAG...]
describe() {
    printf '%s\n' "Name: $1" "Description: $1, staged for marrow" "Version: $version" \
        "Cflags: -I\${pcfiledir}/../../include" \
        "Libs: -L\${pcfiledir}/.. ${*:2}" >"$folder/lib/pkgconfig/$1.pc"
}

# enter PACKAGE: goes into its sources, and sets `version`.
enter() {
    cd "$work/$1"-*/
    version=$(dpkg-parsechangelog -S Version | sed 's/.*://' | grep -oE '^[0-9.]+')
}

# archive NAME SOURCE... compiles with the array `flags`.
archive() {
    local sources=("${@:2}")
    printf '%s\n' "${sources[@]}" | quietly xargs -d '\n' -P "$(nproc)" -I {} \
        "${compiler[@]}" -O2 -w "${flags[@]}" -c {} -o {}.o
    "$archiver" rcs "$folder/lib/lib$1.a" "${sources[@]/%/.o}"
}

build_jansson() {
    enter jansson
    sed 's/@json_inline@/inline/; s/@json_have_[a-z_]*@/1/' src/jansson_config.h.in \
        >"$folder/include/jansson_config.h"
    touch src/jansson_private_config.h
    cp src/jansson.h "$folder/include"
    flags=(-I"$folder/include" -DHAVE_{STDINT_H,UNISTD_H,ATOMIC_BUILTINS} "$@")
    archive jansson src/*.c
    describe jansson -ljansson
}

build_popt() {
    enter popt
    cp src/popt.h "$folder/include"
    flags=(-DHAVE_{STRERROR,STDALIGN_H} '-DPACKAGE="popt"' '-DPOPT_SYSCONFDIR=""' "$@")
    archive popt src/popt*.c
    describe popt -lpopt
}

build_zstd() {
    enter libzstd
    cp lib/zstd{,_errors}.h "$folder/include"
    flags=(-DZSTD_DISABLE_ASM)
    archive zstd lib/{compress,decompress,common}/*.c
    describe libzstd -lzstd
}

build_meshoptimizer() {
    enter meshoptimizer
    cp src/meshoptimizer.h "$folder/include"
    flags=(-DNDEBUG)
    archive meshoptimizer src/*.cpp
    describe meshoptimizer -lmeshoptimizer -lstdc++
}

build_utf8proc() {
    enter utf8proc
    sed '1i #define UTF8PROC_STATIC' utf8proc.h >"$folder/include/utf8proc.h"
    flags=(-DUTF8PROC_STATIC)
    archive utf8proc utf8proc.c
    describe libutf8proc -lutf8proc
}

# Only Base64 is wanted.
build_mbedtls() {
    enter mbedtls
    mkdir -p "$folder/include/mbedtls"
    cp include/mbedtls/{base64,version}.h "$folder/include/mbedtls"
    echo '#define MBEDTLS_BASE64_C' | tee {"$folder/",}include/mbedtls/config.h >/dev/null
    flags=(-Iinclude)
    archive mbedcrypto library/{base64,constant_time}.c
}

# build_draco decoder|whole [FLAG...]
# Compiled as one file, so that its many templates are made once.
build_draco() {
    local filter=()
    [[ $1 == whole ]] || filter=(! -name '*encod*')
    enter draco
    cd src
    printf '#define DRACO_%s_SUPPORTED\n' {POINT_CLOUD,MESH}_COMPRESSION NORMAL_ENCODING \
        {STANDARD,PREDICTIVE}_EDGEBREAKER BACKWARDS_COMPATIBILITY \
        ATTRIBUTE_{INDICES,VALUES}_DEDUPLICATION >draco/draco_features.h
    find draco -name '*.h' -exec cp --parents -t "$folder/include" {} +
    find draco/{attributes,compression,core,mesh,metadata,point_cloud} -name '*.cc' \
        ! -name '*_test*' "${filter[@]}" -printf '#include "%p"\n' | LC_ALL=C sort >whole.cc
    flags=(-I. -O1 -DNDEBUG "${@:2}")
    archive draco whole.cc
    describe draco -ldraco -lstdc++
}

# These are copied, since -I/usr/include would put Linux's C library before the target's.
stage_headers() {
    local module
    cp -R /usr/include/{cglm,fast_float,stb,xxhash.h} "$folder/include"
    for module in cglm libxxhash; do
        version=$(pkg-config --modversion $module)
        describe $module
    done
    version=$(dpkg-query -W -f '${source:Upstream-Version}' libfast-float-dev)
    describe FastFloat
    cd "$work"
    printf '#define STB_%s_IMPLEMENTATION\n#include <stb/stb_%s.h>\n' IMAGE image >image.c
    printf '#define STB_%s_IMPLEMENTATION\n#include <stb/stb_%s.h>\n' IMAGE_WRITE image_write \
        >write.c
    flags=(-I"$folder/include" "$@")
    archive stb image.c write.c
    version=$(pkg-config --modversion stb)
    describe stb -lstb
}
