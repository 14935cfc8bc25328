# Splits the examples out of a manual page or of Markdown, into the folder `into`.
#
# In a literal block, a line that starts with "$ " is a command, and the lines after it must appear
# in its output. After the comment "file: NAME", the block is that file instead. After "not run:
# REASON" it is left alone. Any other block is a mistake.

function begin_block() {
    inside = 1
    out = ""
    if (note ~ /^file: /) {
        out = into "/" ++count
        print count, substr(note, 7) > (into "/list")
    }
}

function take(line) {
    if (FILENAME !~ /\.md$/) {
        gsub(/\\&/, "", line)
        gsub(/\\\(aq/, "'", line)
        gsub(/\\e/, "\\", line)
    }
    if (note ~ /^not run: /)
        return
    if (note !~ /^file: / && line ~ /^\$ /) {
        close(out)
        out = into "/" ++count
        print count > (into "/list")
        line = substr(line, 3)
        in_command = 1
    }
    if (out == "") {
        print FILENAME ":" FNR ": this block is neither run nor marked as not run"
        failed = 1
        note = "not run: "
        return
    }
    print line > out
    if (in_command && line !~ /[\\|]$/) {
        close(out)
        out = out ".shown"
        in_command = 0
    }
}

inside && /^(\.Ed|```)$/ { inside = 0; note = ""; close(out); next }
inside { take($0); next }
/^\.Bd.* -literal/ || /^```/ { begin_block(); next }
/^\.\\" (file|not run): / { note = substr($0, 5) }
/^<!-- (file|not run): .* -->$/ { note = substr($0, 6, length($0) - 9) }
END { exit failed }
