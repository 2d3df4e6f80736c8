# shellcheck shell=bash disable=SC2154
# Where the CUDA compiler comes from.

# Prints the nvcc of a CUDA toolkit that is new enough, if there is one.
toolkit_nvcc() {
    local nvcc
    for nvcc in "${CUDA_HOME:+$CUDA_HOME/bin/nvcc}" "$(command -v nvcc)" "${CUDA_HOME:-/usr/local/cuda}/bin/nvcc"; do
        if [[ $("$nvcc" --version 2>/dev/null) =~ release\ ([0-9]+) ]] && [ "${BASH_REMATCH[1]}" -ge 13 ]; then
            echo "$nvcc"
            return
        fi
    done
}

# Whether nvcc is to come from NVIDIA's wheels: on request, or where there is a driver but no toolkit.
wants_cuda_wheels() {
    case ${ESPALIER_CUDA:-ON} in
    wheels) ;;
    OFF) return 1 ;;
    ON) { [ -e /proc/driver/nvidia/version ] || command -v nvidia-smi >/dev/null; } && [ -z "$(toolkit_nvcc)" ] ;;
    *) fail "ESPALIER_CUDA is '$ESPALIER_CUDA', and must be ON, OFF or wheels." ;;
    esac
}

wheels_toolkit() { "$venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib") + "/nvidia/cu13")'; }

# Wheels hold no links, and nvcc expects these two.
link_cuda_wheels() {
    ln -sfn lib "$(wheels_toolkit)/lib64"
    ln -sfn libcudart.so.13 "$(wheels_toolkit)/lib/libcudart.so"
}
