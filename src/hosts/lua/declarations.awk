# usage: awk -f declarations.awk build/interest.h
# Writes the header as a Lua module for LuaJIT's FFI, which reads C but has no preprocessor.

BEGIN {
    print "-- libinterest's declarations, made from its headers by `make love-game`. Do not edit them."
    print "require(\"ffi\").cdef([==["
}

/^#define IE_VERSION / { version = $3 }
/^#ifdef __cplusplus/, /^#endif/ { next }
/^#/ { next }

{
    sub(/^IE_API /, "")
    if ($0 != "" || last != "")
        print
    last = $0
}

END {
    print "]==])"
    print "return { version = " version " }"
}
