#!/bin/bash
# Usage: deb.sh BUILD
# Makes a Debian package in BUILD, which Meson has set up with the prefix /usr. Prints its path.
set -euo pipefail
umask 022

top=$(realpath "$(dirname "$0")/..")
cd "$1"
root=$PWD/debian/dejeweled
version=$(meson introspect --projectinfo . | python3 -c 'import json, sys; print(json.load(sys.stdin)["version"])')
architecture=$(dpkg --print-architecture)
deb=$PWD/dejeweled_${version}_$architecture.deb

rm -rf debian
meson install --quiet --no-rebuild --strip --destdir "$root" >&2
gzip -9n "$root"/usr/share/man/man1/*
install -Dm644 "$top/LICENSE" "$root/usr/share/doc/dejeweled/copyright"
cp -r --no-preserve=mode -t "$root/usr/share/doc/dejeweled" "$top"/docs/*
mkdir "$root/DEBIAN"
echo 'activate-noawait ldconfig' >"$root/DEBIAN/triggers"

# dpkg-shlibdeps wants a source package's control file, and to be told that our libraries are ours.
echo 'Source: dejeweled' >debian/control
printf '%s 1 dejeweled\n' libdejeweled-1 libdejeweled-runtime-1 >"$root/DEBIAN/shlibs"
libraries=$(find "$root/usr" -type f \( -path '*/bin/*' -o -name '*.so*' \) \
    -exec dpkg-shlibdeps -O -xdejeweled --warnings=0 {} +)

cat >"$root/DEBIAN/control" <<END
Package: dejeweled
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-Dejeweled} <${DEBEMAIL:-dejeweled@localhost}>
Installed-Size: $(du -sk --apparent-size "$root/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, adwaita-icon-theme, librsvg2-common, fonts-cantarell, shared-mime-info
Recommends: libgtk-4-media-gstreamer, gstreamer1.0-plugins-good
Suggests: gcc, meson, pkg-config, libglib2.0-dev, libcairo2-dev, clang, lld, wasi-libc, libclang-rt-14-dev-wasm32
Section: devel
Priority: optional
Description: level editor for 2D physics games
 Draw machines of particles and constraints, see them run as you edit, and
 export levels that are proven winnable, as one web page or as a pack.
 Includes the command line, the bundled plugins, the headers for writing more,
 and the runtime library that plays an exported game in a program of your own.
END
(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$root" "$deb" >&2
echo "$deb"
