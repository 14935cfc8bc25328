#!/bin/sh
# usage: install.sh install|uninstall   with the settings that src/hosts/rules.mk passes
# Both walk the one list in each_file, so uninstall cannot miss anything.
set -eu
umask 022
action=$1

# Prints a template with each @NAME@ replaced by that setting, taken literally.
# pkg-config splits its values as a shell does, so those are escaped.
filled() {
    awk '{
        while (match($0, /@[A-Z_]+@/)) {
            value = ENVIRON[substr($0, RSTART + 1, RLENGTH - 2)]
            if (FILENAME ~ /\.pc\.in$/)
                gsub(/[ #"\047]/, "\\\\&", value)
            printf "%s%s", substr($0, 1, RSTART - 1), value
            $0 = substr($0, RSTART + RLENGTH)
        }
        print
    }' "$1"
}

# put program|data|template|link SOURCE FOLDER [NAME]
put() {
    target=$DESTDIR$3/${4:-$(basename "$2" .in)}
    # Writing over a library in place would crash the programs that have it loaded.
    rm -f "$target"
    [ "$action" = install ] || return 0
    mkdir -p "$DESTDIR$3"
    case $1 in
    program) install -m 755 "$2" "$target" ;;
    data) install -m 644 "$2" "$target" ;;
    template) filled "$2" >"$target" ;;
    link) ln -s "$2" "$target" ;;
    esac
}

each_file() {
    put program "$INTEREST" "$BINDIR"
    put data "$LIBRARY" "$LIBDIR"
    put program "$SHARED" "$LIBDIR"
    put link "${SHARED##*/}" "$LIBDIR" "$SONAME"
    put link "$SONAME" "$LIBDIR" "$SHARED_NAME"
    for file in include/interest/*; do put data "$file" "$INCLUDEDIR/interest"; done
    for file in man/*.[1-9]; do put data "$file" "$MANDIR/man${file##*.}"; done
    for file in src/hosts/package/*.cmake.in; do put template "$file" "$LIBDIR/cmake/interest"; done
    put template src/hosts/package/interest.pc.in "$LIBDIR/pkgconfig"
    put data src/hosts/completion/interest.bash "$DATADIR/bash-completion/completions" interest
    put data src/hosts/completion/interest.zsh "$DATADIR/zsh/site-functions" _interest
}

for folder in "$BINDIR" "$LIBDIR" "$INCLUDEDIR" "$DATADIR" "$MANDIR"; do
    case $folder in
    /*) ;;
    *) echo "Cannot $action in \"$folder\": give a path that starts with /." >&2 && exit 1 ;;
    esac
done

each_file
if [ "$action" = uninstall ]; then
    rmdir "$DESTDIR$INCLUDEDIR/interest" "$DESTDIR$LIBDIR/cmake/interest" 2>/dev/null || :
    echo "Removed interest from $DESTDIR$PREFIX."
else
    case $SONAME in
    *.dylib) install_name_tool -id "$LIBDIR/$SONAME" "$DESTDIR$LIBDIR/${SHARED##*/}" ;;
    esac
    echo "Installed interest $VERSION in $DESTDIR$PREFIX."
fi
