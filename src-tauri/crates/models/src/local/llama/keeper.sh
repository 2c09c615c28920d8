# Runs the command in "$@" until it ends, or until no Skerry process holds the lifeline any more.
# Standard input is the lifeline, a pipe that the system closes for a process however that one ends.
# Standard output is the locked file, which stays locked while anything started here lives.
exec 3<&0 4>&1 5<>ticket >&2

"$@" 3<&- 5<&- &
server=$!
# In a pipe, so that the key is never on the disk and goes when the server does.
printf '%s' "$SKERRY_TICKET" >&5

{ read -r _ <&3; kill -s KILL "$server"; } &
wait "$server"
echo "It ended with status $?."
kill -s KILL 0
