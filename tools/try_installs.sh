#!/usr/bin/env bash
# Installs the last commit outside the checkout, from a wheel and from a git URL, and runs the demo from each.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$checkout/.venv/bin/python" -m venv env
pip() { env/bin/python -m pip --quiet --disable-pip-version-check "$@"; }
demo() { env/bin/judge demo "$@" | tee demo.log | tail -n 3 && grep -q 'game over' demo.log; }

git clone --quiet "$checkout" source
pip wheel --no-deps --wheel-dir wheels ./source
rm -rf source
pip install wheels/*.whl
demo borderlands --folder from-wheel

pip uninstall --yes pbem-judge
pip install "git+file://$checkout"
demo --years 1 --folder from-git
