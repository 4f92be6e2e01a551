#!/usr/bin/env bash
# Runs as root at every boot. Installs the card's program if it is new, and obeys settings.txt.
# An installation counts only once it is on the disk, so after a power cut it simply starts again.
set -uo pipefail

card=$(dirname "${BASH_SOURCE[0]}")
root=${1:-} # a scratch folder, for a rehearsal
kept=$root/var/lib/check-station-card
python=$root/opt/check-station/current/bin/python
game=$root/var/lib/check-station/game
log=$kept/log

# Every write to the card's FAT is a risk at a power cut, so a report that stands is left alone.
report() {
    # The BOM and the line ends are for Notepad.
    { printf '\xef\xbb\xbf' && sed 's/$/\r/'; } >"$kept/report.txt"
    cmp -s "$kept/report.txt" "$card/report.txt" || cp "$kept/report.txt" "$card/report.txt"
    sync
}

# Takes the reason in English and in Russian.
failure() {
    printf '%s\n' "FAILED. $1" "ОШИБКА. $2" '' 'Details / Подробности:'
    tail -n 40 "$log"
    echo
}

unpack() {
    rm -rf "$kept/program" && mkdir "$kept/program" &&
        tar --extract --gzip --touch --no-same-owner -f "$card/program.tar.gz" -C "$kept/program"
}

# Prints nothing unless it fails.
install_if_new() {
    local sum system
    sum=$(sha256sum 2>"$log" <"$card/program.tar.gz")
    [[ $sum && $sum == "$(cat "$kept/installed" 2>/dev/null)" ]] && return
    report <<'END'
The installation has not finished. Put the card back, switch the Pi on, and give it 15 minutes.
Установка не закончена. Верните карту, включите Raspberry Pi и подождите 15 минут.
END
    if ! unpack &>"$log"; then
        failure 'program.tar.gz is missing or damaged, or the card is full. Copy the files again, and eject the card before you pull it out.' \
            'Файла program.tar.gz нет, он повреждён или на карте нет места. Скопируйте файлы заново и извлеките карту безопасно.'
        return
    fi
    system="$(dpkg --print-architecture) $(python3 --version)"
    if [[ $system != "$(<"$kept/program/system")".* ]]; then
        echo "$system, not $(<"$kept/program/system")" >"$log"
        failure 'This ZIP needs Raspberry Pi OS Lite (64-bit), Trixie.' \
            'Этому архиву нужна Raspberry Pi OS Lite (64-bit), выпуск Trixie.'
        return
    fi
    if ! "$kept/program/install.sh" ${root:+--root "$root"} &>"$log"; then
        [[ $root ]] || journalctl --boot --unit check-station --lines 15 --output cat --quiet >>"$log"
        failure 'The installation stopped, and will be tried again at the next start. A game that was here is untouched. If it fails again, show this file to whoever gave you the ZIP.' \
            'Установка прервалась и повторится при следующем включении. Если здесь была игра, она цела. Если ошибка повторится, покажите этот файл тому, кто дал вам архив.'
        return
    fi
    cp "$kept/program/version" "$kept/version"
    sync
    echo "$sum" >"$kept/installed"
}

obey_settings() {
    [[ -x $python ]] || return 0
    "$python" -I -m check_station.card "$card" "$game" "$kept" 2>"$log" ||
        failure 'settings.txt could not be applied.' 'Не удалось применить settings.txt.'
    cat "$kept/version" 2>/dev/null
}

write_report() {
    local said
    said=$([[ $failed ]] && printf '%s\n\n' "$failed"; obey_settings)
    report <<<"$said"
}

mkdir -p "$kept" && chmod 700 "$kept"
failed=$(install_if_new)
write_report
# It prints a line whenever the Pi is on another network, which the report must then name.
[[ $root || ! -x $python ]] || "$python" -I -m check_station.card.watch "$game" |
    while read -r _; do write_report </dev/null; done
