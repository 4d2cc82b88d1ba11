#!/bin/sh
# Installed as /usr/local/bin/dice-kiosk. Under sudo, a command runs as the kiosk's own user and on its
# data: `doctor` then sees what the service sees, and no file of root's lands among the scores.
set -eu
program=/opt/dice-kiosk/current/bin/dice-kiosk
[ "$(id -u)" = 0 ] || exec "$program" "$@"

as_kiosk() {
    setpriv --reuid=dice-kiosk --regid=dice-kiosk --init-groups \
        env HOME=/var/lib/dice-kiosk XDG_DATA_HOME=/var/lib XDG_CONFIG_HOME=/var/lib \
        SDL_VIDEODRIVER=kmsdrm SDL_AUDIODRIVER=alsa "$@"
}

as_kiosk test -x "$PWD" || cd /
# The camera, the pins, the screen and the log's writing each take one user at a time.
if [ "${1:-}" = doctor ] || [ "${1:-}" = restore ]; then
    case $(systemctl is-active dice-kiosk 2>/dev/null) in
    active | activating) # the second is a kiosk that is starting, or keeps crashing
        trap 'systemctl start --no-block dice-kiosk' EXIT
        trap 'exit 130' INT TERM HUP
        systemctl stop dice-kiosk
        ;;
    esac
fi
as_kiosk "$program" "$@"
