#!/usr/bin/env bash
# Makes a Raspberry Pi boot into Table Assistant. Run it again to update; --help lists the options.
set -euo pipefail
umask 022

HERE=$(dirname "$(realpath "$0")")
readonly HERE
readonly PREFIX=/opt/table-assistant
readonly PYTHON=$PREFIX/venv/bin/python
readonly COMMAND=/usr/local/bin/table-assistant
readonly CONSOLE_UNIT=/etc/systemd/system/table-assistant.service
readonly DESKTOP_UNIT=/etc/systemd/user/table-assistant.service
readonly MENU_ENTRY=/usr/local/share/applications/table-assistant.desktop
readonly AUTOSTART=.config/autostart/table-assistant.desktop
readonly SETTINGS=.config/table-assistant/settings.toml
readonly POWER_RULE=/etc/polkit-1/rules.d/50-table-assistant.rules

# These come from apt, because pip's OpenCV brings a numpy that breaks picamera2, and pip's pygame
# cannot draw without a desktop.
readonly APT_PACKAGES=(
    python3-aiohttp python3-charset-normalizer python3-filelock python3-gpiozero python3-numpy python3-opencv
    python3-pil python3-platformdirs python3-pygame python3-segno python3-setuptools python3-venv python3-wheel
    espeak-ng libegl1 libgles2 libgl1-mesa-dri fonts-nanum fonts-dejavu-core kbd polkitd
)
readonly PI_PACKAGES=(python3-picamera2 python3-lgpio)
readonly LEAGUE_PACKAGES=('openskill>=6.1') # apt has no package of it
readonly PIP_PACKAGES=(font-source-sans-pro)
# Bookworm's libheif cannot decode newer iPhones' photos, and its Pillow is too old for pi-heif.
readonly HEIC_PACKAGES=('pi-heif>=1.4' 'pillow>=11.1')
# Bookworm's takes many a short Korean file for a Western one.
readonly TEXT_PACKAGE='charset-normalizer>=3.4'
readonly VOICE_FOLDER=$PREFIX/venv/voice
readonly VOICE=en_US-ljspeech-medium
readonly USER_GROUPS=(audio gpio input render video)

usage() {
    cat <<TEXT
Usage: sudo hardware/install.sh [--user NAME] [--lite | --desktop] [--plain-voice]
       sudo hardware/install.sh --uninstall

  --user NAME   run the assistant as this user (default: whoever ran sudo)
  --lite        start it on the console (default where the Pi boots to the console)
  --desktop     start it inside the desktop (default where the Pi boots to the desktop)
  --plain-voice speak with espeak-ng alone, and fetch no natural English voice
  --uninstall   remove it; games, profile, settings and apt's packages stay
TEXT
}

say() { printf '==> %s\n' "$*"; }
warn() { printf 'install.sh: warning: %s\n' "$*" >&2; }
refuse() {
    printf 'install.sh: %s\n' "$*" >&2
    exit 2
}

has_booted() { [[ -d /run/systemd/system ]]; }
is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }
home_of() { getent passwd "$1" | cut -d: -f6; }
as_user() { runuser -u "$user" -- "$@"; }

boots_to_desktop() {
    [[ -e /etc/systemd/system/display-manager.service && $(systemctl get-default) == graphical.target ]]
}

check_system() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    [[ $release == bookworm || $release == trixie ]] ||
        refuse "this system is '${release:-unknown}'; it needs Raspberry Pi OS Bookworm or Trixie"
    command -v systemctl >/dev/null || refuse "this system has no systemd, which starts the assistant"
    [[ -f $HERE/../pyproject.toml ]] || refuse "run the install.sh that lies in the project's hardware folder"
    [[ -n $user && $user != root ]] || refuse "name the normal user who will run the assistant: --user NAME"
    if [[ ! $user =~ ^[A-Za-z_][A-Za-z0-9_.-]*$ || ! -d $(home_of "$user") ]]; then
        refuse "there is no user '$user' with a home folder"
    fi
    if [[ $mode == lite ]] && boots_to_desktop; then
        refuse "--lite: the desktop would hold the screen. First choose booting to the console in raspi-config"
    fi
}

install_packages() {
    local package missing=()
    for package in "${APT_PACKAGES[@]}" "${PI_PACKAGES[@]}"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    say "Installing libraries with apt"
    apt-get update
    local wanted=("${APT_PACKAGES[@]}")
    for package in "${PI_PACKAGES[@]}"; do
        if apt-get install --simulate "$package" &>/dev/null; then
            wanted+=("$package")
        else
            warn "apt has no $package, as Raspberry Pi OS has; ribbon camera or buttons will not work"
        fi
    done
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${wanted[@]}"
}

install_program() {
    say "Installing Table Assistant in $PREFIX"
    /usr/bin/python3 -m venv --system-site-packages "$PREFIX/venv"
    # Also for anyone who runs this pip later.
    printf '[install]\nno-deps = true\n' >"$PREFIX/venv/pip.conf"
    local pip=("$PYTHON" -I -m pip install --quiet --disable-pip-version-check --no-deps)

    # Built from a copy, so that root leaves no files in the project's folder.
    tar -C "$HERE/.." --exclude=__pycache__ --ignore-failed-read -cf - pyproject.toml README.md table_assistant |
        tar -C "$scratch" --no-same-owner --no-same-permissions -xf -
    "${pip[@]}" --no-index --no-build-isolation --force-reinstall "$scratch"
    "${pip[@]}" "${LEAGUE_PACKAGES[@]}"
    "${pip[@]}" --retries 1 "${PIP_PACKAGES[@]}" ||
        warn "${PIP_PACKAGES[*]} could not be fetched, so the screens will use a plainer typeface"
    "${pip[@]}" --retries 1 "$TEXT_PACKAGE" ||
        warn "$TEXT_PACKAGE could not be fetched, so typed files are best saved as UTF-8"
    "${pip[@]}" --retries 1 --only-binary :all: "${HEIC_PACKAGES[@]}" ||
        warn "pi-heif could not be fetched (it needs a 64-bit system), so HEIC photos must be exported as JPEG"

    install -D -m 755 "$HERE/system/table-assistant" "$COMMAND"
    "$PYTHON" -I -c \
        'import aiohttp, charset_normalizer, cv2, filelock, gpiozero, openskill, PIL, platformdirs, pygame, segno, table_assistant' >/dev/null
}

voice_speaks() {
    "$VOICE_FOLDER/bin/piper" --model "$VOICE_FOLDER/$VOICE.onnx" --output-file "$scratch/voice.wav" \
        <<<Hello &>/dev/null
}

# Piper is GPL and brings its own numpy, so it has an environment of its own and is run as a program.
# It takes a download that was cut short for a whole one, so only a voice that speaks is kept.
install_voice() {
    if voice_speaks; then return; fi
    say "Fetching a natural English voice"
    rm -rf "$VOICE_FOLDER"
    local python=("$VOICE_FOLDER/bin/python" -I -m)
    if ! { /usr/bin/python3 -m venv "$VOICE_FOLDER" &&
        "${python[@]}" pip install --quiet --disable-pip-version-check --only-binary :all: --retries 1 piper-tts &&
        "${python[@]}" piper.download_voices --download-dir "$VOICE_FOLDER" "$VOICE" && voice_speaks; }; then
        rm -rf "$VOICE_FOLDER"
        warn "piper or its voice could not be fetched, so espeak-ng will speak"
    fi
}

prepare_user() {
    say "Letting $user use the camera, screen, buttons and power switch"
    local group
    for group in "${USER_GROUPS[@]}"; do
        if getent group "$group" >/dev/null; then usermod --append --groups "$group" "$user"; fi
    done
    install_for_user "$HERE/system/power.rules" "$POWER_RULE"
    [[ -e $home/$SETTINGS ]] || copy_to_home "$HERE/settings.toml" "$SETTINGS"
}

install_for_user() {
    install -D -m 644 "$1" "$2"
    sed -i "s/@USER@/$user/" "$2"
}

copy_to_home() {
    as_user mkdir -p "$(dirname "$home/$2")"
    as_user tee "$home/$2" <"$1" >/dev/null
}

start_on_console() {
    say "Starting it on the console at boot"
    install_for_user "$HERE/system/console.service" "$CONSOLE_UNIT"
    systemctl enable table-assistant.service
}

start_in_desktop() {
    say "Starting it with $user's desktop"
    install -D -m 644 "$HERE/system/desktop.service" "$DESKTOP_UNIT"
    install -D -m 644 "$HERE/system/table-assistant.desktop" "$MENU_ENTRY"
    copy_to_home "$MENU_ENTRY" "$AUTOSTART"

    # A press of our buttons does not wake a blanked desktop. raspi-config says 0 for on.
    if ! command -v raspi-config >/dev/null; then
        warn "there is no raspi-config; switch screen blanking off in the desktop's own settings"
    elif [[ $(SUDO_USER=$user raspi-config nonint get_blanking) == 0 ]]; then
        SUDO_USER=$user raspi-config nonint do_blanking 1
        touch "$PREFIX/blanking-was-on"
    fi
}

# Undoes either way of starting, for whichever user it was last installed for.
remove_startup() {
    if [[ -e $CONSOLE_UNIT ]]; then
        if has_booted; then systemctl stop table-assistant.service; fi
        systemctl --quiet disable table-assistant.service
    fi
    if [[ -f $PREFIX/user ]]; then
        local last
        last=$(<"$PREFIX/user")
        if [[ -e $DESKTOP_UNIT ]] && has_booted; then
            # This fails where the user is not logged in, and then nothing is running.
            systemctl --user --machine "$last@" stop table-assistant.service 2>/dev/null || true
        fi
        if id "$last" &>/dev/null; then rm -f "$(home_of "$last")/$AUTOSTART"; fi
        if [[ -e $PREFIX/blanking-was-on ]]; then
            SUDO_USER=$last raspi-config nonint do_blanking 0 || warn "screen blanking is still off"
        fi
    fi
    rm -f "$CONSOLE_UNIT" "$DESKTOP_UNIT" "$MENU_ENTRY" "$PREFIX/blanking-was-on"
}

reload_systemd() {
    if has_booted; then systemctl daemon-reload; fi
}

install_all() {
    if [[ -z $mode ]]; then
        if boots_to_desktop; then mode=desktop; else mode=lite; fi
    fi
    check_system
    home=$(home_of "$user")
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT

    install_packages
    install_program
    if [[ $voice == natural ]]; then install_voice; else rm -rf "$VOICE_FOLDER"; fi
    remove_startup
    echo "$user" >"$PREFIX/user"
    prepare_user
    if [[ $mode == desktop ]]; then start_in_desktop; else start_on_console; fi
    reload_systemd
    say "Done. Your settings are in $home/$SETTINGS"
    say "Check the parts with 'table-assistant doctor', then 'sudo reboot' to start the assistant"
}

uninstall_all() {
    remove_startup
    rm -rf "$PREFIX" "$COMMAND" "$POWER_RULE"
    reload_systemd
    say "Removed. Games and profile stay in ~/.local/share/table-assistant, settings in ~/${SETTINGS%/*}"
}

user=${SUDO_USER:-} mode='' voice=natural job=install_all
while (($#)); do
    case $1 in
    --user)
        (($# > 1)) || refuse "--user needs a name"
        user=$2
        shift
        ;;
    --lite | --desktop) mode=${1#--} ;;
    --plain-voice) voice=plain ;;
    --uninstall) job=uninstall_all ;;
    -h | --help)
        usage
        exit
        ;;
    *) refuse "unknown option '$1'; --help lists the options" ;;
    esac
    shift
done
((EUID == 0)) || refuse "this changes the system, so run it with sudo"
cd /
if [[ $job == install_all ]]; then install_all; else uninstall_all; fi
