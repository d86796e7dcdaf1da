#!/bin/sh
# JupyterHub runs this as the student. It gives them notebooks of their own, then starts their server.
set -eu

course=$(dirname "$(dirname "$(readlink -f "$0")")")
mkdir -p "$HOME/kernel-course"
cd "$HOME/kernel-course"

# Only missing notebooks are copied, so no work is overwritten. evcxr.toml is left behind: without it the
# kernel uses the installation's compiled library.
(cd "$course" && find notebooks -name '*.ipynb' -not -path '*/.*') | while read -r notebook; do
    [ -e "$notebook" ] || install -D -m 644 "$course/$notebook" "$notebook"
done
for shared in crates data docs; do
    [ -e "$shared" ] || ln -sfn "$course/$shared" "$shared"
done

exec "$course/course" exec jupyterhub-singleuser "$@"
