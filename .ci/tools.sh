# Installs what the checks of the bindings need, once, outside the checkout.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/waybake

# `from_conda NAME PACKAGE...` makes the folder $tools/NAME.
from_conda() { [ -d "$tools/$1/bin" ] || micromamba create -q -y -p "$tools/$1" -c conda-forge "${@:2}"; }

from_debian() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

use_dotnet() {
    from_conda dotnet-8 dotnet-sdk=8
    export DOTNET_ROOT=$tools/dotnet-8/lib/dotnet DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
    export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 PATH=$DOTNET_ROOT:$PATH
}
