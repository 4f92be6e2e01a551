#!/usr/bin/env bash
# Makes a Raspberry Pi into a check station. See docs/reference/install.md.
set -euo pipefail
umask 022

usage() {
    cat <<'END'
Usage: sudo ./install.sh [OPTION]...

Installs the station from this folder and starts it. Run it again to upgrade:
earlier choices are kept, and a game that is already there is never changed.

  --satellite  a further station, joined to the main one over MQTT
  --kiosk      also show the display on this Pi's own screen
  --allow READER
               only let the installed station use a reader that needs more than
               the usual access: keyboard:/dev/input/by-path/NAME, or pcsc
  --remove     take the station off this machine, and keep the game
  --dry-run    print every step and take none
  --root DIR   a rehearsal: write the files under DIR, and only print the steps
               that change packages, users and services
END
}

fail() {
    echo "install.sh: $2" >&2
    exit "$1"
}

# Takes a step that writes only under the root.
step() {
    echo "+ $*"
    $dry_run || "$@"
}

# Takes a step that changes the running machine.
machine() {
    if [[ $root ]]; then echo "- $*"; else step "$@"; fi
}

source=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root='' dry_run=false satellite=false kiosk=false remove=false readers=()
while (($#)); do
    case $1 in
    --satellite) satellite=true ;;
    --kiosk) kiosk=true ;;
    --allow)
        # The path goes into a udev rule, where other characters are patterns or syntax.
        [[ ${2:-} =~ ^(pcsc(:.*)?|keyboard:/dev/input/by-(path|id)/[[:alnum:]:._+-]+)$ ]] ||
            fail 2 "--allow needs keyboard:/dev/input/by-path/NAME, or pcsc"
        readers+=("$2")
        shift
        ;;
    --remove) remove=true ;;
    --dry-run) dry_run=true ;;
    --root)
        [[ -d ${2:-} ]] || fail 2 "--root needs a folder that exists"
        root=$(cd "$2" && pwd -P)
        [[ ! $root -ef / ]] || fail 2 "--root needs a scratch folder, not /"
        shift
        ;;
    -h | --help) usage && exit ;;
    *) fail 2 "unknown option $1; see --help" ;;
    esac
    shift
done

program=$root/opt/check-station
launcher=$root/usr/local/bin/check-station
game=$root/var/lib/check-station/game
units=$root/etc/systemd/system
keyboard_rules=$root/etc/udev/rules.d/71-check-station-keyboards.rules

# Where a file of systemd/ goes.
place_of() {
    case $1 in
    *-pcsc.rules) echo "$root/etc/polkit-1/rules.d/$1" ;;
    *.rules) echo "$root/etc/udev/rules.d/$1" ;;
    *-blacklist.conf) echo "$root/etc/modprobe.d/$1" ;;
    *-watchdog.conf) echo "$root/etc/systemd/system.conf.d/$1" ;;
    *-journal.conf) echo "$root/etc/systemd/journald.conf.d/$1" ;;
    *-wifi.conf) echo "$root/etc/NetworkManager/conf.d/$1" ;;
    *-retry.conf) echo "$units/mosquitto.service.d/$1" ;;
    *) echo "$units/$1" ;;
    esac
}

# A Pi that has them all needs no internet.
add_packages() {
    local name missing=()
    for name; do
        [[ $(dpkg-query --admindir "$root/var/lib/dpkg" --status "$name" 2>&1) == *'ok installed'* ]] ||
            missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    machine apt-get update
    machine apt-get install --yes "${missing[@]}"
}

# Takes a name, and then groups. useradd would leave a lock behind if the power failed.
add_user() {
    local group lines=("u $1 - - /var/lib/$1")
    for group in "${@:2}"; do lines+=("m $1 $group"); done
    machine systemd-sysusers --inline "${lines[@]}"
}

add_file() {
    step install -D -m 644 "$source/systemd/$1" "$(place_of "$1")"
}

add_line() {
    grep -qsxF "$1" "$2" && return
    step mkdir -p "${2%/*}"
    echo "+ add to $2: $1"
    $dry_run || echo "$1" >>"$2"
}

remove_unit() {
    [[ -e $units/$1 ]] || return 0
    machine systemctl disable --now "$1"
    step rm "$units/$1"
}

prepare_machine() {
    # PyPI has no lgpio for every Python that a Pi comes with, so it is taken from the system.
    local packages=(python3-venv python3-lgpio libusb-1.0-0) file
    # PyPI has no 32-bit wheels of gevent and three more, so there they are built from source.
    if [[ $(getconf LONG_BIT) == 32 ]]; then
        packages+=(build-essential python3-dev libffi-dev libyaml-dev)
    fi
    # Bookworm's cage does not start without xwayland, and does not depend on it.
    if $kiosk; then packages+=(cage xwayland chromium curl kbd fonts-dejavu-core); fi
    add_packages "${packages[@]}"

    add_user check-station dialout gpio i2c plugdev spi
    if $kiosk; then add_user check-station-kiosk; fi

    for file in "$source"/systemd/*; do
        case ${file##*/} in
        check-station.service | *-satellite.service | *-kiosk.service | *-pcsc.rules) ;; # by choice
        *) add_file "${file##*/}" ;;
        esac
    done
    # Release 2 wrote these rules in a form that Raspberry Pi OS overrides.
    if [[ -e $keyboard_rules ]]; then step sed -i -E 's/(GROUP|MODE)=/\1:=/g' "$keyboard_rules"; fi
    machine udevadm control --reload
    machine udevadm trigger --subsystem-match=usb --subsystem-match=block
    machine systemctl try-restart systemd-journald
    machine journalctl --flush
    # A machine on a cable may have neither program, and no radio.
    machine nmcli general reload conf 2>/dev/null || true
    machine iw dev wlan0 set power_save off 2>/dev/null || true
    # The station's sandbox can open this for USB sticks only if it is there at the start.
    step mkdir -p "$root/media"
    machine modprobe --remove --quiet pn533_usb port100 || true
}

# The new version is built beside the one in use, so an upgrade that fails changes nothing.
install_program() {
    local slot=a wanted=(--prefer-binary "${source}[mqtt]")
    # The card brings the program and its libraries as wheels.
    if [[ -d $source/wheels ]]; then
        wanted=(--no-index --find-links "$source/wheels" 'check-station[mqtt]')
    fi
    if [[ $(readlink "$program/current") == a ]]; then slot=b; fi
    step python3 -m venv --clear --system-site-packages "$program/$slot"
    step "$program/$slot/bin/pip" install --quiet "${wanted[@]}"
    # Otherwise a power cut could leave the link pointing at empty files.
    machine sync
    step ln -sfn "$slot" "$program/current"
    step mkdir -p "${launcher%/*}"
    step ln -sfn "$program/current/bin/check-station" "$launcher"
}

# The game appears whole or not at all, so a power cut cannot leave half of one to be kept.
create_game() {
    local draft=${game%/*}-draft
    [[ ! -e $game ]] || return 0
    step rm -rf "$draft"
    step mkdir -p "${game%/*}"
    step "$launcher" init "$draft"
    # The roster is full of secrets.
    step chmod 750 "$draft"
    machine chown -R check-station: "$draft" "${game%/*}"
    machine sync
    step mv -T "$draft" "$game"
}

start_units() {
    local wanted=("$service") unit
    if $satellite; then remove_unit check-station.service; fi
    if $kiosk; then wanted+=(check-station-kiosk.service); fi
    for unit in "${wanted[@]}"; do add_file "$unit"; done
    machine systemctl daemon-reload
    machine systemctl enable "${wanted[@]}"
    machine sync
    # The kiosk may have to wait for a main station that is not on yet.
    if $kiosk; then machine systemctl restart --no-block check-station-kiosk.service; fi
    # A new satellite cannot start until its station.yaml has been filled in.
    if $satellite; then
        machine systemctl restart --no-block "$service"
        return
    fi
    machine systemctl restart "$service" ||
        fail 1 "installed, but the station did not start; see: journalctl -u $service -n 30"
}

install_station() {
    if [[ -e $units/check-station-satellite.service ]]; then satellite=true; fi
    if [[ -e $units/check-station-kiosk.service ]]; then kiosk=true; fi
    service=check-station.service
    if $satellite; then service=check-station-satellite.service; fi

    prepare_machine
    install_program
    create_game
    start_units
    $satellite || machine runuser -u check-station -- "$launcher" password "$game"
    cat <<END

The game is in $game. Set up the readers in the GM's console.
To remove the station: sudo $source/install.sh --remove
END
    if $satellite; then echo "A satellite has no console: fill in its station.yaml there."; fi
}

# Gives one keyboard to the station's user, for `doctor`, and hides its typing from the kiosk.
allow_keyboard() {
    local device="SUBSYSTEM==\"input\", SYMLINK==\"${1#/dev/}\""
    # With a plain =, a later rule of Raspberry Pi OS would give it back to the group input.
    local access='GROUP:="check-station", MODE:="0640", ENV{LIBINPUT_IGNORE_DEVICE}="1"'
    add_line "$device, $access" "$keyboard_rules"
    machine udevadm control --reload
    machine udevadm trigger --settle --subsystem-match=input
}

# Not for everyone, because pcscd takes the USB readers that the station drives by itself.
allow_pcsc() {
    add_packages pcscd python3-pyscard
    add_file 70-check-station-pcsc.rules
    machine systemctl enable --now pcscd.socket
    # The reader may be plugged in already, and pcscd has just brought its own rules.
    machine udevadm trigger --action=add --settle --subsystem-match=usb
}

allow_readers() {
    local reader
    if $remove || $satellite || $kiosk; then fail 2 "--allow is a step of its own"; fi
    [[ -L $program/current ]] || fail 1 "install the station first"
    for reader in "${readers[@]}"; do
        if [[ $reader == pcsc* ]]; then allow_pcsc; else allow_keyboard "${reader#keyboard:}"; fi
    done
    machine sync
}

remove_station() {
    local file
    remove_unit check-station-kiosk.service
    remove_unit check-station-satellite.service
    remove_unit check-station.service
    remove_unit check-station-helper.socket
    remove_unit media-stick.mount
    for file in "$source"/systemd/*; do step rm -f "$(place_of "${file##*/}")"; done
    step rm -rf "$program" "$launcher" "$keyboard_rules"
    machine systemctl daemon-reload
    machine udevadm control --reload
    echo
    echo "Kept: the game in $game, and the user check-station that owns it."
}

if [[ -z $root ]] && ! $dry_run && ((EUID != 0)); then
    fail 1 "this changes the machine: run it with sudo, or look first with --dry-run"
fi
if ((${#readers[@]})); then
    allow_readers
elif $remove; then
    remove_station
else
    install_station
fi
if $dry_run; then echo "That was a dry run: nothing was changed."; fi
