# usage: zsh press_tab.zsh SHELL SETUP LINE...
# Types each line and a Tab at that shell, in a terminal of its own, and prints the completed line.
zmodload zsh/zpty
zpty shell TERM=dumb ${=1}
zpty -w shell "PS1=; $2; show() { printf '<%s>\\n' \"\$*\"; }; echo READ''Y"
zpty -r shell screen '*READY*'
for line in $@[3,-1]; do
    zpty -w shell $line$'\t\C-a''show '
    zpty -r shell screen '*<interest*>*'
    print -r -- ${${screen##*<}%%>*}
done
zpty -d shell
