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
udev_rule=$root/etc/udev/rules.d/70-check-station.rules
blacklist=$root/etc/modprobe.d/check-station-blacklist.conf
watchdog=$root/etc/systemd/system.conf.d/check-station-watchdog.conf
broker_retries=$units/mosquitto.service.d/check-station-retry.conf
keyboard_rules=$root/etc/udev/rules.d/71-check-station-keyboards.rules
pcsc_rule=$root/etc/polkit-1/rules.d/70-check-station-pcsc.rules

add_user() {
    id "$1" &>/dev/null ||
        machine useradd --system --user-group --home-dir "/var/lib/$1" --shell /usr/sbin/nologin "$1"
}

add_file() {
    step install -D -m 644 "$source/systemd/${1##*/}" "$1"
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
    local packages=(python3-venv python3-lgpio libusb-1.0-0) group file
    # PyPI has no 32-bit wheels of gevent and three more, so there they are built from source.
    if [[ $(getconf LONG_BIT) == 32 ]]; then
        packages+=(build-essential python3-dev libffi-dev libyaml-dev)
    fi
    if $kiosk; then packages+=(cage chromium curl kbd fonts-dejavu-core); fi
    machine apt-get update
    machine apt-get install --yes "${packages[@]}"

    add_user check-station
    for group in dialout gpio i2c plugdev spi; do
        machine groupadd --system --force "$group"
        machine usermod --append --groups "$group" check-station
    done
    if $kiosk; then add_user check-station-kiosk; fi

    for file in "$udev_rule" "$blacklist" "$watchdog" "$broker_retries"; do add_file "$file"; done
    machine udevadm control --reload
    machine udevadm trigger --subsystem-match=usb
    machine modprobe --remove --quiet pn533_usb port100 || true
}

# The new version is built beside the one in use, so an upgrade that fails changes nothing.
install_program() {
    local slot=a
    if [[ $(readlink "$program/current") == a ]]; then slot=b; fi
    step python3 -m venv --clear --system-site-packages "$program/$slot"
    step "$program/$slot/bin/pip" install --quiet --prefer-binary "${source}[mqtt]"
    # Otherwise a power cut could leave the link pointing at empty files.
    machine sync
    step ln -sfn "$slot" "$program/current"
    step mkdir -p "${launcher%/*}"
    step ln -sfn "$program/current/bin/check-station" "$launcher"
}

create_game() {
    [[ ! -e $game ]] || return 0
    step mkdir -p "${game%/*}"
    step "$launcher" init "$game"
    # The roster is full of secrets.
    step chmod 750 "$game"
    machine chown -R check-station: "${game%/*}"
}

start_units() {
    local wanted=("$service") unit
    if $satellite; then remove_unit check-station.service; fi
    if $kiosk; then wanted+=(check-station-kiosk.service); fi
    for unit in "${wanted[@]}"; do add_file "$units/$unit"; done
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

The game is in $game. Next, put your readers into its station.yaml:
    sudo systemctl stop $service
    sudo -u check-station check-station doctor $game
To remove the station: sudo $source/install.sh --remove
END
    if $satellite; then echo "A satellite also needs its own name and an mqtt line there."; fi
}

# The group input would let the station read every keyboard, so it is given this device alone.
allow_keyboard() {
    local device="SUBSYSTEM==\"input\", SYMLINK==\"${1#/dev/}\""
    local access='GROUP="check-station", MODE="0640", ENV{LIBINPUT_IGNORE_DEVICE}="1"'
    add_line "$device, $access" "$keyboard_rules"
    machine udevadm control --reload
    machine udevadm trigger --settle --subsystem-match=input
}

# Not for everyone, because pcscd takes the USB readers that the station drives by itself.
allow_pcsc() {
    machine apt-get update
    machine apt-get install --yes pcscd python3-pyscard
    add_file "$pcsc_rule"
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
    remove_unit check-station-kiosk.service
    remove_unit check-station-satellite.service
    remove_unit check-station.service
    step rm -rf "$program" "$launcher" "$udev_rule" "$blacklist" "$watchdog" "$broker_retries" \
        "$keyboard_rules" "$pcsc_rule"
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
