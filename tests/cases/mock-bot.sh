# A bot for games of O pieces alone, which builds one tower in the middle until it tops out.
# usage: sh mock-bot.sh LOG [MOVES THEN]. After MOVES answers it does THEN. LOG gets its process
# number, and each message that it hears.
log=$1 left=${2:--1}
echo "$$" >> "$log"
move() {
    printf '{"location":{"type":"O","orientation":"north","x":%s,"y":%s},"spin":"none","terms":%s}' "$@"
}
echo '{"type":"info","name":"tower"}'
while read -r line; do
    echo "$line" >> "$log"
    case $line in
    *'"rules"'*) echo '{"type":"ready"}' ;;
    *'"start"'*) y=$(($(echo "$line" | tr -cd G | wc -c) / 2)) ;;
    *'"play"'*) y=$((y + 2)) ;;
    *'"suggest"'*)
        moves="$(move 4 "$y" "{\"=height\":$y,\"middle\":1.5}"),$(move 0 0 '{"middle":-4}')"
        [ "$left" = 0 ] && case $3 in
        die) echo 'out of ideas' >&2; exit 3 ;;
        stall) continue ;;
        cheat) moves=$(move 4 30 null) ;;
        resign) moves= ;;
        esac
        [ "$left" = 0 ] || left=$((left - 1))
        echo "{\"type\":\"suggestion\",\"moves\":[$moves]}"
        ;;
    esac
done
